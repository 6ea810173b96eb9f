"""The arithmetic: how rules and awards become ranges. The machine and the judges share it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from standards.facts import Facts
from standards.points import Points
from standards.rubric import Criterion, Dimension, Rule
from values.frozen import Frozen

ZERO = Fraction(0)


class Range(Frozen):
    """A score: settled when its two ends meet."""

    low: Points
    high: Points

    @property
    def settled(self) -> bool:
        return self.low == self.high


class Bounds(NamedTuple):
    """What the rules that fired leave of `0..max`, and the rules that unknown facts left undecided."""

    low: Fraction
    high: Fraction
    fired: tuple[Rule, ...]
    undecided: tuple[Rule, ...]

    @property
    def conflict(self) -> bool:
        return self.low > self.high

    @property
    def open(self) -> bool:
        """Whether there is anything to ask the model. Conflicting bounds go to a judge instead."""
        return self.low < self.high

    def apply(self, score: Range) -> Range:
        """Hold a score within the bounds, then widen it by whatever an undecided rule might do."""
        ceilings, floors = _ceilings(self.undecided), _floors(self.undecided)
        low = min([max(score.low, self.low), self.high, *ceilings])
        high = min(max([score.high, self.low, *floors]), self.high)
        return Range(low=low, high=high)


def bounds_of(item: Criterion | Dimension, facts: Facts, waived: Iterable[str] = ()) -> Bounds:
    outcomes = [(rule, rule.fires(facts)) for rule in item.rules if rule.id not in waived]
    fired = tuple(rule for rule, outcome in outcomes if outcome)
    undecided = tuple(rule for rule, outcome in outcomes if outcome is None)
    return Bounds(max([ZERO, *_floors(fired)]), min([item.max, *_ceilings(fired)]), fired, undecided)


def is_award(points: Fraction, criterion: Criterion, step: Fraction) -> bool:
    """A multiple of the step (or the maximum itself), inside a level where the levels reach the maximum."""
    if not 0 <= points <= criterion.max or (points % step and points != criterion.max):
        return False
    if points == 0 or all(level.high < criterion.max for level in criterion.levels):
        return True
    return any(level.low <= points <= level.high for level in criterion.levels)


def score_criterion(criterion: Criterion, bounds: Bounds, award: Range | None) -> Range:
    """The model's award, or everything that it might have been, within the criterion's rules."""
    if bounds.conflict:
        return Range(low=bounds.high, high=bounds.low)
    return bounds.apply(award or Range(low=ZERO, high=criterion.max))


def add_up(scores: Sequence[Range], weights: Sequence[Fraction] | None = None) -> Range:
    pairs = list(zip(scores, weights or [Fraction(1)] * len(scores), strict=True))
    return Range(
        low=sum((score.low * weight for score, weight in pairs), ZERO),
        high=sum((score.high * weight for score, weight in pairs), ZERO),
    )


def _ceilings(rules: Iterable[Rule]) -> list[Fraction]:
    return [rule.at_most for rule in rules if rule.at_most is not None]


def _floors(rules: Iterable[Rule]) -> list[Fraction]:
    return [rule.at_least for rule in rules if rule.at_least is not None]
