"""Time, calls and tokens of one review against a loopback endpoint that takes a second to answer.

    python -m bench.model_calls REPOSITORY ROWS.jsonl [--ref COMMIT] [--seed N]

Each row has a `criterion` and its `parents`. Twenty are drawn, and set out in five dimensions. The endpoint
asks for one search a criterion before it answers. It says nothing about accuracy.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from reviews.model.tokens import count_tokens
from tests.support.model_judge import well_behaved
from tests.support.model_server import ModelServer

DIMENSIONS, CRITERIA_EACH = 5, 4
CRITERIA = DIMENSIONS * CRITERIA_EACH
SECONDS_A_CALL = 1
CACHED_SHARE = 0.1


def standard_from(rows: list[dict[str, Any]], seed: int) -> str:
    drawn = [rows[number] for number in sorted(random.Random(seed).sample(range(len(rows)), CRITERIA))]
    lines = ["---", "criteria:", "  - proof: code", "---"]
    for position, row in enumerate(drawn):
        dimension, number = divmod(position, CRITERIA_EACH)
        if number == 0:
            lines += ["", f"## Part {dimension + 1} ({CRITERIA_EACH} pts)"]
        lines.append(f"{number + 1}. {' '.join(row['criterion'].split())} (1 pt)")
        lines.append(f"   - Part of: {' '.join(row['parents'][-1].split())}")
    return "\n".join(lines) + "\n"


class Meter:
    """Counts prompt tokens, with the messages that begin an already answered prompt at a tenth."""

    def __init__(self) -> None:
        self.prompts: list[tuple[float, list[str]]] = []

    def respond(self, body: dict[str, Any]) -> object:
        self.prompts.append((time.monotonic(), [message["content"] for message in body["messages"]]))
        return well_behaved(body)

    def tokens(self, cached_share: float) -> float:
        total = 0.0
        for answered_at, messages in self.prompts:
            earlier = [other for at, other in self.prompts if at <= answered_at - SECONDS_A_CALL]
            known = max((_shared_length(messages, other) for other in earlier), default=0)
            counts = [count_tokens(message) for message in messages]
            total += sum(counts[:known]) * cached_share + sum(counts[known:])
        return total


def _shared_length(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


@click.command(help=__doc__)
@click.argument("repository")
@click.argument("rows", type=click.Path(exists=True, path_type=Path))
@click.option("--ref", default="")
@click.option("--seed", default=0)
@click.option("--keep", help="Save the transcripts in this folder.")
def main(repository: str, rows: Path, ref: str, seed: int, keep: str | None) -> None:
    meter = Meter()
    with tempfile.TemporaryDirectory() as home, ModelServer(meter.respond, SECONDS_A_CALL) as server:
        standard = Path(home, "standard.md")
        records = [json.loads(line) for line in rows.read_text(encoding="utf-8").splitlines()]
        standard.write_text(standard_from(records, seed), encoding="utf-8")
        command = [sys.executable, "-m", "proofmark", "review", repository, "--standard", str(standard)]
        command += ["--ref", ref, "--no-run", "--json", *(["--keep", keep] if keep else [])]
        environment = os.environ | server.env | {"PROOFMARK_HOME": home}
        started = time.monotonic()
        report = json.loads(subprocess.check_output(command, env=environment))
        seconds = time.monotonic() - started
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        again = json.loads(subprocess.check_output(command, env=environment))

    criteria = [criterion for dimension in report["dimensions"] for criterion in dimension["criteria"]]
    print(f"settled by the model        {sum(c['decided_by'] == 'model' for c in criteria)} of {CRITERIA}")
    print(f"whole command               {seconds:.1f} s ({used.ru_utime + used.ru_stime:.1f} s of CPU)")
    print(f"calls a criterion           {len(meter.prompts) / CRITERIA:.2f}")
    print(f"prompt tokens a criterion   {meter.tokens(CACHED_SHARE) / CRITERIA:.0f} (estimated)")
    print(f"  with no cache             {meter.tokens(1) / CRITERIA:.0f}")
    print(f"calls to review it again    {again['usage']['calls']}")


if __name__ == "__main__":
    main()
