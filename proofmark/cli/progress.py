"""A review's progress, on standard error and only for a person at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reviews.pipeline import Progress, Stage
from standards.rubric import Rubric
from values.messages import say

DOING = {
    "inspect": say("Establishing facts and finding evidence"),
    "run": say("Installing and starting the entry in the sandbox"),
}


@contextmanager
def show_progress(rubric: Rubric) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda stage, position: None
        return

    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    judged = set()
    with console.status(str(say("Reading the entry"))) as status:

        def progress(stage: Stage, position: int | None) -> None:
            if position is not None:
                judged.add(position)
                console.print(Text.assemble(("✓ ", "green"), rubric.dimensions[position].name))
            judging = say(
                "Judged %(done)s of %(all)s dimensions", done=len(judged), all=len(rubric.dimensions)
            )
            status.update(str(DOING.get(stage, judging)))

        yield progress
