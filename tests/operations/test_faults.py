import json
import subprocess
import sys

FAULTS = ("kill-judge", "wipe-broker", "restart-database", "hang", "429", "500")


def test_reviews_on_three_machines_come_through_faults_once_and_unchanged():
    """PostgreSQL, Redis and S3. The machines share no folder, and start together on an empty database."""
    command = [
        sys.executable,
        "-m",
        "bench.faults",
        "--on=spread",
        "--reviews=6",
        "--files=12",
        "--seconds=0.5",
    ]
    done = subprocess.run([*command, *(f"--fault={name}" for name in FAULTS)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    figures = json.loads(done.stdout)
    assert figures["reviews"] == figures["finished once"] == figures["as when undisturbed"] == 6
    assert figures["different totals"] > 1
    assert figures["calls answered again"] <= 2 * 16  # those under way at the kill, or just answered
    assert figures["complaints"] == []
