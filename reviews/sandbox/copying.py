"""Put a snapshot's files into a sandbox."""

import subprocess
import tarfile
import time
from collections.abc import Iterator
from contextlib import suppress

from entries.snapshot import File, Snapshot
from reviews.sandbox.box import SETUP_SECONDS, Sandbox
from reviews.sandbox.limits import SandboxFailure
from values.messages import say

END_OF_ARCHIVE = bytes(2 * tarfile.BLOCKSIZE)


def copy_in(snapshot: Snapshot, sandbox: Sandbox) -> None:
    """Unpacked from inside, so that no path or link in the snapshot can lead to a file of this machine."""
    unpacking = sandbox.start(sandbox.for_entry(["tar", "-xf", "-"], {}), stdin=subprocess.PIPE)
    assert unpacking.process.stdin is not None
    with suppress(BrokenPipeError), unpacking.process.stdin as pipe:
        for file in snapshot.files.values():
            if not file.is_elsewhere and ".git" not in file.path.lower().split("/"):
                pipe.writelines(_tar_member(file, snapshot.chunks(file)))
        pipe.write(END_OF_ARCHIVE)
    exit_code = unpacking.wait(SETUP_SECONDS)
    sandbox.stop()
    if exit_code != 0:
        error = sandbox.exceeded or unpacking.output.strip().partition("\n")[0]
        raise SandboxFailure(say("The entry could not be copied into the sandbox: %(error)s", error=error))


def _tar_member(file: File, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A header, then the content piece by piece, so that a huge file is never held whole."""
    first = next(chunks, b"")
    member = tarfile.TarInfo(file.path)
    member.mtime = int(time.time()) - 1
    if file.kind == "symlink":
        member.type = tarfile.SYMTYPE
        member.linkname = first.decode("utf-8", "surrogateescape")
        yield member.tobuf(tarfile.GNU_FORMAT, "utf-8")
        return
    # Archives and Windows lose the executable bit, and no entry should fail for that.
    member.mode = 0o755 if file.kind == "executable" or first.startswith(b"#!") else 0o644
    member.size = file.size
    yield member.tobuf(tarfile.GNU_FORMAT, "utf-8")
    yield first
    yield from chunks
    yield bytes(-file.size % tarfile.BLOCKSIZE)
