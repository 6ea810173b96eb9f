"""`proofmark calibrate`: try a Standard and a model on entries that people have scored."""

import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from entries.snapshot import Commands
from entries.sources.address import looks_like_url
from entries.sources.opening import open_source
from proofmark.cli.connecting import connect_from_environment
from proofmark.cli.standard import load_and_warn
from reviews.calibration import Agreement, Calibration, Comparison, Pair
from reviews.calibration_table import Entry, read_scores
from reviews.model.asking import ModelPaused, Usage
from reviews.pipeline import review_snapshot
from reviews.presenting import show_range
from reviews.report import Report
from standards.points import show
from values.messages import PLAIN, Message, Refusal, say

ENTRIES_AT_ONCE = 3


@click.command()
@click.argument("scores", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--standard", required=True, metavar="FILE|PRESET", help="A Standard, or a preset's tag.")
@click.option("--category", metavar="TAG", help="The category to resolve the Standard for.")
@click.option("--no-run", is_flag=True, help="Do not install or start the entries.")
@click.option("--worst", default=10, type=click.IntRange(0), help="How many disagreements to list.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    scores: Path, standard: str, category: str | None, no_run: bool, worst: int, as_json: bool
) -> None:
    """Measure how far reviews agree with people's scores.

    SCORES is a CSV or .xlsx file. Its `entry` column holds a URL, or a path from the file's own folder.
    The scores stand in a column for each criterion, dimension or `total`; or one a row, under
    `dimension`, `criterion` and `score`.
    """
    rubric = load_and_warn(standard, category)
    people = read_scores(scores, rubric)
    ask_model = connect_from_environment()
    if not ask_model:
        _tell(say("No model is connected, so only what programs settle is compared."))
    if people.ignored_columns:
        _tell(
            say(
                "These columns name nothing in the Standard: %(names)s.",
                names=", ".join(people.ignored_columns),
            )
        )

    def review(entry: Entry) -> Report | Message:
        source = entry.source
        if not looks_like_url(source):
            source = os.fspath(scores.parent / os.path.expanduser(source))  # noqa: PTH111 (it never raises)
        try:
            with open_source(source, entry.ref, entry.base_branch) as snapshot:
                return review_snapshot(snapshot, rubric, ask_model, None if no_run else Commands()).report
        except Refusal as refusal:
            return refusal.message
        except ModelPaused as pause:
            raise Refusal(pause.message) from pause

    comparison, usage, not_reviewed = Comparison(rubric.step), Usage(), []
    with ThreadPoolExecutor(ENTRIES_AT_ONCE) as pool:
        for entry, outcome in zip(people.scores, pool.map(review, people.scores), strict=True):
            if isinstance(outcome, Report):
                comparison.add(entry.label, outcome, people.scores[entry])
                usage += outcome.usage
            else:
                not_reviewed.append({"entry": entry.label, "reason": str(outcome)})
    if len(not_reviewed) == len(people.scores):
        raise Refusal(say("No entry could be reviewed. %(cause)s", cause=not_reviewed[0]["reason"]))
    for failure in not_reviewed:
        _tell(say("%(entry)s was not reviewed: %(reason)s", entry=failure["entry"], reason=failure["reason"]))

    calibration = comparison.result(worst)
    if as_json:
        result = calibration.model_dump(mode="json", context=PLAIN) | {
            "entries": len(people.scores) - len(not_reviewed),
            "not_reviewed": not_reviewed,
            "usage": usage.model_dump(),
        }
        click.echo(json.dumps(result, ensure_ascii=False, indent=2).encode())
    else:
        for part in _for_a_terminal(calibration):
            Console().print(part)


def _tell(message: Message) -> None:
    click.echo(f"proofmark: {message}", err=True)


def _for_a_terminal(calibration: Calibration) -> Iterator[RenderableType]:
    table = Table(box=None, pad_edge=False)
    table.add_column(str(say("Dimension")))
    for title in (say("Settled"), say("Open"), say("Agree"), say("Macro-F1"), say("Bias"), say("Spearman")):
        table.add_column(str(title), justify="right")
    for agreement in (*calibration.dimensions, calibration.overall):
        name = Text(agreement.name or str(say("All")))
        table.add_row(name, *_figures(agreement), style="" if agreement.name else "bold")
    yield table
    if calibration.worst:
        yield Text(f"\n{say('Worst disagreements')}", "bold")
    for pair in calibration.worst:
        yield Text(str(_disagreement(pair)))
        if pair.reason:
            yield Text(f"  {''.join(filter(str.isprintable, str(pair.reason)))}", "dim")


def _figures(agreement: Agreement) -> list[str]:
    figures = [
        (agreement.agreement, ".0%"),
        (agreement.macro_f1, ".2f"),
        (agreement.bias, "+.0%"),
        (agreement.rank_correlation, ".2f"),
    ]
    counts = [str(agreement.settled), str(agreement.open)]
    return counts + ["–" if figure is None else format(figure, style) for figure, style in figures]


def _disagreement(pair: Pair) -> Message:
    return say(
        "%(entry)s, %(name)s: people gave %(people)s of %(max)s, and the review %(review)s.",
        entry=pair.entry,
        name=pair.criterion or pair.dimension or say("Total"),
        people=show(pair.people),
        max=show(pair.max),
        review=show_range(pair.review),
    )
