"""A draft and the library become the rubric for one category."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeVar

from standards import checking
from standards.draft import Draft
from standards.items import CriterionItem, Item, Library
from standards.journey_import import quota_warnings
from standards.journeys import Journey
from standards.library import Keyed, Lookup, Names
from standards.placing import RulePlacer
from standards.points import show
from standards.problems import Faulty, Problem, brief, fault
from standards.rubric import Criterion, Dimension, Filter, Guideline, Match, Rubric
from values.messages import Message, Refusal, say
from values.text import fold

UNTAGGED = "custom"

AnyItem = TypeVar("AnyItem", bound=Item)


class Resolution(NamedTuple):
    rubric: Rubric
    warnings: list[Message]


class NeedsCategory(Faulty):
    def __init__(self, prefixes: Sequence[str]) -> None:
        message = say(
            "This Standard has no category tag, but its names match library items for %(tags)s. Give it a"
            " tag (on the command line, with --category), or “custom” to use none of those items.",
            tags=", ".join(prefixes),
        )
        super().__init__([Problem(0, message)])
        self.prefixes = prefixes


def tags_of(draft: Draft, library: Library, chosen: Sequence[str] = ()) -> Sequence[str]:
    """The categories to resolve a draft for: those chosen, or else its own."""
    own = draft.header.matter.tags
    for tag in chosen:
        if own and tag not in own:
            message = say("This Standard is for %(tags)s, not for “%(tag)s”.", tags=", ".join(own), tag=tag)
            raise fault(draft.header.lines.get(("tags",), 0), message)
    for tag in chosen or own:
        if not re.fullmatch(r"\w[\w.-]{0,99}", tag):
            raise fault(0, say("“%(tag)s” is not a tag. Use letters, digits and hyphens.", tag=brief(tag)))
    if not (chosen or own) and (prefixes := _matching_prefixes(draft, library)):
        raise NeedsCategory(prefixes)
    return chosen or own or [UNTAGGED]


def _matching_prefixes(draft: Draft, library: Library) -> list[str]:
    names = Names([dimension.name for dimension in draft.outline.dimensions])
    keys = {(item.key, item.category) for item in (*library.guidelines, *library.filters)}
    keys |= {(rule.dimension, rule.category) for rule in library.rules}
    return sorted({category for key, category in keys if category and names.matching(key)})


def resolve(draft: Draft, library: Library, tag: str) -> Resolution:
    return _Resolver(draft, library, tag).resolve()


class _Resolver:
    """Gathers every problem on its way, so that an organiser sees them all at once."""

    def __init__(self, draft: Draft, library: Library, tag: str) -> None:
        self.draft, self.own, self.library, self.tag = draft, draft.header.matter, library, tag
        self.dimensions = draft.outline.dimensions
        self.names = Names([dimension.name for dimension in self.dimensions])
        self.every_criterion = Names([item.name for each in self.dimensions for item in each.criteria])
        self.known = checking.known_facts(self.fitting(self.own.facts), draft.journeys)
        self.problems: list[Problem] = []
        self.warnings = quota_warnings(draft.journeys)
        self.step = self.find_step()
        self.rules = RulePlacer(self.dimensions, self.step, self.known)

    def resolve(self) -> Resolution:
        self.check_own_items()
        self.problems += self.rules.place_all(self.fitting(self.library.rules), self.fitting(self.own.rules))
        weights = self.weights()
        dimensions = [self.dimension(place, weights.get(place)) for place in range(len(self.dimensions))]
        declared = []
        for item in self.fitting(self.own.facts):
            with self.blame(item.line):
                declared.append(checking.declare_fact(item))
        if self.problems:
            raise Faulty(self.problems)
        rubric = Rubric(
            tag=self.tag,
            title=self.own.title or self.draft.outline.title,
            language=self.own.language or _language_of(self.dimensions),
            step=self.step,
            needs_base=self.tag.endswith("-upgrade") if self.own.needs_base is None else self.own.needs_base,
            dimensions=tuple(dimensions),
            declared_facts=tuple(declared),
            journeys=tuple(self.journeys()),
            homeless_rules=tuple(self.rules.homeless),
        )
        if not rubric.max:
            raise fault(0, say("Every weight is 0, so no entry could score."))
        self.warn_of_unused_library(dimensions)
        digest = hashlib.sha256(rubric.model_dump_json().encode()).hexdigest()[:12]
        return Resolution(rubric.model_copy(update={"version": digest}), self.warnings)

    @contextmanager
    def blame(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(Problem(line, refusal.message))

    def fitting(self, items: Sequence[AnyItem]) -> list[AnyItem]:
        return [item for item in items if item.fits(self.tag)]

    def find_step(self) -> Fraction:
        """As stated, or else as fine as the levels are: a level of 0.5 points means halves."""
        if self.own.step:
            if not Fraction(self.own.step):
                raise fault(self.draft.header.lines["step",], say("The step must be more than 0."))
            return Fraction(self.own.step)
        levels = [level for d in self.dimensions for criterion in d.criteria for level in criterion.levels]
        return Fraction(
            1, math.lcm(*(end.denominator for level in levels for end in (level.low, level.high)))
        )

    def check_own_items(self) -> None:
        """An item that a Standard states for itself and that fits nothing is a slip, never a spare."""
        for keyed in self.fitting([*self.own.guidelines, *self.own.filters]):
            with self.blame(keyed.line):
                self.names.require(keyed.key)
        for own_filter in self.own.filters:
            with self.blame(own_filter.line):
                checking.check_patterns(own_filter.patterns)
        for hint in self.fitting(self.own.criteria):
            with self.blame(hint.line):
                places = self.names.require(hint.dimension)
                names = self.rules.criteria[places[0]] if len(places) == 1 else self.every_criterion
                names.require(hint.key)
        for items in (self.own.rules, self.own.facts):
            first_lines: dict[str, Item] = {}
            for item in self.fitting(items):
                if first_lines.setdefault(item.identity, item) is not item:
                    message = say("“%(name)s” is set twice. Join the two.", name=brief(item.identity))
                    self.problems.append(Problem(item.line, message))

    def weights(self) -> dict[int | None, Fraction]:
        weights = {}
        for key, weight in self.own.weights.items():
            with self.blame(self.draft.header.lines["weights", key]):
                self.names.require(key)
                weights[self.names.find(key)] = Fraction(weight)
        return weights

    def winner(self, own: Sequence[Keyed], shared: Sequence[Keyed], name: str) -> tuple[Keyed, Match] | None:
        return Lookup(self.fitting(own)).find(name) or Lookup(self.fitting(shared)).find(name)

    def dimension(self, place: int, weight: Fraction | None) -> Dimension:
        dimension = self.dimensions[place]
        guideline, files, criteria = Guideline(), Filter(), dimension.criteria
        with self.blame(self.draft.outline.lines[place]):
            if chosen := self.winner(self.own.filters, self.library.filters, dimension.name):
                files = Filter(key=chosen[0].key, match=chosen[1], patterns=chosen[0].patterns)
            if found := self.winner(self.own.guidelines, self.library.guidelines, dimension.name):
                with self.blame(found[0].line or self.draft.outline.lines[place]):
                    text = checking.fill_variables(found[0].text, dimension.name, show(dimension.max))
                    guideline = Guideline(key=found[0].key, match=found[1], text=text)
            criteria = tuple(self.criteria(place))
        changes = {
            "weight": dimension.weight if weight is None else weight,
            "description": _with_points(dimension.description, dimension),
            "guideline": guideline,
            "filter": files,
            "criteria": criteria,
            "rules": self.rules.at(place),
        }
        return dimension.model_copy(update=changes)

    def criteria(self, place: int) -> Iterator[Criterion]:
        dimension = self.dimensions[place]
        name = fold(dimension.name)
        lookups = [
            Lookup(hint for hint in self.fitting(hints) if fold(hint.dimension) in name)
            for hints in (self.own.criteria, self.library.criteria)
        ]
        for inner, criterion in enumerate(dimension.criteria):
            hints: list[CriterionItem] = [
                found[0] for each in lookups if (found := each.find(criterion.name))
            ]
            for hint in hints:
                with self.blame(hint.line or self.draft.outline.lines[place]):
                    for fact in hint.facts:
                        checking.check_fact(fact, self.known)
            changes = {
                "description": _with_points(criterion.description, dimension),
                "proof": next((hint.proof for hint in hints if hint.proof), criterion.proof),
                "terms": tuple(dict.fromkeys(term for hint in hints for term in hint.terms)),
                "facts": tuple(dict.fromkeys(fact for hint in hints for fact in hint.facts)),
                "rules": self.rules.at(place, inner),
            }
            yield criterion.model_copy(update=changes)

    def journeys(self) -> Iterator[Journey]:
        names = self.every_criterion
        unmapped = []
        for journey in self.draft.journeys:
            places = names.matching(journey.maps_to) if journey.maps_to else []
            if len(places) == 1:
                journey = journey.model_copy(update={"maps_to": names.names[places[0]]})
            elif journey.maps_to:
                unmapped.append(journey.id)
            yield journey
        if unmapped:
            self.warnings.append(
                say("These journeys map to no one criterion: %(ids)s.", ids=", ".join(unmapped))
            )

    def warn_of_unused_library(self, dimensions: list[Dimension]) -> None:
        matched = any(dimension.guideline.key or dimension.rules for dimension in dimensions)
        if (
            not matched
            and self.tag != UNTAGGED
            and (prefixes := _matching_prefixes(self.draft, self.library))
        ):
            message = say(
                "Nothing in the library fits the tag “%(tag)s”, though these names match items for %(tags)s.",
                tag=self.tag,
                tags=", ".join(prefixes),
            )
            self.warnings.append(message)


def _with_points(description: str, dimension: Dimension) -> str:
    return description.replace("${dim.maxScore}", show(dimension.max))


def _language_of(dimensions: Sequence[Dimension]) -> str:
    names = " ".join(f"{each.name} {criterion.name}" for each in dimensions for criterion in each.criteria)
    characters, words = re.findall(r"[一-鿿]", names), re.findall(r"[A-Za-z]+", names)
    return "zh-hans" if len(characters) > len(words) else "en"
