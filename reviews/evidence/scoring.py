"""BM25 at two scales: files by their words and paths, then the passages of the best files."""

import heapq
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from reviews.corpus import Corpus
from reviews.evidence.passages import Passage, cut_code, cut_document, cut_notebook
from reviews.evidence.postings import Postings
from reviews.evidence.query import Query
from reviews.evidence.terms import count_words
from reviews.findings import Excerpt

_NAME_WEIGHT = 1.5
_FOLDER_WEIGHT = 2.0
_TYPICAL_PASSAGE = 1200
_TITLE_REPEATS = 2


class Hit(NamedTuple):
    score: float
    path: str
    start: int
    end: int

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(path=self.path, start=self.start, end=self.end)


class _Term(NamedTuple):
    rarity: float
    scores: dict[int, float]  # by the file's number


class _Counted(NamedTuple):
    passage: Passage
    words: Counter[bytes]
    length: float  # against a typical passage


class Scorer:
    """Remembers each term and each cut file. Threads take turns."""

    def __init__(self, corpus: Corpus, bodies: Postings) -> None:
        self._corpus = corpus
        self._paths = corpus.paths
        self._bodies = bodies
        places = [path.encode().rpartition(b"/") for path in self._paths]
        self._folders = Postings.of(folder for folder, _, _ in places)
        self._names = Postings.of(name for _, _, name in places)
        typical = max(1, sum(bodies.lengths)) / max(1, sum(map(bool, bodies.lengths)))
        self._lengths = [length / typical for length in bodies.lengths]
        self._terms: dict[str, _Term] = {}
        self._meanings: dict[bytes, dict[str, float]] = defaultdict(dict)  # the terms that a word stands for
        self._lock = threading.Lock()
        self._cuts: dict[str, list[_Counted]] = {}

    def score_files(self, query: Query, weights: Mapping[str, float]) -> dict[str, float]:
        """The files among `weights`, which says how much each counts, that hold a word of the query."""
        scores = [0.0] * len(self._paths)
        with self._lock:
            for term, weight in query.items():
                for number, score in self._term(term).scores.items():
                    scores[number] += weight * score
        found = zip(self._paths, scores, strict=True)
        return {path: score * weights[path] for path, score in found if score and path in weights}

    def best_passages(self, query: Query, scores: dict[str, float], files: int) -> list[Hit]:
        """The passages of the files that `score_files` put highest."""
        with self._lock:
            best = heapq.nlargest(files, scores, key=scores.__getitem__)
            return [hit for path in best for hit in self._share_out(scores[path], path, query)]

    def passages_from(self, path: str, line: int) -> list[Hit]:
        """The passage that holds a line, and those after it."""
        passages = (counted.passage for counted in self._cut(path))
        return [Hit(0, path, start + 1, stop) for start, stop, _ in passages if stop >= line]

    def _share_out(self, score: float, path: str, query: Query) -> list[Hit]:
        """The best passage gets its file's score. A file found by its path alone is read from the top."""
        passages = self._cut(path)
        fits = [self._score_passage(counted, query) for counted in passages]
        if not any(fits):
            fits = [1 / place for place in range(1, len(passages) + 1)]
        best = max(fits, default=1)
        return [
            Hit(score * fit / best, path, passage.start + 1, passage.stop)
            for (passage, _, _), fit in zip(passages, fits, strict=True)
            if fit
        ]

    def _score_passage(self, counted: _Counted, query: Query) -> float:
        counts: dict[str, float] = defaultdict(float)
        for word in filter(self._meanings.__contains__, counted.words):
            for term, share in self._meanings[word].items():
                if term in query:
                    counts[term] += share * counted.words[word]
        return sum(
            query[term] * self._terms[term].rarity * _saturate(count, counted.length)
            for term, count in counts.items()
        )

    def _term(self, term: str) -> _Term:
        if term not in self._terms:
            words = self._bodies.words_for(term)
            for word, share in words.items():
                self._meanings[word][term] = share
            counts = self._bodies.counts(words)
            rarity = self._rarity(counts)
            scores = {file: rarity * _saturate(count, self._lengths[file]) for file, count in counts.items()}
            for field, weight in ((self._names, _NAME_WEIGHT), (self._folders, _FOLDER_WEIGHT)):
                counts = field.counts(field.words_for(term))
                worth = weight * self._rarity(counts)
                for file, count in counts.items():
                    scores[file] = scores.get(file, 0) + worth * min(count, 1)
            self._terms[term] = _Term(rarity, scores)
        return self._terms[term]

    def _rarity(self, counts: dict[int, float]) -> float:
        return math.log((len(self._paths) + 1) / (len(counts) + 0.5))

    def _cut(self, path: str) -> list[_Counted]:
        if path not in self._cuts:
            lines = self._corpus.lines(path)
            is_prose = self._corpus.role(path) in ("document", "instructions", "data")
            cut = cut_notebook if path.endswith(".ipynb") else cut_document if is_prose else cut_code
            self._cuts[path] = [_count(passage, lines) for passage in cut(lines)]
        return self._cuts[path]


def _count(passage: Passage, lines: list[str]) -> _Counted:
    body = "\n".join(lines[passage.start : passage.stop])
    titles = [lines[title] for title in passage.titles] * _TITLE_REPEATS
    words = count_words("\n".join([body, *titles]).encode())
    return _Counted(passage, words, max(len(body) / _TYPICAL_PASSAGE, 0.25))


def _saturate(count: float, relative_length: float) -> float:
    """BM25's curve, with its usual constants."""
    return count * 2.2 / (count + 1.2 * (0.25 + 0.75 * relative_length))
