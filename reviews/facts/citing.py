"""How what was found becomes a fact with sources, of a size that a report can carry."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reviews.corpus import Corpus
from standards.facts import Citation, Fact
from values.messages import Text

MOST_ITEMS = 200
MOST_SOURCES = 60
LONGEST_QUOTE = 240


class Found(NamedTuple):
    name: str
    source: Citation


def cite(path: str, number: int, line: str) -> Citation:
    return Citation(path=path, line=number, quote=line.strip()[:LONGEST_QUOTE])


def line_at(text: str, offset: int) -> str:
    """The line that holds the offset, cut short where it is very long."""
    earliest = max(0, offset - LONGEST_QUOTE)
    start = max(earliest, text.rfind("\n", earliest, offset) + 1)
    return text[start : offset + LONGEST_QUOTE].partition("\n")[0]


def cite_offset(path: str, text: str, offset: int) -> Citation:
    return cite(path, text.count("\n", 0, offset) + 1, line_at(text, offset))


def cite_file(corpus: Corpus, path: str) -> Citation:
    """The first line with text in it. A file that was not read has no words to quote."""
    text = corpus.text(path) or ""
    return cite_offset(path, text, len(text) - len(text.lstrip()) if text.strip() else 0)


def cite_files(corpus: Corpus, paths: Sequence[str]) -> tuple[Citation, ...]:
    return tuple(cite_file(corpus, path) for path in paths[:MOST_SOURCES])


def distinct(found: Iterable[Found]) -> list[Found]:
    first: dict[str, Found] = {}
    for item in found:
        first.setdefault(item.name, item)
    return list(first.values())


def sources_of(found: Iterable[Found]) -> tuple[Citation, ...]:
    return tuple(dict.fromkeys(item.source for item in found))[:MOST_SOURCES]


def list_fact(found: Iterable[Found], reason: Text = "") -> Fact:
    items = distinct(found)[:MOST_ITEMS]
    return Fact(value=tuple(item.name for item in items), sources=sources_of(items), reason=reason)


def share(part: int, whole: int) -> float:
    return round(part / whole, 4)
