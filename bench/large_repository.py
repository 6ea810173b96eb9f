"""`proofmark review --no-run` with no model, against repomix packing the same folder.

    python -m bench.large_repository FOLDER REPOMIX

REPOMIX is the path of its executable. The two commands take turns, and each figure is a median. The review
is also timed on every tenth file of the folder, to show how it grows.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float


def measure(command: list[str]) -> Cost:
    started = time.monotonic()
    no_model = os.environ | {"PROOFMARK_LLM_BASE_URL": "", "PROOFMARK_LLM_MODEL": ""}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=no_model)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command[0]} failed.")
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def review(folder: Path) -> list[str]:
    return [
        sys.executable,
        "-m",
        "proofmark",
        "review",
        str(folder),
        "--standard",
        "general",
        "--no-run",
        "--json",
    ]


def copy_a_tenth(folder: Path, target: Path) -> Path:
    for file in sorted(path for path in folder.rglob("*") if path.is_file())[::10]:
        copy = target / file.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    return target


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("repomix")
@click.option("--runs", default=3)
def main(folder: Path, repomix: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            "repomix": [repomix, str(folder), "--quiet", "--output", f"{scratch}/packed.xml"],
            "proofmark": review(folder),
            "proofmark, a tenth": review(copy_a_tenth(folder, Path(scratch, "tenth"))),
        }
        rounds = [[measure(command) for command in commands.values()] for _ in range(runs)]
    costs = [Cost(*map(median, zip(*taken, strict=True))) for taken in zip(*rounds, strict=True)]
    for name, cost in zip(commands, costs, strict=True):
        print(f"{name:20}{cost.seconds:6.2f} s{cost.cpu_seconds:6.2f} s of CPU{cost.mebibytes:6.0f} MiB")
    packed, whole, tenth = costs
    seconds, cpu, memory = (ours / theirs for ours, theirs in zip(whole, packed, strict=True))
    print(f"against repomix: {seconds:.2f} of the time, {cpu:.2f} of the CPU, {memory:.2f} of the memory")
    print(f"ten times the files: {whole.seconds / tenth.seconds:.1f} times the time")


if __name__ == "__main__":
    main()
