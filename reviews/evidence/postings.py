"""An inverted index: which texts hold a term, and how often."""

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
    def __init__(self, uses: dict[bytes, list[int]], lengths: list[int]) -> None:
        self.uses = uses  # for each word: a text's number, the word's count there, the next text's number…
        self.lengths = lengths
        self._spellings: dict[str, list[bytes]] = defaultdict(list)
        for word in uses:
            for term in terms_of(word.decode(errors="ignore")):
                self._spellings[term].append(word)

    @classmethod
    def of(cls, texts: Iterable[bytes]) -> Self:
        uses: dict[bytes, list[int]] = defaultdict(list)
        lengths = []
        for number, text in enumerate(texts):
            lengths.append(len(text))
            for word, count in count_words(text).items():
                found = uses[word]
                found.append(number)
                found.append(count)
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
            uses = iter(self.uses[word])
            for number, count in zip(uses, uses, strict=True):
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
