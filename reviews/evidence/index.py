"""Search over an entry. Whole files are indexed; only the best of them are cut into passages."""

import json
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from reviews.corpus import Corpus, Role
from reviews.evidence.passages import Passage, cut_code, cut_document, cut_notebook
from reviews.evidence.postings import Postings
from reviews.evidence.query import Query, parse_query
from reviews.evidence.terms import count_words
from reviews.findings import Excerpt
from reviews.languages import extension_of
from reviews.roles import TRANSLATION_EXTENSIONS

_DATA_BYTES = 16_000  # the start of a data file says what it holds
_TYPICAL_PASSAGE = 1200
_TITLE_WEIGHT = 2
_PATH_WEIGHT = 1.0

ROLE_WEIGHTS: dict[Role, float] = {
    "source": 1.0,
    "instructions": 1.0,
    "document": 0.9,
    "config": 0.8,
    "test": 0.6,
    "data": 0.4,
}


class Hit(NamedTuple):
    score: float
    excerpt: Excerpt


class _Term(NamedTuple):
    words: dict[bytes, float]
    rarity: float
    scores: dict[int, float]  # by file number


class _Counted(NamedTuple):
    passage: Passage
    words: Counter[bytes]
    size: int


def build_index(corpus: Corpus) -> "Index":
    return Index(corpus, Postings.of(_indexed_text(corpus, path) for path in corpus.paths))


class Index:
    def __init__(self, corpus: Corpus, bodies: Postings) -> None:
        self.corpus = corpus
        self._bodies = bodies
        self._paths = corpus.paths
        self._names = Postings.of(path.encode() for path in self._paths)
        self._typical = sum(bodies.lengths) / max(1, sum(map(bool, bodies.lengths))) or 1
        self._terms: dict[str, _Term] = {}
        self._cuts: dict[str, list[_Counted]] = {}

    def dump(self) -> bytes:
        uses = {word.decode("latin-1"): found for word, found in self._bodies.uses.items()}
        return zlib.compress(json.dumps([uses, self._bodies.lengths]).encode(), 1)

    @classmethod
    def load(cls, data: bytes, corpus: Corpus) -> Self:
        uses, lengths = json.loads(zlib.decompress(data))
        return cls(corpus, Postings({word.encode("latin-1"): found for word, found in uses.items()}, lengths))

    def search(self, query: str, limit: int = 8, folder: str = "") -> list[Excerpt]:
        parsed = parse_query((query, 1.0))
        prefix = folder.strip("/") + "/" if folder.strip("/.") else ""
        scores = self.score_files(parsed)
        scores = {p: s * ROLE_WEIGHTS[self.corpus.role(p)] for p, s in scores.items() if p.startswith(prefix)}
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
        return [hits[0].excerpt for path in best if (hits := self.score_passages(path, parsed))]

    def score_files(self, query: Query) -> dict[str, float]:
        scores: dict[int, float] = defaultdict(float)
        for term, weight in query.items():
            for number, score in self._term(term).scores.items():
                scores[number] += weight * score
        return {self._paths[number]: score for number, score in scores.items()}

    def score_passages(self, path: str, query: Query) -> list[Hit]:
        hits = []
        for passage, words, size in self._cut(path):
            score = 0.0
            for term, weight in query.items():
                found = self._term(term)
                count = sum(found.words[word] * words[word] for word in found.words.keys() & words.keys())
                score += weight * found.rarity * _saturate(count, size / _TYPICAL_PASSAGE)
            hits.append(Hit(score, Excerpt(path=path, start=passage.start + 1, end=passage.stop)))
        return sorted(hits, key=lambda hit: -hit.score)

    def _term(self, term: str) -> _Term:
        if term not in self._terms:
            words = self._bodies.words_for(term)
            counts = self._bodies.counts(words)
            rarity = self._rarity(counts)
            lengths = self._bodies.lengths
            scores = {n: rarity * _saturate(count, lengths[n] / self._typical) for n, count in counts.items()}
            named = self._names.counts(self._names.words_for(term))
            name_rarity = self._rarity(named)
            for number, count in named.items():
                scores[number] = scores.get(number, 0) + _PATH_WEIGHT * name_rarity * _saturate(count, 1)
            self._terms[term] = _Term(words, rarity, scores)
        return self._terms[term]

    def _rarity(self, counts: dict[int, float]) -> float:
        return math.log(1 + (len(self._paths) - len(counts) + 0.5) / (len(counts) + 0.5))

    def _cut(self, path: str) -> list[_Counted]:
        if path not in self._cuts:
            lines = self.corpus.lines(path)
            counted = []
            for passage in self._cutter(path)(lines):
                body = lines[passage.start : passage.stop]
                text = "\n".join(body + [lines[title] for title in passage.titles] * _TITLE_WEIGHT).encode()
                counted.append(_Counted(passage, count_words(text), len(text)))
            self._cuts[path] = counted
        return self._cuts[path]

    def _cutter(self, path: str) -> Callable[[list[str]], list[Passage]]:
        if extension_of(path) == "ipynb":
            return cut_notebook
        return cut_document if self.corpus.role(path) in ("document", "instructions", "data") else cut_code


def _indexed_text(corpus: Corpus, path: str) -> bytes:
    if extension_of(path) in TRANSLATION_EXTENSIONS:
        return b""
    return corpus.utf8(path)[:_DATA_BYTES] if corpus.role(path) == "data" else corpus.utf8(path)


def _saturate(count: float, relative_length: float) -> float:
    """BM25, with its usual constants."""
    return count * 2.2 / (count + 1.2 * (0.25 + 0.75 * relative_length))
