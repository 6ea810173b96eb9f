"""Search over an entry. Whole files are indexed; only the best of them are cut into passages."""

import json
import zlib
from functools import cached_property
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
_CODE_WEIGHTS = {"source": 1.0, "instructions": 0.9, "config": 0.8, "test": 0.6}
_PROSE_WEIGHTS = {"document": 0.9, "data": 0.4}


class Index:
    """Code and prose are ranked apart, so that no amount of either can crowd the other out."""

    def __init__(self, corpus: Corpus, bodies: Postings) -> None:
        self.corpus = corpus
        self.scorer = Scorer(corpus, bodies)
        self._bodies = bodies

    def dump(self) -> bytes:
        uses = {word.decode("latin-1"): found for word, found in self._bodies.uses.items()}
        return zlib.compress(json.dumps([uses, self._bodies.lengths]).encode(), 1)

    @classmethod
    def load(cls, data: bytes, corpus: Corpus) -> Self:
        uses, lengths = json.loads(zlib.decompress(data))
        return cls(corpus, Postings({word.encode("latin-1"): found for word, found in uses.items()}, lengths))

    def search(self, query: str, limit: int = 8, folder: str = "") -> list[Excerpt]:
        """`folder` may also name one file."""
        parsed = parse_query((query, 1.0))
        prefix = as_prefix(folder)
        hits: list[Hit] = []
        for weights in (self.code_weights(parsed), self.prose_weights):
            inside = {path: weight for path, weight in weights.items() if f"{path}/".startswith(prefix)}
            hits += self.scorer.rank(parsed, inside, files=limit + 4)
        return choose(self.corpus, hits, limit)

    def code_weights(self, query: Query) -> dict[str, float]:
        """How much each file of code counts. Tests count in full only where they are asked about."""
        return self._weigh(_CODE_WEIGHTS | {"test": 1.0}) if "test" in query else self._code_weights

    @cached_property
    def prose_weights(self) -> dict[str, float]:
        return self._weigh(_PROSE_WEIGHTS)

    @cached_property
    def _code_weights(self) -> dict[str, float]:
        return self._weigh(_CODE_WEIGHTS)

    def _weigh(self, by_role: dict[str, float]) -> dict[str, float]:
        roles = ((path, self.corpus.role(path)) for path in self.corpus.paths)
        return {path: by_role[role] for path, role in roles if role in by_role}


def build_index(corpus: Corpus) -> Index:
    return Index(corpus, Postings.of(_indexed_text(corpus, path) for path in corpus.paths))


def _indexed_text(corpus: Corpus, path: str) -> bytes:
    if is_translation(path):
        return b""
    if path.endswith(".ipynb"):
        lines = corpus.lines(path)
        return "\n".join(line for cell in cut_notebook(lines) for line in lines[cell.start : cell.stop]).encode()
    return corpus.utf8(path)[:_DATA_BYTES] if corpus.role(path) == "data" else corpus.utf8(path)
