"""Faults, each tied to the part of the Standard that it bears on, and advice where there is none."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reviews.browser.sights import Sights
from reviews.running.facts import STEP_FACTS
from reviews.running.result import Case, Finding, ProbeName, Step, StepName, Suggestion
from standards.catalogue import journey_fact
from standards.journeys import Category, Journey
from standards.rubric import Rubric, Rule
from values.messages import Message, say
from values.text import fold

STEP_FAILED: dict[StepName, Message] = {
    "install": say("The entry failed to install."),
    "build": say("The entry failed to build."),
    "test": say("Some of the entry's tests failed."),
    "start": say("The entry failed to start."),
}
# A probe bears on the criterion to which the organiser maps journeys of its sort.
PROBE_CATEGORIES: dict[ProbeName, Category] = {
    "double_submit": "negative",
    "long_input": "boundary",
    "reload_midway": "persistence",
    "back_and_forward": "uiJourney",
}


class Place(NamedTuple):
    dimension: str | None = None
    criterion: str | None = None


def placed_cases(cases: Sequence[Case], rubric: Rubric) -> tuple[Case, ...]:
    return tuple(
        case.model_copy(update={"criterion": _place_of_journey(journey, rubric).criterion})
        for case, journey in zip(cases, rubric.journeys, strict=True)
    )


def findings_of(steps: Iterable[Step], sights: Sights, rubric: Rubric) -> tuple[Finding, ...]:
    found = [*_of_steps(steps), *sights.findings]
    placed = [(finding, _place_of_facts([finding.kind, *_kin(finding.kind)], rubric)) for finding in found]
    placed += [*_of_cases(sights.cases, rubric), *_of_probes(sights, rubric)]
    return tuple(finding.model_copy(update=place._asdict()) for finding, place in placed)


def suggestions_of(findings: Sequence[Finding], cases: Sequence[Case]) -> tuple[Suggestion, ...]:
    suggestions = [
        Suggestion(
            kind="add", message=say("No criterion covers this finding: %(finding)s", finding=finding.message)
        )
        for finding in findings
        if finding.dimension is None
    ]
    walked = [case for case in cases if case.screenshots]
    for criterion in dict.fromkeys(case.criterion for case in walked):
        own = [case for case in walked if case.criterion == criterion]
        undecided = [case.id for case in own if case.status == "SKIP"]
        if 2 * len(undecided) >= len(own):
            message = say(
                "These journeys could not be decided: %(ids)s. Steps of tapping and typing, "
                "and expectations about the page's words, can be.",
                ids=", ".join(undecided),
            )
            suggestions.append(Suggestion(kind="refine", message=message, criterion=criterion))
    return tuple(suggestions)


def _of_steps(steps: Iterable[Step]) -> Iterator[Finding]:
    for step in steps:
        if step.outcome == "failed":
            yield Finding(
                kind=STEP_FACTS[step.name],
                severity="critical" if step.name in ("install", "start") else "major",
                message=STEP_FAILED[step.name],
                details=(step.first_error,) if step.first_error else (),
            )


def _of_cases(cases: Sequence[Case], rubric: Rubric) -> Iterator[tuple[Finding, Place]]:
    for case, journey in zip(cases, rubric.journeys, strict=True):
        if case.status == "FAIL":
            finding = Finding(
                kind=journey_fact(case.id),
                severity="critical" if case.blocking else "major",
                message=say("Journey %(id)s failed. %(reason)s", id=case.id, reason=case.reason),
                screenshots=case.screenshots[-1:],
            )
            yield finding, _place_of_journey(journey, rubric)


def _of_probes(sights: Sights, rubric: Rubric) -> Iterator[tuple[Finding, Place]]:
    for probe in sights.probes:
        if probe.outcome == "fault":
            finding = Finding(
                kind=probe.name,
                severity="minor",
                message=probe.note,
                details=probe.details,
                screenshots=probe.screenshots,
            )
            alike = [
                journey for journey in rubric.journeys if journey.category == PROBE_CATEGORIES[probe.name]
            ]
            yield finding, _place_of_journey(alike[0], rubric) if alike else Place()


def _kin(fact: str) -> list[str]:
    return ["run.tests_failed", "run.tests_passed"] if fact == "run.tests_ok" else []


def _place_of_journey(journey: Journey, rubric: Rubric) -> Place:
    for dimension in rubric.dimensions:
        for criterion in dimension.criteria:
            if journey.maps_to and fold(criterion.name) == fold(journey.maps_to):
                return Place(dimension.name, criterion.name)
    return _place_of_facts([journey_fact(journey.id)], rubric)


def _place_of_facts(facts: list[str], rubric: Rubric) -> Place:
    """The first criterion that names one of them; failing that, a dimension whose cap does."""
    for dimension in rubric.dimensions:
        for criterion in dimension.criteria:
            if {*criterion.facts, *_named_by(criterion.rules)}.intersection(facts):
                return Place(dimension.name, criterion.name)
    capped = [dimension for dimension in rubric.dimensions if _named_by(dimension.rules).intersection(facts)]
    return Place(capped[0].name) if capped else Place()


def _named_by(rules: Iterable[Rule]) -> set[str]:
    return {condition.fact for rule in rules for condition in rule.when}
