"""Put a snapshot's files into a sandbox."""

import io
import subprocess
import tarfile
import time
from contextlib import suppress

from entries.snapshot import File, Snapshot
from reviews.sandbox.box import SETUP_SECONDS, Sandbox
from reviews.sandbox.limits import SandboxFailure
from values.messages import say


def copy_in(snapshot: Snapshot, sandbox: Sandbox) -> None:
    """Unpacked from inside, so that no path or link in the snapshot can lead to a file of this machine."""
    unpacking = sandbox.start(sandbox.for_entry(["tar", "-xf", "-"], {}), stdin=subprocess.PIPE)
    assert unpacking.process.stdin is not None
    with (
        suppress(BrokenPipeError),
        unpacking.process.stdin as pipe,
        tarfile.open(fileobj=pipe, mode="w|", format=tarfile.GNU_FORMAT, encoding="utf-8") as archive,
    ):
        for file in snapshot.files.values():
            if not file.is_elsewhere and ".git" not in file.path.lower().split("/"):
                _add(archive, file, snapshot.read(file))
    exit_code = unpacking.wait(SETUP_SECONDS)
    sandbox.stop()
    if exit_code != 0:
        error = sandbox.exceeded or unpacking.output.strip().partition("\n")[0]
        raise SandboxFailure(say("The entry could not be copied into the sandbox: %(error)s", error=error))


def _add(archive: tarfile.TarFile, file: File, content: bytes) -> None:
    member = tarfile.TarInfo(file.path)
    member.mtime = int(time.time()) - 1
    if file.kind == "symlink":
        member.type = tarfile.SYMTYPE
        member.linkname = content.decode("utf-8", "surrogateescape")
        archive.addfile(member)
        return
    # Archives and Windows lose the executable bit, and no entry should fail for that.
    member.mode = 0o755 if file.kind == "executable" or content.startswith(b"#!") else 0o644
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))
