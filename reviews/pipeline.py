"""The stages in order, in one process. Workers call the same stages, and store each result.

The stages that a review may skip are imported when they begin, so that a short review stays short.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Literal, NamedTuple

from entries.snapshot import Commands, Snapshot
from reviews.corpus import Corpus
from reviews.evidence.index import Index
from reviews.findings import Judgement
from reviews.inspection import Inspection, inspect
from reviews.model.asking import AskModel
from reviews.model.ledger import Ledger
from reviews.report import Report
from reviews.running.result import Run, not_run
from reviews.score import score
from standards.rubric import Rubric
from values.messages import say

MOST_DIMENSIONS_AT_ONCE = 32

Stage = Literal["inspect", "run", "judge"]

# Called as a stage begins, and with a dimension's position each time one has been judged.
Progress = Callable[[Stage, int | None], None]


class Outcome(NamedTuple):
    report: Report
    judgements: dict[int, Judgement]
    images: dict[str, bytes]


def review_snapshot(
    snapshot: Snapshot,
    rubric: Rubric,
    ask_model: AskModel | None,
    commands: Commands | None = None,
    progress: Progress = lambda stage, position: None,
) -> Outcome:
    """Without `commands` (which may be empty, to have them detected) the entry is not run."""
    ledger = Ledger()
    ask_model = ask_model and ledger.wrap(ask_model)

    progress("inspect", None)
    inspection, index = inspect(Corpus(snapshot), rubric)

    inspected = time.monotonic()
    images: dict[str, bytes] = {}
    if commands is None:
        run = not_run(rubric, say("This review was asked not to run the entry."))
    else:
        from reviews.running.options import RunOptions
        from reviews.running.stage import run_entry

        progress("run", None)
        run, images = run_entry(snapshot, rubric, commands, ask_model, RunOptions())

    ran = time.monotonic()
    judgements = {}
    if ask_model:
        progress("judge", None)
        positions = range(len(rubric.dimensions))
        for position, judgement in judge_dimensions(rubric, positions, inspection, run, index, ask_model):
            judgements[position] = judgement
            progress("judge", position)

    seconds = {"run": ran - inspected, "judge": time.monotonic() - ran}
    return Outcome(score(rubric, inspection, run, judgements, ledger.spending(), seconds), judgements, images)


def judge_dimensions(
    rubric: Rubric, positions: Iterable[int], inspection: Inspection, run: Run, index: Index, ask: AskModel
) -> Iterator[tuple[int, Judgement]]:
    """One sub-agent a dimension, in parallel; each judgement comes as soon as it is made."""
    from reviews.agents.judge import judge_dimension
    from reviews.agents.options import AgentOptions

    facts = inspection.facts | run.facts
    options = AgentOptions()

    def judge(position: int) -> tuple[int, Judgement]:
        leads = inspection.leads[position]
        return position, judge_dimension(
            rubric, position, facts, leads, index, ask, options, inspection.flags
        )

    with ThreadPoolExecutor(MOST_DIMENSIONS_AT_ONCE) as pool:
        for future in as_completed([pool.submit(judge, position) for position in positions]):
            yield future.result()
