"""A Standard resolved against the library for one category: all that a review needs to know."""

from fractions import Fraction
from typing import Literal

from standards.facts import Condition, DeclaredFact, Facts
from standards.journeys import Journey
from standards.points import Points
from values.frozen import Frozen

# `any` accepts a quotation from any file; the others are described in docs/standards.md.
Proof = Literal["any", "document", "code", "checked", "chain"]
Match = Literal["exact", "contains", "none"]


class Rule(Frozen):
    """The one way that facts touch scores. Both bounds are in points of the item that holds the rule."""

    id: str
    when: tuple[Condition, ...]
    at_most: Points | None = None
    at_least: Points | None = None
    why: str = ""  # what it means when the rule fires, in the organiser's words
    remedy: str = ""  # how a contestant avoids it

    def fires(self, facts: Facts) -> bool | None:
        """None while the rule is undecided: no condition fails, and one rests on an unknown fact."""
        results = [condition.holds(facts) for condition in self.when]
        if False in results:
            return False
        return None if None in results else True


class Level(Frozen):
    label: str
    low: Points
    high: Points


class Criterion(Frozen):
    name: str
    max: Points
    description: str = ""
    levels: tuple[Level, ...] = ()
    proof: Proof = "any"
    terms: tuple[str, ...] = ()  # words to search for, besides the criterion's own
    facts: tuple[str, ...] = ()  # facts that bear on it, besides those that its rules name
    rules: tuple[Rule, ...] = ()


class Guideline(Frozen):
    key: str | None = None
    match: Match = "none"
    text: str = ""


class Filter(Frozen):
    """The files that a dimension starts from: gitignore-style patterns, in any case. None means all."""

    key: str | None = None
    match: Match = "none"
    patterns: tuple[str, ...] = ()


class Dimension(Frozen):
    name: str
    max: Points
    weight: Points = Fraction(1)
    description: str = ""
    criteria: tuple[Criterion, ...]
    guideline: Guideline = Guideline()
    filter: Filter = Filter()
    rules: tuple[Rule, ...] = ()


class Rubric(Frozen):
    tag: str = ""
    version: str = ""  # a digest of everything else here
    title: str = ""
    language: str = "en"  # in which the model writes its reasons: "en" or "zh-hans"
    step: Points = Fraction(1)  # awards are multiples of this
    needs_base: bool = False  # entries are upgrades, and must name a base branch
    dimensions: tuple[Dimension, ...]
    declared_facts: tuple[DeclaredFact, ...] = ()
    journeys: tuple[Journey, ...] = ()
    homeless_rules: tuple[str, ...] = ()  # ids of rules that fit the category but found no place

    @property
    def max(self) -> Fraction:
        return sum((dimension.weight * dimension.max for dimension in self.dimensions), Fraction(0))
