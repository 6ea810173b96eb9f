"""The stretches that two entries share, for showing side by side."""

import numpy as np
from numpy.typing import NDArray

from integrity.similarity.fingerprints import RUN, Fingerprints
from integrity.similarity.places import Lines, Passage

MAX_PASSAGES = 20
MAX_GAP = 3 * RUN  # tokens: a passage goes on across an edit of a line or two


def best_passages(first: Fingerprints, second: Fingerprints) -> tuple[Passage, ...]:
    """The longest chains of common hashes that run in the same order on both sides. There must be one."""
    _, in_first, in_second = np.intersect1d(first.marks["hash"], second.marks["hash"], return_indices=True)
    order = np.argsort(in_first)
    left, right = first.marks[in_first[order]], second.marks[in_second[order]]
    breaks = np.flatnonzero(_jumps(left) | _jumps(right)) + 1
    chains = sorted(np.split(np.arange(len(left)), breaks), key=len, reverse=True)
    return tuple(
        Passage(first=_lines(first.paths, left[chain]), second=_lines(second.paths, right[chain]))
        for chain in chains[:MAX_PASSAGES]
    )


def _jumps(marks: NDArray[np.void]) -> NDArray[np.bool_]:
    steps = np.diff(marks["position"])
    new_file: NDArray[np.bool_] = np.diff(marks["file"]) != 0
    return new_file | (steps < 0) | (steps > MAX_GAP)


def _lines(paths: tuple[str, ...], chain: NDArray[np.void]) -> Lines:
    return Lines(path=paths[chain["file"][0]], start=int(chain["start"][0]), end=int(chain["end"][-1]))
