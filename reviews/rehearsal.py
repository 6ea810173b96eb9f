"""What a dry run tells a team: what programs understood, and what would limit the score. No scores."""

from reviews.findings import Flag, Unread
from reviews.report import Report, RuleTrace
from reviews.running.result import Run
from reviews.score import NO_MODEL
from standards.facts import Fact
from values.frozen import Frozen


class Limit(Frozen):
    dimension: str
    criterion: str | None  # None for a cap on the whole dimension
    decided: bool  # False while a fact that it rests on is unknown
    rule: RuleTrace


class Rehearsal(Frozen):
    commit: str
    limits: tuple[Limit, ...]
    facts: dict[str, Fact]
    flags: tuple[Flag, ...]
    not_read: tuple[Unread, ...]
    run: Run


def rehearsal_of(report: Report) -> Rehearsal:
    limits = []
    for dimension in report.dimensions:
        whole = (None, dimension.max, dimension.caps, dimension.undecided_caps)
        places = [whole, *((c.name, c.max, c.rules, c.undecided_rules) for c in dimension.criteria)]
        limits += [
            Limit(dimension=dimension.name, criterion=criterion, decided=rule in fired, rule=rule)
            for criterion, most, fired, undecided in places
            for rule in fired + undecided
            if rule.cap is not None and rule.cap < most
        ]
    return Rehearsal(
        commit=report.commit,
        limits=tuple(sorted(limits, key=lambda limit: (not limit.decided, limit.criterion is not None))),
        facts=report.facts,
        # Showing what was taken for an instruction to the judge would teach a team how to hide one.
        flags=tuple(flag for flag in report.flags if flag.kind not in (NO_MODEL.kind, "injection")),
        not_read=report.not_read,
        run=report.run,
    )
