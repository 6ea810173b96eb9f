"""An inverted index: which texts hold a term, and how often."""

import json
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from reviews.evidence.terms import count_words, terms_of

# Programmers run words together (`ratelimit`) and cut them short (`env`). Such a match counts for less.
_IN_COMPOUND = 0.5
_ABBREVIATED = 0.3
_SHORTEST_PART = 4
_SHORTEST_ABBREVIATION = 3


class Postings:
    def __init__(self, uses: dict[bytes, dict[int, int]], lengths: list[int]) -> None:
        self._uses = uses  # each word's count, by the number of the text
        self.lengths = lengths
        self._spellings: dict[str, list[bytes]] = defaultdict(list)
        for word in uses:
            for term in terms_of(word.decode(errors="ignore")):
                self._spellings[term].append(word)

    @classmethod
    def of(cls, texts: Iterable[bytes]) -> Self:
        uses: dict[bytes, dict[int, int]] = defaultdict(dict)
        lengths = []
        for number, text in enumerate(texts):
            lengths.append(len(text))
            for word, count in count_words(text).items():
                uses[word][number] = count
        return cls(uses, lengths)

    def dump(self) -> bytes:
        uses = [
            (word.decode("latin-1"), list(found), list(found.values())) for word, found in self._uses.items()
        ]
        return zlib.compress(json.dumps([uses, self.lengths]).encode(), 1)

    @classmethod
    def load(cls, data: bytes) -> Self:
        rows, lengths = json.loads(zlib.decompress(data))
        uses = {word.encode("latin-1"): dict(zip(texts, counts, strict=True)) for word, texts, counts in rows}
        return cls(uses, lengths)

    def words_for(self, term: str) -> dict[bytes, float]:
        """The words that stand for a term, and how fully each does."""
        words: dict[bytes, float] = {}
        for related, share in [*self._relatives(term), (term, 1.0)]:
            words.update(dict.fromkeys(self._spellings.get(related, ()), share))
        return words

    def counts(self, words: dict[bytes, float]) -> dict[int, float]:
        """How often these words occur, by the number of the text."""
        counts: dict[int, float] = defaultdict(float)
        for word, share in words.items():
            for number, count in self._uses[word].items():
                counts[number] += share * count
        return counts

    def _relatives(self, term: str) -> list[tuple[str, float]]:
        if not term.isascii():
            pairs = [pair for pair in self._spellings if term in pair] if len(term) == 1 else []
            return [(pair, _IN_COMPOUND) for pair in pairs]
        if not term.isalpha() or len(term) < _SHORTEST_PART:
            return []
        relatives = [(term[:end], _ABBREVIATED) for end in range(_SHORTEST_ABBREVIATION, len(term) - 1)]
        compounds = _beginning_with(term, self._forwards)
        compounds += [found[::-1] for found in _beginning_with(term[::-1], self._backwards)]
        return relatives + [(found, _IN_COMPOUND) for found in compounds if len(found) > len(term) + 1]

    @cached_property
    def _forwards(self) -> list[str]:
        return sorted(filter(str.isascii, self._spellings))

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(term[::-1] for term in self._forwards)


def _beginning_with(prefix: str, ordered: list[str]) -> list[str]:
    return ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix + "~")]
