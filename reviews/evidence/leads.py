"""Where the review of a dimension starts: the files of its filter, and excerpts for each criterion."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from reviews.evidence.choosing import choose
from reviews.evidence.index import Index
from reviews.evidence.query import Query, parse_query
from reviews.evidence.scoring import Hit
from reviews.findings import Excerpt, Leads
from standards.facts import Facts
from standards.rubric import Criterion, Dimension, Proof

_EXCERPTS = 12
_LEAST_FILES = 8
_MAIN_FILES = 14
_OTHER_FILES = 4

_FOLLOWED = 0.3  # the weight, in the query for code, of the names that documents give
_IN_FILTER = 1.6
_IN_DIFF = 1.4
_LESSER_KIND = 0.6  # the best passage of the kind that is no proof, against the best of the kind that is

# What a place gains, as a share of the best score, when something other than its words points to it.
_FACT_SOURCE = 0.4
_CLAIMED = 0.15
_STARTING_FILE = 0.15

_CODE_SPAN = re.compile(r"`([A-Za-z_.][\w./-]{2,80})(?:\([^`\n]*\))?`|\b([A-Za-z_]\w+)\(\)", re.ASCII)


class _Pointer(NamedTuple):
    path: str
    line: int
    gain: float


def find_leads(index: Index, dimension: Dimension, facts: Facts) -> Leads:
    patterns = dimension.filter.patterns
    files = index.corpus.matching(patterns) if patterns else index.corpus.paths
    finder = _Finder(index, dimension, facts, filtered=files if patterns else ())
    return Leads(files=files, evidence=tuple(finder.find(criterion) for criterion in dimension.criteria))


class _Finder:
    def __init__(self, index: Index, dimension: Dimension, facts: Facts, filtered: tuple[str, ...]) -> None:
        self._index = index
        self._dimension = dimension
        self._facts = facts
        self._filtered = filtered
        self._favour = dict.fromkeys(filtered, _IN_FILTER)
        diff = index.corpus.snapshot.diff
        for change in diff.changes if diff else ():
            self._favour[change.path] = self._favour.get(change.path, 1) * _IN_DIFF

    def find(self, criterion: Criterion) -> tuple[Excerpt, ...]:
        """Documents are searched first, and what the best of them name is then sought in the code."""
        index, is_document = self._index, criterion.proof == "document"
        wording = self._wording(criterion)
        query = parse_query(*wording)
        pointers = self._pointers(criterion)
        prose = self._rank(query, index.prose_weights, pointers, _MAIN_FILES if is_document else _OTHER_FILES)
        followed = parse_query(*wording, (self._names_in(prose), _FOLLOWED))
        weights = index.code_weights(query)
        code = self._rank(followed, weights, pointers, _OTHER_FILES if is_document else _MAIN_FILES)
        return tuple(choose(index.corpus, _balance(code, prose, criterion.proof), _EXCERPTS, _LEAST_FILES))

    def _wording(self, criterion: Criterion) -> list[tuple[str, float]]:
        return [
            (criterion.name, 1.0),
            (", ".join(criterion.terms), 1.0),
            (criterion.description, 0.3),
            (self._dimension.name, 0.25),
            (self._dimension.description, 0.15),
        ]

    def _pointers(self, criterion: Criterion) -> list[_Pointer]:
        named = [*criterion.facts, *(condition.fact for rule in criterion.rules for condition in rule.when)]
        wanted = [(name, _FACT_SOURCE, 4) for name in dict.fromkeys(named)] + [("claims.found", _CLAIMED, 12)]
        return [
            _Pointer(source.path, source.line, gain)
            for name, gain, most in wanted
            if name in self._facts
            for source in self._facts[name].sources[:most]
        ]

    def _rank(
        self, query: Query, weights: dict[str, float], pointers: list[_Pointer], files: int
    ) -> list[Hit]:
        favoured = {path: weights[path] * favour for path, favour in self._favour.items() if path in weights}
        hits = self._index.scorer.rank(query, weights | favoured, files)
        starts = [path for path in self._filtered if path in weights] or ([] if hits else weights)
        pointers = [pointer for pointer in pointers if pointer.path in weights]
        pointers += [_Pointer(path, 1, _STARTING_FILE) for path in _shallowest(starts)]
        return self._point(hits, pointers)

    def _point(self, hits: list[Hit], pointers: list[_Pointer]) -> list[Hit]:
        """Raises the passages that are pointed to, adding those that the search did not find."""
        gains: dict[Hit, float] = {}
        for path, line, gain in pointers:
            if place := self._index.scorer.passage_at(path, line):
                gains[place] = max(gain, gains.get(place, 0))
        best = _best(hits) or 1
        scores = {hit._replace(score=0): hit.score for hit in hits}
        places = scores | gains
        return [place._replace(score=scores.get(place, 0) + best * gains.get(place, 0)) for place in places]

    def _names_in(self, prose: list[Hit]) -> str:
        """The functions and paths that the two best passages mention."""
        names = []
        for hit in sorted(prose, reverse=True)[:2]:
            text = "\n".join(self._index.corpus.lines(hit.path)[hit.start - 1 : hit.end])
            names += [match[1] or match[2] for match in _CODE_SPAN.finditer(text)][:12]
        return ", ".join(names)


def _balance(code: list[Hit], prose: list[Hit], proof: Proof) -> list[Hit]:
    """The kind of file that can prove the criterion leads. The other kind is never drowned."""
    if not code or not prose:
        return code + prose
    ratio = _best(prose) / _best(code)
    if proof in ("code", "chain"):
        wanted = min(ratio, _LESSER_KIND)
    elif proof == "document":
        wanted = max(ratio, 1 / _LESSER_KIND)
    else:
        wanted = min(ratio, 1 / _LESSER_KIND)
    return code + [hit._replace(score=hit.score * wanted / ratio) for hit in prose]


def _best(hits: list[Hit]) -> float:
    return max((hit.score for hit in hits), default=0)


def _shallowest(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path.startswith(".")))[:_OTHER_FILES]
