"""Steps and cases as facts, for rules to use."""

from collections.abc import Mapping, Sequence

from reviews.running.logs import Counts
from reviews.running.result import Case, Difference, Step, StepName
from standards.catalogue import journey_fact
from standards.facts import Fact, Facts
from values.messages import say

STEP_FACTS: dict[StepName, str] = {
    "install": "run.install_ok",
    "build": "run.build_ok",
    "test": "run.tests_ok",
    "start": "run.start_ok",
}
COUNT_FACTS = ("run.tests_passed", "run.tests_failed")
TALLY_FACTS = ("journeys.passed", "journeys.failed")
BLOCKING_FACT = "journeys.blocking_ok"


def step_facts(steps: Mapping[StepName, Step], counts: Counts | None) -> dict[str, Fact]:
    facts = {STEP_FACTS[name]: _of_step(step) for name, step in steps.items()}
    if counts:
        return facts | {name: Fact(value=count) for name, count in zip(COUNT_FACTS, counts, strict=True)}
    tests = facts["run.tests_ok"]
    uncounted = tests if tests.value is None else Fact.unknown(say("The log of the tests gives no counts."))
    return facts | dict.fromkeys(COUNT_FACTS, uncounted)


def case_facts(cases: Sequence[Case]) -> dict[str, Fact]:
    facts = {journey_fact(case.id): _of_case(case) for case in cases}
    statuses = [case.status for case in cases]
    if not cases:
        facts |= dict.fromkeys(TALLY_FACTS, Fact.not_applicable(say("The Standard has no journeys.")))
    elif "SKIP" in statuses:
        facts |= dict.fromkeys(TALLY_FACTS, Fact.unknown(say("Some journeys are left to a judge.")))
    else:
        facts["journeys.passed"] = Fact(value=statuses.count("PASS"))
        facts["journeys.failed"] = Fact(value=statuses.count("FAIL"))
    return facts | {BLOCKING_FACT: _blocking_ok([case.status for case in cases if case.blocking])}


def differences(first: Facts, second: Facts) -> tuple[Difference, ...]:
    differing = [name for name in first if first[name].value != second[name].value]
    return tuple(Difference(fact=name, first=first[name], second=second[name]) for name in differing)


def reconciled(facts: Facts, differing: Sequence[Difference]) -> dict[str, Fact]:
    """Where two runs contradict each other, neither is believed. A second run never adds a pass."""
    unsteady = Fact.unknown(say("The confirmation run gave a different result."))
    contradicted = [each.fact for each in differing if None not in (each.first.value, each.second.value)]
    return {**facts, **dict.fromkeys(contradicted, unsteady)}


def _of_step(step: Step) -> Fact:
    if step.outcome == "not_applicable":
        return Fact.not_applicable(step.reason)
    if step.outcome == "unknown":
        return Fact.unknown(step.reason)
    return Fact(value=step.outcome == "ok", reason=step.first_error or step.reason)


def _of_case(case: Case) -> Fact:
    return Fact(value=None if case.status == "SKIP" else case.status == "PASS", reason=case.reason)


def _blocking_ok(statuses: list[str]) -> Fact:
    if not statuses:
        return Fact.not_applicable(say("The Standard has no blocking journeys."))
    if "SKIP" in statuses and "FAIL" not in statuses:
        return Fact.unknown(say("A blocking journey is left to a judge."))
    return Fact(value="FAIL" not in statuses)
