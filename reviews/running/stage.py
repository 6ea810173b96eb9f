"""Run an entry, and say what came of it."""

from collections.abc import Mapping

from entries.snapshot import Commands, Snapshot
from reviews.model.asking import AskModel
from reviews.running.options import RunOptions
from reviews.running.result import Run, not_run
from standards.rubric import Rubric
from values.messages import say


def run_entry(
    snapshot: Snapshot,
    rubric: Rubric,
    commands: Commands,
    ask_model: AskModel | None,
    options: RunOptions,
    baseline: Mapping[str, bytes] = {},
) -> tuple[Run, dict[str, bytes]]:
    """The run, and its images by name."""
    return not_run(rubric, say("No sandbox is available, so the entry was not run.")), {}
