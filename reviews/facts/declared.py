"""Facts that a Standard declares as data: a file exists, a count of files, a pattern occurs."""

import time
from collections.abc import Sequence

from reviews.facts.citing import cite_files, cite_offset
from reviews.facts.shelf import Shelf
from standards.facts import DeclaredFact, Fact
from values.messages import say

PATTERN_SECONDS = 2.0  # for one pattern over all of its files


def declared_fact(shelf: Shelf, declared: DeclaredFact) -> Fact:
    matching = shelf.corpus.matching(declared.files, among=shelf.own)
    paths = [path for path in matching if path not in shelf.submodules]
    if declared.kind == "occurs":
        return _occurs(shelf, paths, declared.pattern)
    filled = [path for path in paths if shelf.is_written(path) or shelf.is_unread(path)]
    if not filled and (doubt := shelf.doubt([])):
        return doubt
    value = len(filled) if declared.kind == "count" else bool(filled)
    return Fact(value=value, sources=cite_files(shelf.corpus, filled))


def _occurs(shelf: Shelf, paths: Sequence[str], pattern: str) -> Fact:
    import regex  # unlike `re` it can give up in time; it is slow to import, and few Standards need it

    deadline = time.monotonic() + PATTERN_SECONDS
    try:
        compiled = regex.compile(pattern, regex.MULTILINE)
        for path in paths:
            text = shelf.corpus.text(path) or ""
            if text and (match := compiled.search(text, timeout=max(deadline - time.monotonic(), 0.001))):
                return Fact(value=True, sources=(cite_offset(path, text, match.start()),))
    except regex.error as error:
        return Fact.unknown(say("The pattern is not a regular expression: %(error)s.", error=str(error)))
    except TimeoutError:
        return Fact.unknown(say("The pattern took too long to search for. Make it simpler."))
    return shelf.doubt(paths) or Fact(value=False)
