"""Search letter for letter. Ranked hits always look like something; only a count can show absence."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reviews.agents.quotations import IMPORT
from reviews.corpus import Corpus
from reviews.findings import Excerpt

LONGEST_MATCH = 140


class Match(NamedTuple):
    path: str
    line: int
    text: str

    def lies_in(self, excerpt: Excerpt) -> bool:
        return self.path == excerpt.path and excerpt.start <= self.line <= excerpt.end


def exact_matches(query: str, paths: Iterable[str], corpus: Corpus) -> list[Match] | None:
    """None for loose words or a regular expression, of which a count of 0 would only mislead."""
    parts = [part.strip() for part in query.lower().split("|")]
    if not all(map(_is_literal, parts)):
        return None
    phrases = [part.strip('"') for part in parts]
    ranked = [pair for path in paths for pair in enumerate(_matches_in(path, phrases, corpus))]
    # Uses before imports, and the first of each file before the second of any.
    ranked.sort(key=lambda pair: (bool(IMPORT.match(pair[1].text)), pair[0]))
    return [match for _, match in ranked]


def _is_literal(part: str) -> bool:
    if not part.strip('"') or "\\" in part or ".*" in part:
        return False
    return " " not in part or (part[0] == part[-1] == '"' and part.count('"') == 2)


def _matches_in(path: str, phrases: list[str], corpus: Corpus) -> Iterator[Match]:
    text = (corpus.text(path) or "").lower()
    if not any(phrase in text for phrase in phrases):
        return
    for number, line in enumerate(corpus.lines(path), 1):
        if places := [place for phrase in phrases if (place := line.lower().find(phrase)) >= 0]:
            start = max(places[0] - LONGEST_MATCH // 2, 0) if len(line) > LONGEST_MATCH else 0
            yield Match(path, number, line[start : start + LONGEST_MATCH].strip())
