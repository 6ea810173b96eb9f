"""From awards to a final score, and from scores to ranks. Nothing here knows of a database."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from judging.criteria import Place, places_of
from judging.figures import Figures
from standards.facts import Facts
from standards.rubric import Rubric
from standards.scoring import Bounds, Range, add_up, bounds_of, is_award, score_criterion

Awards = Mapping[str, Range]  # by the criterion's key; one that is absent is open


class Scale:
    """A Standard under one entry's facts and waivers. It binds the machine and every judge alike."""

    def __init__(self, rubric: Rubric, facts: Facts, waived: Collection[str] = ()) -> None:
        self.rubric = rubric
        self.places = places_of(rubric)
        self.caps = [bounds_of(dimension, facts, waived) for dimension in rubric.dimensions]
        self.bounds = {place.key: bounds_of(place.criterion, facts, waived) for place in self.places}

    def score(self, awards: Awards) -> Figures:
        criteria: list[list[Range]] = [[] for _ in self.rubric.dimensions]
        for place in self.places:
            criteria[place.position[0]].append(self._score_criterion(place, awards.get(place.key)))
        dimensions = [cap.apply(add_up(scores)) for cap, scores in zip(self.caps, criteria, strict=True)]
        total = add_up(dimensions, [dimension.weight for dimension in self.rubric.dimensions])
        return Figures(total=total, dimensions=tuple(dimensions), criteria=tuple(map(tuple, criteria)))

    def room(self, place: Place) -> Range:
        """What the rules that fired leave to a judge. Where they conflict, it is the gap between them."""
        bounds = self.bounds[place.key]
        return Range(low=min(bounds.low, bounds.high), high=max(bounds.low, bounds.high))

    def is_choice(self, place: Place, points: Fraction) -> bool:
        """A rule's own bound is always a choice, even where it falls between two levels."""
        room = self.room(place)
        return points in (room.low, room.high) or is_award(points, place.criterion, self.rubric.step)

    def unmarked(self, awards: Awards) -> list[Place]:
        """The criteria that have no award, and that rules do not settle."""
        return [place for place in self.places if place.key not in awards and not self.room(place).settled]

    def _score_criterion(self, place: Place, award: Range | None) -> Range:
        bounds = self.bounds[place.key]
        if award and not (bounds.fired or bounds.undecided):
            return award
        if bounds.conflict and award:
            return Bounds(bounds.high, bounds.low, (), ()).apply(award)
        return score_criterion(place.criterion, bounds, award)


@lru_cache(maxsize=4096)
def exactly(points: Fraction) -> Range:
    return Range(low=points, high=points)


def mean_of(sheets: Sequence[Figures]) -> Figures:
    """Each sheet is capped first, so a generous judge cannot lift the others over a cap."""
    if len(sheets) == 1:
        return sheets[0]
    by_dimension = zip(*(sheet.criteria for sheet in sheets), strict=True)
    return Figures(
        total=_mean([sheet.total for sheet in sheets]),
        dimensions=_means([sheet.dimensions for sheet in sheets]),
        criteria=tuple(map(_means, by_dimension)),
    )


def median_of(sheets: Sequence[Figures]) -> Figures:
    """The median total, broken down as the middle sheet (or two) has it, so that the parts add up to it."""
    ordered = sorted(sheets, key=_sheet_order)
    middle = ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1]
    low, high = median(sheet.total.low for sheet in sheets), median(sheet.total.high for sheet in sheets)
    return mean_of(middle).model_copy(update={"total": Range(low=low, high=high)})


class Rank(NamedTuple):
    number: int
    shared_by: int

    def straddles(self, places: int) -> bool:
        """Whether a tie leaves it open who takes the last of so many places."""
        return self.number <= places < self.number + self.shared_by - 1


def rank(merits: Mapping[int, tuple[float, ...]], ahead: int = 0) -> dict[int, Rank]:
    """Highest first, with equal merits sharing a rank: 1, 2, 2, 4. The first `ahead` places are taken."""
    equals: dict[tuple[float, ...], list[int]] = {}
    for entry, merit in merits.items():
        equals.setdefault(merit, []).append(entry)
    ranks: dict[int, Rank] = {}
    for merit in sorted(equals, reverse=True):
        ranks |= dict.fromkeys(equals[merit], Rank(ahead + len(ranks) + 1, len(equals[merit])))
    return ranks


def _mean(scores: Sequence[Range]) -> Range:
    if all(score == scores[0] for score in scores):
        return scores[0]
    return add_up(scores, [Fraction(1, len(scores))] * len(scores))


def _means(rows: Sequence[Sequence[Range]]) -> tuple[Range, ...]:
    return tuple(map(_mean, zip(*rows, strict=True)))


def _sheet_order(sheet: Figures) -> list[tuple[Fraction, Fraction]]:
    """Equal totals are ordered by their parts, so that the order of the judges decides nothing."""
    scores = [sheet.total, *(score for dimension in sheet.criteria for score in dimension)]
    return [(score.low, score.high) for score in scores]
