import os
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from entries.snapshot import File, Snapshot
from reviews.sandbox.box import Sandbox
from reviews.sandbox.copying import copy_in
from reviews.sandbox.limits import Limits, SandboxFailure
from reviews.sandbox.probe import proxy_problem, sandbox_problem
from reviews.sandbox.toolchains import find_toolchains
from tests.support.running import host_server
from tests.support.snapshots import snapshot_of

PROJECT = Path(__file__).parents[3]


def sandbox_with(toolchains=(), **limits):
    return Sandbox(find_toolchains(toolchains), Limits(**limits))


def shell(sandbox, script):
    program = sandbox.start(sandbox.for_entry(["bash", "-c", script], {}))
    assert program.wait(60) is not None
    sandbox.stop()
    return program.output.strip()


def processes_marked(mark):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark.encode() in (folder / "cmdline").read_bytes():
                found.append(folder)
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def test_the_sandbox_and_the_proxy_work_here():
    assert (sandbox_problem(), proxy_problem()) == (None, None)


def test_an_entry_sees_no_planted_file_or_variable(tmp_path, monkeypatch):
    planted = tmp_path / "planted"
    planted.write_text("planted-file")
    monkeypatch.setenv("PLANTED", "planted-variable")
    with sandbox_with() as sandbox:
        seen = shell(sandbox, f"cat {planted} /proc/*/root{planted} /proc/*/environ; env; ls {PROJECT}")
    assert "planted-file" not in seen
    assert "planted-variable" not in seen
    assert "HOME=/home/entry" in seen
    assert f"cannot access '{PROJECT}'" in seen


@pytest.fixture
def tools():
    """Not under /tmp, for which the sandbox has a folder of its own."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Path(folder)


def test_an_added_toolchain_is_read_only_and_our_data_inside_it_is_masked(tools, monkeypatch):
    (tools / "bin").mkdir()
    (tools / "data").mkdir()
    (tools / "data/key").write_text("planted-key")
    (tools / "bin/greet").write_text("#!/bin/sh\necho hello")
    for path in (tools, tools / "bin", tools / "bin/greet", tools / "data", tools / "data/key"):
        path.chmod(0o777)
    monkeypatch.setenv("PROOFMARK_HOME", str(tools / "data"))
    with sandbox_with([tools]) as sandbox:
        seen = shell(sandbox, f"greet; cat {tools}/data/key; touch {tools}/new")
    assert seen.startswith("hello")
    assert "planted-key" not in seen
    assert "Read-only file system" in seen


def test_a_home_folder_is_never_taken_for_a_toolchain(tmp_path, monkeypatch):
    for prefix in (tmp_path, tmp_path / ".local"):
        (prefix / "bin").mkdir(parents=True)
        (prefix / "bin/node").touch(0o755)
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("PATH", str(prefix / "bin"))
        assert str(tmp_path) not in " ".join(find_toolchains([tmp_path]).mounts)


def test_an_entry_cannot_reach_a_server_on_this_machines_loopback():
    with host_server() as server, sandbox_with() as sandbox:
        seen = shell(sandbox, f"echo > /dev/tcp/127.0.0.1/{server.server_port}")
    assert "Connection refused" in seen
    assert server.visits == []


def test_an_entry_is_not_root_and_cannot_make_a_namespace_in_which_it_is():
    mark = f"mark-{uuid.uuid4()}"
    with sandbox_with() as sandbox:
        assert "unshare failed" in shell(sandbox, "unshare --user true")
        program = sandbox.start(sandbox.for_entry(["bash", "-c", "echo up; sleep 60; true", mark], {}))
        assert eventually(lambda: program.printed)
        assert 0 not in {
            folder.stat().st_uid for folder in processes_marked(f"true\0{mark}") if is_bash(folder)
        }
        assert any(map(is_bash, processes_marked(mark)))


def is_bash(folder):
    return (folder / "comm").read_text() == "bash\n"


def test_forks_stop_at_the_limit():
    forks = """python3 -c '
import os, time
for count in range(60):
    try:
        if os.fork() == 0:
            time.sleep(60)
            os._exit(0)
    except OSError:
        break
print(count)'"""
    with sandbox_with(processes=20) as sandbox:
        assert 5 < int(shell(sandbox, forks)) < 20
        assert shell(sandbox, "echo still here") == "still here"


@pytest.mark.parametrize("folder", ["/entry", "/tmp", "/dev/shm", "/home/entry"])
def test_every_writable_folder_shares_the_disk_limit(folder):
    with sandbox_with(disk_mb=4) as sandbox:
        shell(sandbox, f"cd {folder}; for name in a b c; do head -c 3M /dev/zero > $name; done; sleep 50")
        assert "4 MB of disk" in str(sandbox.exceeded)


def test_nothing_else_is_writable():
    with sandbox_with() as sandbox:
        assert shell(sandbox, "touch /a /dev/a /etc/a /usr/a /home/a").count("Read-only") == 5


def test_memory_is_counted_across_processes():
    hog = "python3 -c 'import time; held = b\"x\" * 30_000_000; time.sleep(50)'"
    with sandbox_with(memory_mb=64) as sandbox:
        shell(sandbox, f"{hog} & {hog} & {hog} & wait")
        assert "64 MB of memory" in str(sandbox.exceeded)


def test_a_flood_of_output_is_stopped_and_only_its_ends_are_kept():
    with sandbox_with(output_mb=1) as sandbox:
        seen = shell(sandbox, "echo first; yes | head -c 3M; echo last; sleep 50")
        assert "1 MB of output" in str(sandbox.exceeded)
    assert seen.startswith("first")
    assert len(seen) < 300_000


def test_nothing_outlives_the_sandbox():
    mark = f"mark-{uuid.uuid4()}"
    with sandbox_with() as sandbox:
        script = f"setsid nohup bash -c 'trap \"\" TERM HUP; sleep 60; true' {mark} >/dev/null 2>&1 &"
        assert sandbox.start(sandbox.for_entry(["bash", "-c", script], {})).wait(60) == 0
        assert processes_marked(mark)
    assert processes_marked(mark) == []


WORKER = """
import sys
from tests.support.running import run
from standards.journeys import Journey
from standards.rubric import Rubric

def wait_to_be_killed(question):
    print("running", flush=True)
    sys.stdin.read()

rubric = Rubric(dimensions=(), journeys=(Journey(id="J", expect=("anything",)),))
run({"index.html": "<h1>Hi</h1>"}, rubric, wait_to_be_killed, start="python3 -m http.server", port=8000)
"""


def descendants(pid):
    parents = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[int(folder.name)] = int((folder / "stat").read_text().rpartition(")")[2].split()[1])
    found = [pid]
    for process in found:
        found += [child for child, parent in parents.items() if parent == process]
    return found[1:]


def is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_killed_worker_that_is_not_root_leaves_no_process_or_file(tmp_path):
    as_a_user = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
    with subprocess.Popen(
        [*as_a_user, sys.executable, "-c", WORKER],
        cwd=PROJECT,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as worker:
        assert worker.stdout.readline() == b"running\n"
        started = descendants(worker.pid)
        worker.send_signal(signal.SIGKILL)
    assert len(started) > 8
    assert eventually(lambda: not any(map(is_alive, started)))
    assert list(tmp_path.iterdir()) == []


def test_the_copy_has_no_git_folder_and_its_links_lead_nowhere_outside(tmp_path):
    planted = tmp_path / "planted"
    planted.write_text("planted-file")
    plain = snapshot_of({".git/config": "x", "源码/run.sh": "#!/bin/sh\necho ran", "link": str(planted)})
    files = {**plain.files, "link": File("link", 1, "0", "symlink")}
    with sandbox_with() as sandbox:
        copy_in(Snapshot("0", files, plain.read), sandbox)
        seen = shell(sandbox, "ls -A; 源码/run.sh; cat link")
    assert seen.split("\n") == ["link", "源码", "ran", "cat: link: No such file or directory"]


def test_a_large_file_is_copied_piece_by_piece():
    pieces = [b"#!/bin/sh\n", bytes(2_000_001), b"end"]
    files = {"big": File("big", sum(map(len, pieces)), "0"), "small": File("small", 2, "1")}
    snapshot = Snapshot("0", files, lambda file: {"small": b"hi"}[file.path], stream=lambda _: iter(pieces))
    with sandbox_with() as sandbox:
        copy_in(snapshot, sandbox)
        seen = shell(sandbox, "stat -c '%s %a' big; tail -c 3 big; cat small")
    assert seen.split() == ["2000014", "755", "endhi"]


def test_an_entry_larger_than_the_disk_is_refused():
    with sandbox_with(disk_mb=1) as sandbox, pytest.raises(SandboxFailure, match="copied"):
        copy_in(snapshot_of({"big": bytes(3_000_000)}), sandbox)
