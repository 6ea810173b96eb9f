"""How far reviews agree with people's scores. Open points are counted apart, never as right or as zero."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from statistics import StatisticsError, correlation, fmean

from reviews.calibration_table import Item
from reviews.report import Report
from standards.points import Points
from standards.scoring import ZERO, Range, add_up
from values.frozen import Frozen
from values.messages import Text


class Pair(Frozen):
    """One thing that both people and the review scored."""

    entry: str
    dimension: str | None = None
    criterion: str | None = None
    max: Points
    people: Points
    review: Range
    reason: Text = ""

    @property
    def gap(self) -> Fraction:
        """How far above (or below) the people's score the review is, at the least."""
        return min(max(self.people, self.review.low), self.review.high) - self.people


class Agreement(Frozen):
    """A figure is None where there is too little to compute it from."""

    name: str | None  # of the dimension; None over all of them
    settled: int
    open: int
    open_but_wrong: int  # the people's score is outside even the open range
    agreement: float | None  # the share of settled scores that are equal, to within half a step
    macro_f1: float | None  # over met and not met, where met is more than half the points
    bias: float | None  # the mean gap as a share of the points: above 0, the review is the more generous
    ranked_entries: int
    rank_correlation: float | None  # Spearman's, over entries


class Calibration(Frozen):
    overall: Agreement
    dimensions: tuple[Agreement, ...]
    worst: tuple[Pair, ...]


class Comparison:
    """Collects entries one at a time, so that no report has to be kept."""

    def __init__(self, step: Fraction) -> None:
        self._step = step
        self._finest: list[Pair] = []  # no point is counted twice: criteria, else dimensions, else the total
        self._sums: dict[str | None, list[Pair]] = {None: []}

    def add(self, entry: str, report: Report, people: Mapping[Item, Fraction]) -> None:
        finest: list[Pair] = []
        sums = []
        for position, dimension in enumerate(report.dimensions):
            criteria = list(_criterion_pairs(entry, report, position, people))
            whole = Pair(
                entry=entry,
                dimension=dimension.name,
                max=dimension.max,
                people=ZERO,
                review=_range(dimension),
            )
            self._sums.setdefault(dimension.name, [])
            if Item(position) in people:
                sums.append(whole.model_copy(update={"people": people[Item(position)]}))
                criteria = criteria or sums[-1:]
            elif len(criteria) == len(dimension.criteria):
                # People who scored only criteria applied no caps.
                added = sum(pair.people for pair in criteria)
                sums.append(whole.model_copy(update={"people": added, "review": dimension.before_caps}))
            finest += criteria
        total = _total_pair(entry, report, people, sums)
        self._finest += finest or total
        for pair in sums + total:
            self._sums[pair.dimension].append(pair)

    def result(self, most_listed: int) -> Calibration:
        overall, *dimensions = (self._agreement(name) for name in self._sums)
        wrong = [pair for pair in self._finest if not self._agrees(pair)]
        wrong.sort(key=lambda pair: (abs(pair.gap), abs(pair.gap) / pair.max), reverse=True)
        return Calibration(overall=overall, dimensions=tuple(dimensions), worst=tuple(wrong[:most_listed]))

    def _agreement(self, name: str | None) -> Agreement:
        pairs = [pair for pair in self._finest if name in (None, pair.dimension) and pair.max]
        settled = [pair for pair in pairs if pair.review.settled]
        ranked = [pair for pair in self._sums[name] if pair.review.settled]
        return Agreement(
            name=name,
            settled=len(settled),
            open=len(pairs) - len(settled),
            open_but_wrong=sum(not (pair.review.settled or self._agrees(pair)) for pair in pairs),
            agreement=_mean([self._agrees(pair) for pair in settled]),
            macro_f1=macro_f1(
                [(pair.people > pair.max / 2, pair.review.low > pair.max / 2) for pair in settled]
            ),
            bias=_mean([float(pair.gap / pair.max) for pair in settled]),
            ranked_entries=len(ranked),
            rank_correlation=spearman([pair.people for pair in ranked], [pair.review.low for pair in ranked]),
        )

    def _agrees(self, pair: Pair) -> bool:
        # Only a mean of several people falls between steps.
        return abs(pair.gap) < self._step / 2


def macro_f1(labels: Sequence[tuple[bool, bool]]) -> float | None:
    """The mean F1 of the classes that occur, from (true, predicted) labels."""
    errors = sum(true != predicted for true, predicted in labels)
    hits = [labels.count((kind, kind)) for kind in (True, False)]
    return _mean([2 * hit / (2 * hit + errors) for hit in hits if hit or errors])


def spearman(first: Sequence[Fraction], second: Sequence[Fraction]) -> float | None:
    try:
        return correlation(_ranks(first), _ranks(second))
    except StatisticsError:  # fewer than two entries, or all of them level
        return None


def _ranks(values: Sequence[Fraction]) -> list[float]:
    """Ties share the mean of their places."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def _criterion_pairs(
    entry: str, report: Report, position: int, people: Mapping[Item, Fraction]
) -> Iterator[Pair]:
    dimension = report.dimensions[position]
    for place, criterion in enumerate(dimension.criteria):
        if Item(position, place) in people:
            yield Pair(
                entry=entry,
                dimension=dimension.name,
                criterion=criterion.name,
                max=criterion.max,
                people=people[Item(position, place)],
                review=_range(criterion),
                reason=criterion.reason,
            )


def _total_pair(
    entry: str, report: Report, people: Mapping[Item, Fraction], sums: Sequence[Pair]
) -> list[Pair]:
    """The people's own total, else the weighted sum of their dimensions, else none."""
    if Item() in people:
        return [Pair(entry=entry, max=report.standard.max, people=people[Item()], review=report.total)]
    if len(sums) < len(report.dimensions):
        return []
    weights = [dimension.weight for dimension in report.dimensions]
    added = sum((pair.people * weight for pair, weight in zip(sums, weights, strict=True)), ZERO)
    review = add_up([pair.review for pair in sums], weights)
    return [Pair(entry=entry, max=report.standard.max, people=added, review=review)]


def _range(score: Range) -> Range:
    return Range(low=score.low, high=score.high)


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
