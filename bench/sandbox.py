"""What the sandbox and the browser add to a trivial app's own time.

    python -m bench.sandbox [ROUNDS]

The app is one page with a form and a link, so that the survey and all four probes have work to do.
"""

import hashlib
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from entries.snapshot import Commands, File, Snapshot
from reviews.running.options import RunOptions
from reviews.running.stage import run_entry
from standards.rubric import Rubric

PAGES = {
    "index.html": b"""<!doctype html><title>Notes</title><h1>Notes</h1><a href="about.html">About</a>
<form onsubmit="list.append(note.value, ' '); reset(); return false">
<input id="note" aria-label="Note"></form>
<p id="list" style="overflow-wrap: anywhere"></p>""",
    "about.html": b"<!doctype html><title>About</title><h1>About</h1>",
}
MANY_FILES = {f"assets/{number // 100}/{number}.txt": b"%4096d" % number for number in range(20_000)}


def snapshot_of(contents: dict[str, bytes]) -> Snapshot:
    files = {path: File(path, len(body), hashlib.sha1(body).hexdigest()) for path, body in contents.items()}
    return Snapshot("0" * 40, dict(sorted(files.items())), lambda file: contents[file.path])


def own_seconds() -> float:
    """From starting the app, with no sandbox, until its port answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        for name, body in PAGES.items():
            Path(folder, name).write_bytes(body)
        began = time.perf_counter()
        command = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            while not answers(port):
                time.sleep(0.005)
            server.kill()
            return time.perf_counter() - began


def answers(port: int) -> bool:
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


def stage_seconds(snapshot: Snapshot, options: RunOptions, screenshots: int) -> float:
    began = time.perf_counter()
    run, images = run_entry(snapshot, Rubric(dimensions=()), Commands(), None, options)
    if run.facts["run.start_ok"].value is not True or len(images) != screenshots:
        raise SystemExit(f"The run did not do its work: {run.facts}")
    return time.perf_counter() - began


def main(rounds: int) -> None:
    own = statistics.median(own_seconds() for _ in range(rounds))
    print(f"{'the app alone':32} {own:5.2f} s")
    no_browser = RunOptions(chromium="none")
    for label, contents, options, screenshots in (
        ("sandbox", PAGES, no_browser, 0),
        ("sandbox, 20,000 files of 4 kB", PAGES | MANY_FILES, no_browser, 0),
        ("sandbox and browser", PAGES, RunOptions(), 2),
    ):
        snapshot = snapshot_of(contents)
        added = [stage_seconds(snapshot, options, screenshots) - own for _ in range(rounds)]
        print(f"{label:32} {statistics.median(added):+5.2f} s median, {max(added):+5.2f} s at worst")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
