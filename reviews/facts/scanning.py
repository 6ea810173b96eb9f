"""Finds many words in the source in one pass, however many there are."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from reviews.corpus import Corpus
from reviews.facts.citing import cite_offset, line_at
from standards.facts import Citation

SHORTEST_WORD = 3  # a shorter one is on every line
COMMENT = re.compile(r"\s*(?://|/\*|\*[ /]|#(?![!\[]|define)|--\s|<!--)")


class Hit(NamedTuple):
    word: str
    path: str
    text: str  # of the whole file
    offset: int

    @property
    def line(self) -> str:
        return line_at(self.text, self.offset)

    @property
    def in_comment(self) -> bool:
        line = self.line
        return bool(COMMENT.match(line)) or " // " in line.partition(self.word)[0]

    @property
    def is_whole_word(self) -> bool:
        end = self.offset + len(self.word)
        before = self.text[max(0, self.offset - 2) : self.offset].removesuffix("_")  # `_name` is still name
        around = before[-1:] + self.text[end : end + 1]
        return not any(char.isalnum() or char == "_" for char in around)

    def cite(self) -> Citation:
        return cite_offset(self.path, self.text, self.offset)


def scan(corpus: Corpus, paths: Iterable[str], words: Iterable[str]) -> Iterator[Hit]:
    sought = sorted({word for word in words if len(word) >= SHORTEST_WORD})
    if not sought:
        return
    finder = AhoCorasick(sought)
    for path in paths:
        text = corpus.text(path) or ""
        for index, start, _ in finder.find_matches_as_indexes(text, overlapping=True):
            yield Hit(sought[index], path, text, start)
