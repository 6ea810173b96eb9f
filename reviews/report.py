"""The report: the same value on a page, in the API and from `proofmark review --json`."""

from typing import Any, Literal

from reviews.findings import Excerpt, Flag, Link, Unread
from reviews.model.asking import Usage
from reviews.running.result import Run
from standards.facts import Citation, Fact
from standards.points import Points
from standards.rubric import Match
from standards.scoring import Range
from values.frozen import Frozen
from values.messages import PLAIN, Text


class RuleTrace(Frozen):
    """A rule that fired, or might: its conditions, the facts that they name, and its bounds."""

    rule: str
    cap: Points | None
    floor: Points | None = None
    when: tuple[str, ...]
    facts: tuple[str, ...]
    why: str = ""
    remedy: str = ""


class CriterionReport(Range):
    name: str
    max: Points
    decided_by: Literal["program", "model", "judge"] | None
    reason: Text
    evidence: tuple[Excerpt, ...] = ()
    citations: tuple[Citation, ...] = ()
    award: Range | None = None  # the model's own, before any undecided rule widened it
    rules: tuple[RuleTrace, ...] = ()
    undecided_rules: tuple[RuleTrace, ...] = ()
    searched: tuple[str, ...] = ()
    chain: tuple[Link, ...] = ()
    votes: tuple[float | None, ...] = ()


class Matched(Frozen):
    key: str | None
    match: Match


class DimensionReport(Range):
    name: str
    max: Points
    weight: Points
    before_caps: Range
    guideline: Matched
    filter: Matched
    files: tuple[str, ...]
    files_read: tuple[str, ...] = ()  # those that the model was shown
    caps: tuple[RuleTrace, ...] = ()
    undecided_caps: tuple[RuleTrace, ...] = ()
    criteria: tuple[CriterionReport, ...]


class StandardSummary(Frozen):
    tag: str
    version: str
    title: str
    max: Points


class DiffSummary(Frozen):
    base: str
    branch: str
    files: tuple[str, ...]


class Report(Frozen):
    commit: str
    standard: StandardSummary
    total: Range
    diff: DiffSummary | None
    facts: dict[str, Fact]
    flags: tuple[Flag, ...]
    usage: Usage
    usage_by_stage: dict[str, Usage]
    models: tuple[str, ...]
    fingerprints: tuple[str, ...]
    seconds: dict[str, float]  # by stage
    dimensions: tuple[DimensionReport, ...]
    not_read: tuple[Unread, ...]
    run: Run

    def public(self) -> dict[str, Any]:
        """As JSON for people and their programs: each message is a string in the reader's language."""
        return self.model_dump(mode="json", context=PLAIN, exclude={"run": {"facts", "flags"}})
