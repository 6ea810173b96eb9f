import json
import os
import subprocess
import sys

import pytest

from tests.support.model_judge import prompt_of, task_of, well_behaved
from tests.support.model_server import ModelServer, Raw

STANDARD = "## Alpha (6 pts)\n1. Caches (4 pts)\n2. Retries (2 pts)\n\n## Beta (4 pts)\n1. Exports (4 pts)\n"
AWARDS = {
    "one": {"Caches": 4, "Retries": 2, "Exports": 4},
    "two": {"Caches": 3, "Retries": 0, "Exports": None},
    "three": {"Caches": 0, "Retries": 2, "Exports": 1},
}
SCORES = "entry,Caches,Retries,Exports\none,4,2,4\ntwo,0,0,3\nthree,1,2,1\ngone,1,1,1\n"


def by_the_table(body):
    if task_of(body).startswith("gather"):
        return well_behaved(body)
    entry = next(name for name in AWARDS if f"entry_{name}" in prompt_of(body))
    return well_behaved(body) | {"award": AWARDS[entry][task_of(body).splitlines()[1].split()[0]]}


@pytest.fixture
def calibrate(tmp_path):
    for name in AWARDS:
        (tmp_path / name).mkdir()
        (tmp_path / name / "app.py").write_text(f"entry_{name} = start_the_application()\n")
    (tmp_path / "standard.md").write_text(STANDARD)

    def calibrate(scores, *options, respond=by_the_table):
        (tmp_path / "scores.csv").write_text(scores)
        command = [sys.executable, "-m", "proofmark", "calibrate", tmp_path / "scores.csv", "--no-run"]
        with ModelServer(respond) as model:
            return subprocess.run(
                [*command, "--standard", tmp_path / "standard.md", *options],
                env=os.environ | model.env | {"PROOFMARK_HOME": str(tmp_path / "home"), "COLUMNS": "120"},
                capture_output=True,
                text=True,
            )

    return calibrate


def test_agreement_is_reported_by_dimension_with_open_points_apart(calibrate):
    result = json.loads(calibrate(SCORES, "--json").stdout)
    overall, (alpha, beta) = result["overall"], result["dimensions"]
    assert (overall["settled"], overall["open"], overall["agreement"]) == (8, 1, 6 / 8)
    assert overall["macro_f1"] == pytest.approx((8 / 9 + 6 / 7) / 2)
    assert (overall["ranked_entries"], overall["rank_correlation"]) == (2, pytest.approx(1))
    assert (alpha["bias"], alpha["rank_correlation"]) == (pytest.approx(2 / 4 / 6), pytest.approx(0.5))
    assert (beta["settled"], beta["open"], beta["agreement"]) == (2, 1, 1)
    worst = [
        (pair["entry"], pair["criterion"], pair["people"], pair["review"]["low"]) for pair in result["worst"]
    ]
    assert worst == [("two", "Caches", 0, 3), ("three", "Caches", 1, 0)]
    assert (result["entries"], [failure["entry"] for failure in result["not_reviewed"]]) == (3, ["gone"])


def test_totals_alone_can_be_compared_in_a_terminal(calibrate):
    printed = calibrate("entry,total\none,10\nthree,7\n").stdout
    assert ["All", "2", "0", "50%", "0.33", "-20%", "1.00"] in [line.split() for line in printed.splitlines()]
    assert "three, Total: people gave 7 of 10, and the review 3." in printed


def test_a_bad_key_gives_one_line_and_no_figures(calibrate):
    finished = calibrate(SCORES, respond=lambda body: Raw(401))
    assert (finished.returncode, finished.stdout) == (2, "")
    assert (
        finished.stderr == "proofmark: The model's provider refused the key. Check PROOFMARK_LLM_API_KEY.\n"
    )
