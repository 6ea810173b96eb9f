"""CPU time to load a Standard in a fresh process, imports included: the median of seven runs.

    python -m bench.standards

pydantic and pydantic-settings are loaded beforehand, since every command of Proofmark needs them anyway.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 7
TIMED = """
import sys, time
from pydantic_settings import BaseSettings
started = time.process_time()
from standards.loading import load_rubric
load_rubric(sys.argv[1])
print(time.process_time() - started)
"""
SENTENCE = "The agent (see Appendix C.2) keeps [10%, 20%] of its 1,000 steps, and logs the mean of 3 seeds"


def markdown(criteria: int) -> str:
    lines = []
    for number in range(criteria):
        if number % 20 == 0:
            lines.append(f"## Part {number // 20} (100 pts)")
        lines.append(f"{number % 20 + 1}. {SENTENCE} in run {number} (5 pts)")
        lines.append("   - All: 5 pts; some: 2-3 pts; none: 0 pts")
    return "\n".join(lines)


def table(criteria: int) -> str:
    rows = [f'Part {number // 20},"{SENTENCE} in run {number}",5' for number in range(criteria)]
    return "\n".join(["Dimension,Criterion,Points", *rows])


def milliseconds(standard: str, folder: str) -> float:
    """A first run is thrown away: it compiles the bytecode that an installed copy already has."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
    command = [sys.executable, "-c", TIMED, standard]
    runs = [float(subprocess.check_output(command, env=environment)) for _ in range(RUNS + 1)]
    return statistics.median(runs[1:]) * 1000


def main() -> None:
    files = {f"{count}-criteria.md": markdown(count) for count in (20, 200, 2000)}
    files |= {"2000-criteria.csv": table(2000), "chinese.md": "## 代码质量（5分）"}
    with tempfile.TemporaryDirectory() as folder:
        print(f"{'track2-ide-upgrade':<20}{milliseconds('track2-ide-upgrade', folder):>6.0f} ms")
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
            print(f"{name:<20}{milliseconds(f'{folder}/{name}', folder):>6.0f} ms")


if __name__ == "__main__":
    main()
