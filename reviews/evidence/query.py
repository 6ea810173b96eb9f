"""A query: the terms of some text, weighted, with the other ways in which code says the same."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from reviews.evidence.terms import UNSPACED_RUN, stem, terms_of

Query = dict[str, float]

_MAX_CHARS = 4000
_TRANSLATED = 0.7
_GUESSED = 0.6

# Grammar, and the words with which any criterion asks for anything.
_EMPTY_WORDS = """
    a about above after all also an and any are as at be been before being below between both but by can
    could did do does each eg either etc for from further had has have how however ie if in into is it its
    itself may might more most must no nor not of on only or other over same shall should so some such than
    that the their them then there these they this those through throughout to under until up was we were
    what when where whether which while who whose will with within without would
    according appendix appropriate clearly code correctly described ensure following given implement
    implementation least outlined paper points properly provided pts section specified successfully use using
"""
_EMPTY_TERMS = frozenset(stem(word) for word in _EMPTY_WORDS.split())
_EMPTY_CHINESE = re.compile("是否|至少|以下|对应|满分|检查|部分|具有|以及|能够|可以|[的了和与或及且]")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_TITLE = re.compile(r"\b[A-Z][a-z]+(?:[ -][A-Z][a-z]+){2,}")


def parse_query(*texts: tuple[str, float]) -> Query:
    """Each text comes with its weight. A term that several hold takes the highest."""
    query: Query = {}
    for text, weight in texts:
        for term, share in _read(text[:_MAX_CHARS]).items():
            query[term] = max(query.get(term, 0), weight * share)
    return query


def _read(text: str) -> Query:
    own = terms_of(_EMPTY_CHINESE.sub(" ", text))
    telling = [term for term in own if _is_telling(term)]
    return {
        **dict.fromkeys(_guess_names(text), _GUESSED),
        **dict.fromkeys(_translate(text), _TRANSLATED),
        **dict.fromkeys(telling or own, 1.0),
    }


def _is_telling(term: str) -> bool:
    return len(term) > 1 and term not in _EMPTY_TERMS


def _guess_names(text: str) -> list[str]:
    """Code may write "web socket" as `websocket`, and "Time To Live" as `ttl`."""
    words = _LATIN_WORD.findall(text)
    joined = [
        stem(first + second)
        for first, second in pairwise(words)
        if _is_telling(stem(first)) and _is_telling(stem(second))
    ]
    initials = [stem("".join(filter(str.isupper, title))) for title in _TITLE.findall(text)]
    return joined + initials


def _translate(text: str) -> list[str]:
    if not UNSPACED_RUN.search(text):
        return []
    return [term for chinese, terms in _glossary().items() if chinese in text for term in terms]


@cache
def _glossary() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split(" ", 1) for line in lines if not line.startswith("#"))
    return {chinese: terms_of(english) for chinese, english in entries}
