"""Search over an entry. Whole files are indexed; only the best of them are cut into passages."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from typing import Self

from reviews.corpus import Corpus
from reviews.evidence.choosing import choose
from reviews.evidence.passages import cut_notebook
from reviews.evidence.postings import Postings
from reviews.evidence.query import Query, parse_query
from reviews.evidence.scoring import Hit, Scorer
from reviews.evidence.tree import as_prefix
from reviews.findings import Excerpt
from reviews.roles import is_translation

_DATA_BYTES = 16_000  # the start of a data file says what it holds
_NEIGHBOUR_WEIGHT = 0.5
_NEIGHBOURS = 3
_CODE_WEIGHTS = {"source": 1.0, "instructions": 0.9, "config": 0.8, "test": 0.6}
_PROSE_WEIGHTS = {"document": 0.9, "data": 0.4}


class Index:
    """Code and prose are ranked apart, so that no amount of either can crowd the other out."""

    def __init__(self, corpus: Corpus, bodies: Postings) -> None:
        self.corpus = corpus
        self.scorer = Scorer(corpus, bodies)
        self._bodies = bodies
        self.code = _weigh(corpus, _CODE_WEIGHTS)
        self.prose = _weigh(corpus, _PROSE_WEIGHTS)
        self._tests = _weigh(corpus, {"test": 1.0})

    def dump(self) -> bytes:
        return self._bodies.dump()

    @classmethod
    def load(cls, data: bytes, corpus: Corpus) -> Self:
        return cls(corpus, Postings.load(data))

    def search(self, query: str, limit: int = 8, folder: str = "") -> list[Excerpt]:
        """`folder` may also name one file."""
        parsed = parse_query((query, 1.0))
        prefix = as_prefix(folder)

        def inside(path: str) -> float:
            return f"{path}/".startswith(prefix)

        hits = self.rank_code(parsed, inside, limit + 4) + self.rank_prose(parsed, inside, limit)
        return choose(self.corpus, hits, limit)

    def rank_code(self, query: Query, favour: Callable[[str], float], files: int) -> list[Hit]:
        """Tests count in full only where they are asked about."""
        weights = self.code | self._tests if "test" in query else self.code
        scores = _favoured(self.scorer.score_files(query, weights), favour)
        return self.scorer.best_passages(query, _with_neighbours(scores), files)

    def rank_prose(self, query: Query, favour: Callable[[str], float], files: int) -> list[Hit]:
        scores = _favoured(self.scorer.score_files(query, self.prose), favour)
        return self.scorer.best_passages(query, scores, files)


def build_index(corpus: Corpus) -> Index:
    return Index(corpus, Postings.of(_indexed_text(corpus, path) for path in corpus.paths))


def _weigh(corpus: Corpus, by_role: dict[str, float]) -> dict[str, float]:
    return {path: by_role[role] for path in corpus.paths if (role := corpus.role(path)) in by_role}


def _favoured(scores: dict[str, float], favour: Callable[[str], float]) -> dict[str, float]:
    return {path: score * factor for path, score in scores.items() if (factor := favour(path))}


def _with_neighbours(scores: dict[str, float]) -> dict[str, float]:
    """A feature spans files, so each file gains from the best ones in the same top folder."""
    folders: dict[str, dict[str, float]] = defaultdict(dict)
    for path, score in scores.items():
        folders[path[: path.find("/") + 1]][path] = score
    raised = {}
    for files in folders.values():
        best = heapq.nlargest(_NEIGHBOURS, files.values())
        gain = _NEIGHBOUR_WEIGHT * sum(best) / len(best)
        raised.update({path: (score + gain) / (1 + _NEIGHBOUR_WEIGHT) for path, score in files.items()})
    return raised


def _indexed_text(corpus: Corpus, path: str) -> bytes:
    if is_translation(path):
        return b""
    if path.endswith(".ipynb"):
        lines = corpus.lines(path)
        return "\n".join(
            line for cell in cut_notebook(lines) for line in lines[cell.start : cell.stop]
        ).encode()
    return corpus.utf8(path)[:_DATA_BYTES] if corpus.role(path) == "data" else corpus.utf8(path)
