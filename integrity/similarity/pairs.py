"""Which entries are alike, found through an index from each hash to the entries that hold it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from integrity.similarity.fingerprints import RUN, Fingerprints
from integrity.similarity.passages import best_passages
from integrity.similarity.places import Passage
from values.frozen import Frozen

# Code in more entries than this, or than one in fifty if that is more, is a starter or an idiom.
LARGEST_RING = 4
MIN_SHARED_HASHES = 40  # about 25 lines
MIN_SHARE_OF_HASHES = 0.1  # of the smaller entry's distinct hashes, so that repeats cannot make a pair
MIN_SHARE = 0.3


class Pair(Frozen):
    """Two entries, the lower key first. A share is of that entry's code, with the starter left out."""

    first: int
    second: int
    first_share: float
    second_share: float
    passages: tuple[Passage, ...]  # longest first

    @property
    def share(self) -> float:
        """The larger share: a copy is no less a copy for having been padded."""
        return max(self.first_share, self.second_share)


def find_similar(entries: Mapping[int, Fingerprints], starter: Sequence[Fingerprints] = ()) -> list[Pair]:
    """The pairs that a person should look at, most alike first."""
    if len(entries) < 2:
        return []
    largest_ring = max(LARGEST_RING, len(entries) // 50)
    hashes, holders = _index(entries)
    distinct, holder_counts = np.unique(hashes, return_counts=True)
    supplied = [prints.marks["hash"] for prints in starter]
    ignored = np.unique(np.concatenate([distinct[holder_counts > largest_ring], *supplied]))

    own = ~_among(hashes, ignored)
    pairs = [
        _compare(first, second, entries, ignored)
        for first, second in _candidates(hashes[own], holders[own], largest_ring)
    ]
    alike = [pair for pair in pairs if pair.share >= MIN_SHARE]
    return sorted(alike, key=lambda pair: (-pair.share, pair.first, pair.second))


def _index(entries: Mapping[int, Fingerprints]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """A row for each hash and entry that holds it, sorted by hash and then by key."""
    keys = sorted(entries)
    held = [np.unique(entries[key].marks["hash"]) for key in keys]
    hashes = np.concatenate(held)
    holders = np.repeat(keys, [len(distinct) for distinct in held])
    order = np.argsort(hashes, kind="stable")
    return hashes[order], holders[order]


def _candidates(
    hashes: NDArray[np.uint64], holders: NDArray[np.int64], largest_ring: int
) -> Iterator[tuple[int, int]]:
    """The holders of a hash are neighbours in the index, so entries that share nothing never meet."""
    sizes = Counter(holders.tolist())
    shared: Counter[tuple[int, int]] = Counter()
    for step in range(1, largest_ring):
        rows = np.flatnonzero(hashes[:-step] == hashes[step:])
        shared.update(zip(holders[rows].tolist(), holders[rows + step].tolist(), strict=True))
    for (first, second), count in shared.items():
        if count >= max(MIN_SHARED_HASHES, MIN_SHARE_OF_HASHES * min(sizes[first], sizes[second])):
            yield first, second


def _compare(
    first: int, second: int, entries: Mapping[int, Fingerprints], ignored: NDArray[np.uint64]
) -> Pair:
    left, right = _without(entries[first], ignored), _without(entries[second], ignored)
    return Pair(
        first=first,
        second=second,
        first_share=_share(left, right),
        second_share=_share(right, left),
        passages=best_passages(left, right),
    )


def _without(prints: Fingerprints, ignored: NDArray[np.uint64]) -> Fingerprints:
    return Fingerprints(prints.paths, prints.marks[~_among(prints.marks["hash"], ignored)])


def _among(hashes: NDArray[np.uint64], ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Like `np.isin`, which would sort `ordered` again at every call."""
    return ordered.searchsorted(hashes, "left") < ordered.searchsorted(hashes, "right")


def _share(prints: Fingerprints, other: Fingerprints) -> float:
    positions = prints.marks["position"]
    common = _among(prints.marks["hash"], np.sort(other.marks["hash"]))
    return _tokens_covered(positions[common]) / _tokens_covered(positions)


def _tokens_covered(positions: NDArray[np.int32]) -> int:
    return RUN + int(np.minimum(np.diff(positions), RUN).sum())
