"""`proofmark review`: one entry, with no database."""

import json
from pathlib import Path

import click

from entries.snapshot import Commands
from entries.sources.opening import open_source
from proofmark.cli.connecting import connect_from_environment
from proofmark.cli.progress import show_progress
from proofmark.cli.standard import load_and_warn
from reviews.model.asking import AskModel, ModelFailure, ModelPaused, Question, Reply
from reviews.pipeline import Outcome, review_snapshot


@click.command()
@click.argument("source")
@click.option("--standard", required=True, metavar="FILE|PRESET", help="A Standard, or a preset's tag.")
@click.option("--category", metavar="TAG", help="The category to resolve the Standard for.")
@click.option("--ref", default="", help="The branch, tag or commit to review.")
@click.option("--base-branch", default="", metavar="NAME", help="For an upgrade: the branch it started from.")
@click.option("--no-run", is_flag=True, help="Do not install or start the entry.")
@click.option("--install", default="", metavar="COMMAND", help="How to install it, if not as detected.")
@click.option("--start", default="", metavar="COMMAND", help="How to start it, if not as detected.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Save the model's transcripts and the screenshots here.",
)
def command(
    source: str,
    standard: str,
    category: str | None,
    ref: str,
    base_branch: str,
    no_run: bool,
    install: str,
    start: str,
    as_json: bool,
    keep: Path | None,
) -> None:
    """Review one entry. SOURCE is a URL, a git repository, a folder or a zip."""
    rubric = load_and_warn(standard, category)
    ask_model = connect_from_environment()
    ask_model = ask_model and _leaving_points_open(ask_model)
    commands = None if no_run else Commands(install=install, start=start)
    with show_progress(rubric) as progress, open_source(source, ref, base_branch) as snapshot:
        outcome = review_snapshot(snapshot, rubric, ask_model, commands, progress)
    if keep:
        _save(outcome, keep)
    if as_json:
        click.echo(json.dumps(outcome.report.public(), ensure_ascii=False, indent=2).encode())
    else:
        from proofmark.cli.terminal_report import print_report

        print_report(outcome.report)


def _leaving_points_open(ask: AskModel) -> AskModel:
    """A bad key would pause a contest. A command cannot wait, so it reports what programs can settle."""
    stopped: list[ModelPaused] = []

    def ask_until_stopped(question: Question) -> Reply:
        if not stopped:
            try:
                return ask(question)
            except ModelPaused as pause:
                stopped.append(pause)
                if stopped[0] is pause:
                    click.echo(f"proofmark: {pause.message}", err=True)
        raise ModelFailure(stopped[0].message)

    return ask_until_stopped


def _save(outcome: Outcome, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in outcome.images.items():
        (folder / name).write_bytes(image)
    for position, judgement in outcome.judgements.items():
        transcript = judgement.model_dump_json(include={"transcript"}, indent=2)
        (folder / f"dimension-{position + 1}.json").write_text(transcript, encoding="utf-8")
