"""What came of running an entry, as the report holds it."""

from typing import Literal

from reviews.findings import Flag
from standards.catalogue import CATALOGUE, journey_fact
from standards.facts import Fact
from standards.journeys import Category, Journey
from standards.rubric import Rubric
from values.frozen import Frozen
from values.messages import Text

StepName = Literal["install", "build", "test", "start"]
Outcome = Literal["ok", "failed", "unknown", "not_applicable"]
ProbeName = Literal["double_submit", "long_input", "back_and_forward", "reload_midway"]
ProbeOutcome = Literal["clean", "fault", "not_tried"]
Verdict = Literal["holds", "fails", "inconclusive"]


class Step(Frozen):
    """`failed` is the entry's own fault. Where the fault may be ours, it is `unknown`."""

    name: StepName
    declared: str = ""
    detected: str = ""
    command: str = ""  # the one that ran: the declared one, unless that does nothing
    outcome: Outcome
    reason: Text = ""
    exit_code: int | None = None  # None if it never ran, was stopped, or was still serving
    seconds: float = 0
    tries: int = 0
    log: str = ""  # the start and the end of its output, with secrets hidden
    first_error: str = ""

    def replace(self, **changes: object) -> "Step":
        return self.model_copy(update=changes)


class Expectation(Frozen):
    text: str
    verdict: Verdict
    reason: Text = ""


class Action(Frozen):
    """One thing done in the browser, towards one step of a journey."""

    step: str
    operation: str
    target: str = ""  # the element's role and label
    value: str = ""  # what was typed or chosen; a secret appears only as its handle
    note: Text = ""  # what came of it, where that was not the usual


class Case(Frozen):
    """One journey, walked once. SKIP leaves it to a judge."""

    id: str
    category: Category
    blocking: bool
    criterion: str | None = None  # the criterion that its `mapsTo` names, if the Standard has it
    status: Literal["PASS", "FAIL", "SKIP"]
    reason: Text
    expectations: tuple[Expectation, ...] = ()
    actions: tuple[Action, ...] = ()
    screenshots: tuple[str, ...] = ()  # names


class Probe(Frozen):
    """Something that users do and that no journey asked for, tried once."""

    name: ProbeName
    outcome: ProbeOutcome
    note: Text
    details: tuple[str, ...] = ()
    screenshots: tuple[str, ...] = ()


class Finding(Frozen):
    """A fault that was seen. Like a flag, it moves no score by itself."""

    kind: str
    severity: Literal["critical", "major", "minor"]
    message: Text
    details: tuple[str, ...] = ()  # the entry's own words: log lines, addresses, elements
    dimension: str | None = None
    criterion: str | None = None
    screenshots: tuple[str, ...] = ()


class Suggestion(Frozen):
    """Advice to the organiser about the Standard. Nothing acts on it."""

    kind: Literal["add", "refine"]
    message: Text
    criterion: str | None = None


class Screenshot(Frozen):
    name: str  # a file name, safe in a path or a URL; the same view has the same name in every run
    caption: Text
    comparison: Literal["no baseline", "same", "changed"] = "no baseline"
    changed_share: float | None = None  # of its pixels, where there is a baseline


class Difference(Frozen):
    """A fact on which the confirmation run disagreed with the first."""

    fact: str
    first: Fact
    second: Fact


class Run(Frozen):
    facts: dict[str, Fact]
    not_run_reason: Text = ""  # set when none of the entry's code was run
    flags: tuple[Flag, ...] = ()
    steps: tuple[Step, ...] = ()
    cases: tuple[Case, ...] = ()
    probes: tuple[Probe, ...] = ()
    findings: tuple[Finding, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    screenshots: tuple[Screenshot, ...] = ()
    differences: tuple[Difference, ...] | None = None  # None where there was no confirmation run


def fact_names(rubric: Rubric) -> list[str]:
    """Every fact that this stage answers for."""
    fixed = [name for name in CATALOGUE if name.startswith(("run.", "browser.", "journeys."))]
    return fixed + [journey_fact(journey.id) for journey in rubric.journeys]


def skipped(journey: Journey, reason: Text) -> Case:
    return Case(
        id=journey.id, category=journey.category, blocking=journey.blocking, status="SKIP", reason=reason
    )


def not_run(rubric: Rubric, reason: Text) -> Run:
    return Run(
        facts=dict.fromkeys(fact_names(rubric), Fact.unknown(reason)),
        not_run_reason=reason,
        cases=tuple(skipped(journey, reason) for journey in rubric.journeys),
    )
