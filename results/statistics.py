"""What the standings say of the entries and of the judges. What cannot be worked out is None."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from statistics import fmean, pstdev, quantiles
from typing import NamedTuple

from judging.criteria import places_of
from judging.figures import Detail
from judging.standings import Standing
from standards.rubric import Rubric

CLOSE = Fraction(2, 100)  # of the Standard's points


class Spread(NamedTuple):
    dimension: str
    max: float
    entries: int
    lowest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    highest: float


class Bias(NamedTuple):
    judge_id: int
    entries: int
    mean: float
    deviation: float | None  # of their totals; None with a single entry
    shared: int  # entries that another judge scored too
    bias: float | None  # on those entries, their total less the mean of the others'


class Agreement(NamedTuple):
    dimension: str
    criterion: str
    max: float
    marks: int  # judges' marks where the machine named one number
    agreed: int
    difference: float | None  # the judges' mean, less the machine's


def close_calls(standings: Sequence[Standing], places: int, most: Fraction) -> list[Standing]:
    """The ranked entries that a small change would carry across the prize line, and ties across it."""
    totals = [(row, row.summary.total.low) for row in standings if row.rank and row.summary]
    if not 0 < places < len(totals):
        return []
    (last_in, inside), (first_out, outside) = totals[places - 1], totals[places]
    if last_in.finalist != first_out.finalist:
        return []  # their totals are from different rounds
    lowest, highest = inside - CLOSE * most, outside + CLOSE * most
    near = [row for row, total in totals[:places] if total <= highest]
    near += [row for row, total in totals[places:] if total >= lowest]
    return [row for row in near if row.finalist == last_in.finalist]


def spreads_of(standings: Sequence[Standing], rubric: Rubric) -> list[Spread]:
    """Of the ranked entries."""
    ranked = [row.summary.dimensions for row in standings if row.rank and row.summary]
    spreads = []
    for dimension, scores in zip(rubric.dimensions, zip(*ranked, strict=True), strict=False):
        points = sorted(float(score.low) for score in scores)
        lower, median, upper = quantiles(points, method="inclusive") if len(points) > 1 else points * 3
        spreads.append(
            Spread(
                dimension.name, float(dimension.max), len(points), points[0], lower, median, upper, points[-1]
            )
        )
    return spreads


def biases_of(standings: Sequence[Standing]) -> list[Bias]:
    """Judges are compared only on entries that they share: one may simply have drawn better entries."""
    given, gaps = defaultdict(list), defaultdict(list)
    for row in standings:
        sheets = row.summary.judges if row.summary else {}
        totals = {judge: float(total.low) for judge, total in sheets.items() if total.settled}
        together = sum(totals.values())
        for judge, total in totals.items():
            given[judge].append(total)
            if len(totals) > 1:
                gaps[judge].append(total - (together - total) / (len(totals) - 1))
    return [
        Bias(judge, len(totals), fmean(totals), _deviation(totals), len(gaps[judge]), _mean(gaps[judge]))
        for judge, totals in sorted(given.items())
    ]


def agreements_of(details: Collection[Detail], rubric: Rubric) -> list[Agreement]:
    """Where the machine left points open, there is nothing to agree with."""
    agreements = []
    for place in places_of(rubric):
        outer, inner = place.position
        gaps = [
            float(mark.low) - float(proposed.low)
            for detail in details
            if (proposed := detail.machine.criteria[outer][inner]).settled
            for sheet in detail.judges.values()
            if (mark := sheet.criteria[outer][inner]).settled
        ]
        names = place.dimension.name, place.criterion.name
        agreements.append(
            Agreement(*names, float(place.criterion.max), len(gaps), gaps.count(0), _mean(gaps))
        )
    return agreements


def _mean(numbers: Sequence[float]) -> float | None:
    return fmean(numbers) if numbers else None


def _deviation(numbers: Sequence[float]) -> float | None:
    return pstdev(numbers) if len(numbers) > 1 else None
