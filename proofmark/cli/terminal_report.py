"""The report for a person at a terminal."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from reviews.presenting import describe_fact, show_range, term
from reviews.report import CriterionReport, DimensionReport, Report, RuleTrace
from standards.points import show
from values.messages import say

BAR_WIDTH = 20
MOST_LISTED = 10


def print_report(report: Report) -> None:
    console = Console()
    for part in _parts(report):
        console.print(part)


def _parts(report: Report) -> Iterator[RenderableType]:
    standard = report.standard
    yield _line(f"{standard.title or standard.tag} · {report.commit[:12]}", "bold")
    yield _summary(report)
    for dimension in report.dimensions:
        yield _line(f"{dimension.name}  {show_range(dimension)} / {show(dimension.max)}", "bold", above=1)
        yield from _caps(dimension, report)
        for criterion in dimension.criteria:
            yield from _criterion(criterion)
    yield from _run(report)
    yield from _notes(report)
    total = say("Total: %(score)s of %(max)s", score=show_range(report.total), max=show(standard.max))
    yield _line(total, "bold", above=1)


def _summary(report: Report) -> Table:
    table = Table.grid(padding=(0, 2))
    for dimension in report.dimensions:
        low, high = (round(BAR_WIDTH * end / (dimension.max or 1)) for end in (dimension.low, dimension.high))
        bar = Text.assemble(("█" * low, "green"), ("▒" * (high - low), "yellow"), "·" * (BAR_WIDTH - high))
        weight = "" if dimension.weight == 1 else f" × {show(dimension.weight)}"
        table.add_row(Text(dimension.name), bar, f"{show_range(dimension)} / {show(dimension.max)}{weight}")
    table.add_row("", Text(str(say("█ settled  ▒ open")), "dim"))
    return table


def _caps(dimension: DimensionReport, report: Report) -> Iterator[RenderableType]:
    for trace in dimension.caps:
        before, after = show_range(dimension.before_caps), show_range(dimension)
        fired = say(
            "Rule %(rule)s fired: %(before)s → %(after)s", rule=trace.rule, before=before, after=after
        )
        yield _line(f"{fired}  {trace.why}", "red", indent=2)
        yield from _facts(trace, report)
    for trace in dimension.undecided_caps:
        yield _line(say("Rule %(rule)s is undecided", rule=trace.rule), "yellow", indent=2)
        yield from _facts(trace, report)


def _facts(trace: RuleTrace, report: Report) -> Iterator[RenderableType]:
    for name in trace.facts:
        fact = report.facts[name]
        yield _line(f"{name}: {describe_fact(fact)}  {fact.reason}", "dim", indent=4)


def _criterion(criterion: CriterionReport) -> Iterator[RenderableType]:
    score = f"{show_range(criterion)} / {show(criterion.max)}"
    yield _line(f"{score}  {criterion.name}", "green" if criterion.settled else "yellow", indent=2)
    yield _line(criterion.reason, indent=4)
    if not criterion.decided_by:
        for trace in criterion.rules:
            yield _line(f"{trace.rule}: {trace.why}", indent=4)
    for citation in criterion.citations[:3]:
        quote = " ".join(citation.quote.split())
        yield _line(f"{citation.path}:{citation.line}  {quote}", "dim", indent=4, wrap=False)
    if criterion.evidence and not criterion.settled:
        places = ", ".join(f"{found.path}:{found.start}-{found.end}" for found in criterion.evidence[:3])
        yield _line(say("Look at %(places)s", places=places), "dim", indent=4)


def _run(report: Report) -> Iterator[RenderableType]:
    run = report.run
    yield _line(say("Running the entry"), "bold", above=1)
    if run.not_run_reason:
        yield _line(run.not_run_reason, indent=2)
    for step in run.steps:
        yield _line(f"{term(step.name)}: {term(step.outcome)}  {step.command}", indent=2)
        if step.reason or step.first_error:
            yield _line(f"{step.reason} {step.first_error}", "dim", indent=4)
    for case in run.cases:
        yield _line(f"{case.status} {case.id}  {case.reason}", indent=2)
    for finding in run.findings:
        yield _line(finding.message, "yellow", indent=2)


def _notes(report: Report) -> Iterator[RenderableType]:
    if report.not_read:
        yield _line(say("Not read (%(count)s)", count=len(report.not_read)), "bold", above=1)
    for unread in report.not_read[:MOST_LISTED]:
        yield _line(f"{unread.path}  {unread.reason}", "dim", indent=2)
    for flag in report.flags:
        place = ":".join(str(part) for part in (flag.path, flag.line) if part)
        yield _line(f"{place}  {flag.message}".strip(), "yellow", above=1)


def _line(words: object, style: str = "", indent: int = 0, above: int = 0, wrap: bool = True) -> Padding:
    """An entry's text is neither markup nor terminal control codes."""
    printable = "".join(char if char.isprintable() else " " for char in str(words))
    text = Text(printable, style, no_wrap=not wrap, overflow="fold" if wrap else "ellipsis")
    return Padding(text, (above, 0, 0, indent), expand=False)
