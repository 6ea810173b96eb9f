"""Where the review of a dimension starts: the files of its filter, and excerpts for each criterion."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from reviews.evidence.choosing import choose
from reviews.evidence.index import Index
from reviews.evidence.query import parse_query
from reviews.evidence.scoring import Hit
from reviews.findings import Excerpt, Leads
from standards.facts import NOT_ESTABLISHED, Facts
from standards.rubric import Criterion, Dimension, Proof

_EXCERPTS = 12
_LEAST_FILES = 8
_MAIN_FILES = 12
_OTHER_FILES = 4
_CLAIM_LINES = 500

_FOLLOWED = 0.3  # the weight, in the query for code, of the names that documents give
_IN_FILTER = 1.6
_IN_DIFF = 1.4

# What the best passages of the other kind score, against the best of the kind that is proof.
_CLAIMS_BESIDE_CODE = (0.85, 0.5, 0.3)
_CODE_BESIDE_DOCUMENTS = (0.5, 0.4, 0.3, 0.2)
_MOST_PROSE_OVER_CODE = 1.5  # where either kind is proof

# What a place gains, as a share of the best score, when something other than its words points to it.
_FACT_SOURCE = 0.4
_CLAIMED = 0.15
_NAMES_CODE = 1.0
_STARTING_FILE = 0.3
_FAIR_SCORE = 3.0  # about that of one telling word; a feebler best hit does not set the scale

_CODE_SPAN = re.compile(r"`([A-Za-z_.][\w./-]{2,80})(?:\([^`\n]*\))?`|\b([A-Za-z_]\w+)\(\)", re.ASCII)


class _Pointer(NamedTuple):
    path: str
    line: int
    gain: float
    passages: int = 1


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
        self._favours = dict.fromkeys(filtered, _IN_FILTER)
        diff = index.corpus.snapshot.diff
        for change in diff.changes if diff else ():
            self._favours[change.path] = self._favour(change.path) * _IN_DIFF

    def find(self, criterion: Criterion) -> tuple[Excerpt, ...]:
        """Documents are searched first, and what the best of them name is then sought in the code."""
        index, is_document = self._index, criterion.proof == "document"
        wording = self._wording(criterion)
        pointers = self._pointers(criterion)
        prose = index.rank_prose(
            parse_query(*wording), self._favour, _MAIN_FILES if is_document else _OTHER_FILES
        )
        prose = self._point(prose, pointers, among=index.prose)
        names = self._names_in(prose)
        followed = parse_query(*wording, (", ".join(names), _FOLLOWED))
        code = index.rank_code(followed, self._favour, _OTHER_FILES if is_document else _MAIN_FILES)
        code = self._point(code, pointers + self._definitions(names), among=index.code)
        return tuple(choose(index.corpus, _balance(code, prose, criterion.proof), _EXCERPTS, _LEAST_FILES))

    def _favour(self, path: str) -> float:
        return self._favours.get(path, 1)

    def _wording(self, criterion: Criterion) -> list[tuple[str, float]]:
        return [
            (criterion.name, 1.0),
            *((term, 1.0) for term in criterion.terms),
            (criterion.description, 0.3),
            (self._dimension.name, 0.25),
            (self._dimension.description, 0.15),
        ]

    def _pointers(self, criterion: Criterion) -> list[_Pointer]:
        named = [*criterion.facts, *(condition.fact for rule in criterion.rules for condition in rule.when)]
        wanted = [(name, _FACT_SOURCE, 4) for name in dict.fromkeys(named)]
        claims = []
        if criterion.proof != "document":
            wanted.append(("claims.found", _CLAIMED, 12))
            claims = list(self._claims(criterion.proof))
        return claims + [
            _Pointer(source.path, source.line, gain)
            for name, gain, most in wanted
            if name in self._facts
            for source in self._facts[name].sources[:most]
        ]

    def _claims(self, proof: Proof) -> Iterator[_Pointer]:
        """Where the filter's documents name functions. To check them all, the densest lines come first."""
        for path in _shallowest(path for path in self._filtered if path in self._index.prose):
            for number, line in enumerate(self._index.corpus.lines(path)[:_CLAIM_LINES], start=1):
                if "()" in line and (names := len(_CODE_SPAN.findall(line))):
                    yield _Pointer(path, number, min(names, 4) / 2 if proof == "checked" else _NAMES_CODE)

    def _point(self, hits: list[Hit], pointers: list[_Pointer], among: Collection[str]) -> list[Hit]:
        """Raises the passages that are pointed to, adding those that the search did not find.

        The filter's files are pointed to, since they may answer in other words than the criterion's.
        With no such files and no hits, the entry's outermost files are better than nothing.
        """
        starts = [path for path in self._filtered if path in among] or ([] if hits else among)
        pointers = [
            *pointers,
            *(_Pointer(path, 1, _STARTING_FILE, passages=3) for path in _shallowest(starts)),
        ]
        gains: dict[Hit, float] = {}
        for path, line, gain, passages in pointers:
            if path in among:
                for place in self._index.scorer.passages_from(path, line)[:passages]:
                    gains[place] = max(gain, gains.get(place, 0))
        best = max(_best(hits), _FAIR_SCORE)
        scores = {hit._replace(score=0): hit.score for hit in hits}
        places = scores | gains
        return [place._replace(score=scores.get(place, 0) + best * gains.get(place, 0)) for place in places]

    def _names_in(self, prose: list[Hit]) -> list[str]:
        """The functions and paths that the two best passages mention."""
        names = []
        for hit in sorted(prose, reverse=True)[:2]:
            text = "\n".join(self._index.corpus.lines(hit.path)[hit.start - 1 : hit.end])
            names += [match[1] or match[2] for match in _CODE_SPAN.finditer(text)][:12]
        return names

    def _definitions(self, names: list[str]) -> list[_Pointer]:
        """Where the source defines those of the names that are functions."""
        found = self._facts.get("claims.found", NOT_ESTABLISHED).sources
        named = [source for source in found if any(f" {name}(" in source.quote for name in names)]
        return [_Pointer(source.path, source.line, _FACT_SOURCE) for source in named]


def _balance(code: list[Hit], prose: list[Hit], proof: Proof) -> list[Hit]:
    """The kind of file that can prove the criterion leads. The other kind is never drowned."""
    if not code or not prose:
        return code + prose
    if proof in ("code", "chain"):
        return code + _seconding(code, prose, _CLAIMS_BESIDE_CODE)
    if proof == "document":
        return prose + _seconding(prose, code, _CODE_BESIDE_DOCUMENTS)
    if proof == "checked":  # the claims to examine are in the documents
        code = _held_under(_best(prose), code)
    return _held_under(_MOST_PROSE_OVER_CODE * _best(code), prose) + code


def _seconding(leading: list[Hit], others: list[Hit], shares: tuple[float, ...]) -> list[Hit]:
    best_first = sorted(others, reverse=True)
    return [
        hit._replace(score=share * _best(leading)) for hit, share in zip(best_first, shares, strict=False)
    ]


def _held_under(ceiling: float, hits: list[Hit]) -> list[Hit]:
    scale = min(1, ceiling / _best(hits))
    return [hit._replace(score=hit.score * scale) for hit in hits]


def _best(hits: list[Hit]) -> float:
    return max((hit.score for hit in hits), default=0)


def _shallowest(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path.startswith(".")))[:_OTHER_FILES]
