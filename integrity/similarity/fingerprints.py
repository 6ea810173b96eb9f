"""An entry's fingerprints: hashes of short runs of tokens, thinned by winnowing."""

import json
import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from integrity.similarity.tokens import LITERAL, NAME, Tokens, tokenise
from reviews.corpus import Corpus

RUN = 24  # tokens a hash: about three lines
WINDOW = 8  # of this many neighbouring hashes, the lowest is kept
MIN_KINDS = 6  # a run with fewer kinds of token is a table or a list, and like any other

# `position` counts tokens through the whole entry; `start` and `end` are lines of `paths[file]`.
MARK = np.dtype([("hash", "<u8"), ("position", "<i4"), ("file", "<i4"), ("start", "<i4"), ("end", "<i4")])
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Fingerprints:
    paths: tuple[str, ...]
    marks: NDArray[np.void]  # of MARK, by position

    def dump(self) -> bytes:
        return zlib.compress(json.dumps(self.paths).encode() + b"\n" + self.marks.tobytes(), level=1)

    @classmethod
    def load(cls, data: bytes) -> Self:
        paths, _, marks = zlib.decompress(data).partition(b"\n")
        return cls(tuple(json.loads(paths)), np.frombuffer(marks, MARK))


def fingerprint(corpus: Corpus) -> Fingerprints:
    """Fingerprint the entry's own source, tests and instructions."""
    roles = {path: corpus.role(path) for path in corpus.paths}
    paths = tuple(path for path, role in roles.items() if role in ("source", "test", "instructions"))
    if not paths:
        return Fingerprints(paths, np.empty(0, MARK))
    instructions = {path for path in paths if roles[path] == "instructions"}
    tokens = tokenise({path: corpus.text(path) or "" for path in paths}, instructions)
    return Fingerprints(paths, _mark(tokens))


def _mark(tokens: Tokens) -> NDArray[np.void]:
    if len(tokens.kinds) < RUN + WINDOW:
        return np.empty(0, MARK)
    hashes = _hash_runs(tokens)
    first = _winnow(hashes)
    first = first[_is_telling(tokens, first)]
    marks = np.empty(len(first), MARK)
    marks["hash"] = hashes[first]
    marks["position"] = first
    marks["file"] = tokens.files[first]
    marks["start"] = tokens.lines[first]
    marks["end"] = tokens.lines[first + RUN - 1]
    return marks


def _hash_runs(tokens: Tokens) -> NDArray[np.uint64]:
    """One hash for the run that starts at each token.

    A name counts as the distance to its last use in the run. So `a = a + b` matches `x = x + y`, which
    renaming can produce, but not `x = y + z`, which it cannot.
    """
    count = len(tokens.kinds) - RUN + 1
    distances = _distances_to_last_use(tokens)
    hashes = np.zeros(count, np.uint64)
    for offset in range(RUN):
        distance = distances[offset : offset + count]
        hashes += tokens.kinds[offset : offset + count]
        hashes += np.where(distance <= offset, distance << np.uint64(32), np.uint64(0))
        hashes *= MULTIPLIER
        hashes ^= hashes >> np.uint64(29)
    return hashes


def _distances_to_last_use(tokens: Tokens) -> NDArray[np.uint64]:
    """Zero for a first use, and for any token but a name or a literal."""
    hidden = np.flatnonzero((tokens.kinds == NAME) | (tokens.kinds == LITERAL))
    uses = hidden[np.argsort(tokens.spellings[hidden], kind="stable")]
    again = np.diff(tokens.spellings[uses]) == 0
    distances = np.zeros(len(tokens.kinds), np.uint64)
    distances[uses[1:][again]] = np.diff(uses)[again]
    return distances


def _winnow(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    """The choice depends only on nearby tokens, so a passage keeps its hashes wherever it is moved."""
    lowest = sliding_window_view(hashes, WINDOW).argmin(axis=1)
    chosen = np.zeros(len(hashes), bool)
    chosen[lowest + np.arange(len(lowest))] = True
    return np.flatnonzero(chosen)


def _is_telling(tokens: Tokens, first: NDArray[np.int64]) -> NDArray[np.bool_]:
    kinds = np.sort(sliding_window_view(tokens.kinds, RUN)[first], axis=1)
    varied: NDArray[np.bool_] = np.count_nonzero(np.diff(kinds, axis=1), axis=1) + 1 >= MIN_KINDS
    in_one_file: NDArray[np.bool_] = tokens.files[first] == tokens.files[first + RUN - 1]
    return varied & in_one_file
