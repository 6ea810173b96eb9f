"""A temporary bare repository of our own: the only place where git ever runs."""

import os
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from git.cmd import Git

from entries.sources.errors import TooLarge, Unreachable
from entries.sources.limits import MEGABYTE, Limits
from values.messages import say

_SETTINGS = """
[core]
    bigFileThreshold = 1m
    packedGitWindowSize = 16m
    packedGitLimit = 64m
    deltaBaseCacheLimit = 32m
    fsync = none
[fetch]
    unpackLimit = 1
[pack]
    threads = 2
[safe]
    directory = *
"""

# The kernel enforces disk and memory, so they hold even if this process dies. Git keeps a download
# as one pack file (unpackLimit above), which makes the limit on a file's size a limit on the download.
_CONFINE = 'ulimit -c 0; ulimit -f "$1"; ulimit -d "$2" 2>/dev/null; shift 2; exec env "$@"'
_WORKING_MEMORY = 512 * MEGABYTE
_BLOCK = 512  # the unit of ulimit -f

# Git inherits nothing else: neither the server's secrets nor GIT_* variables that would redirect it.
_INHERITED = {
    *("PATH", "LC_ALL", "LD_LIBRARY_PATH", "GIT_EXEC_PATH"),
    *("GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "SSL_CERT_FILE", "SSL_CERT_DIR"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
}
_COMPLAINT_BYTES = 4096
_LONGEST_OUTPUT = 32 * MEGABYTE


class GitFailed(Exception):
    """Git exited with an error. The argument is the end of what it printed."""


class BareRepository:
    def __init__(self, folder: Path, limits: Limits, seconds: float) -> None:
        self.folder = folder
        self.limits = limits
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def run(self, *arguments: str, environment: Mapping[str, str] | None = None) -> str:
        output = bytearray()
        with closing(self.stream(*arguments, environment=environment)) as chunks:
            for chunk in chunks:
                output += chunk
                if len(output) > _LONGEST_OUTPUT:
                    raise TooLarge(say("The repository has too many branches, tags or commits. Use a zip."))
        return output.decode(errors="replace")

    def stream(
        self, *arguments: str, environment: Mapping[str, str] | None = None
    ) -> Generator[bytes, None, None]:
        """Git's output, as it comes. Closing the generator stops git."""
        with self.process(*arguments, environment=environment) as process:
            complaint = yield from self._read_until_deadline(process)
            if process.wait() == 0:
                return
        if not self._blocks_left() or "out of memory" in complaint.lower():
            raise self.limits.too_many_bytes()
        raise GitFailed(complaint)

    @contextmanager
    def process(
        self, *arguments: str, environment: Mapping[str, str] | None = None
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """A running git, with no deadline. It and all its children are gone when the block ends."""
        variables = self._variables() | dict(environment or {})
        unwanted = [name for name in os.environ if name.upper() not in _INHERITED and name not in variables]
        memory_kb = (2 * self.limits.repository_bytes + _WORKING_MEMORY) // 1024
        command = ["sh", "-c", _CONFINE, "sh", str(self._blocks_left()), str(memory_kb)]
        command += [*(f"-u{name}" for name in unwanted), "git", *arguments]
        options: dict[str, Any] = {"istream": subprocess.PIPE, "env": variables, "process_group": 0}
        # GitPython stops the process when this handle is collected, so it must stay in a variable.
        handle = Git(self.folder).execute(command, as_process=True, **options)
        process = cast("subprocess.Popen[bytes]", handle.proc)
        with process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)

    def shallow_commits(self) -> set[str]:
        """The commits whose parents are not here."""
        shallow = self.folder / "shallow"
        return set(shallow.read_text().split()) if shallow.exists() else set()

    def _variables(self) -> dict[str, str]:
        return {
            "HOME": str(self.folder),  # hides the account's .netrc and .gitconfig
            "GIT_DIR": str(self.folder),
            "GIT_ALLOW_PROTOCOL": "none",
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_NO_LAZY_FETCH": "1",
            "GIT_NO_REPLACE_OBJECTS": "1",
            "GIT_TERMINAL_PROMPT": "0",
        }

    def _blocks_left(self) -> int:
        downloaded = sum(file.stat().st_size for file in self.folder.glob("objects/pack/*"))
        return max(self.limits.repository_bytes - downloaded, 0) // _BLOCK

    def _read_until_deadline(self, process: "subprocess.Popen[bytes]") -> Generator[bytes, None, str]:
        assert process.stdout
        assert process.stderr
        complaint = b""
        with selectors.DefaultSelector() as pipes:
            pipes.register(process.stdout, selectors.EVENT_READ)
            pipes.register(process.stderr, selectors.EVENT_READ)
            while pipes.get_map():
                for pipe, _ in pipes.select(self._time_left()):
                    chunk = os.read(pipe.fd, 65536)
                    if not chunk:
                        pipes.unregister(pipe.fileobj)
                    elif pipe.fileobj is process.stdout:
                        yield chunk
                    else:
                        complaint = (complaint + chunk)[-_COMPLAINT_BYTES:]
        return complaint.decode(errors="replace")

    def _time_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise Unreachable(
                say(
                    "Reading the repository took longer than the limit of %(seconds)s seconds. "
                    "Try again later, or use a zip.",
                    seconds=f"{self._seconds:g}",
                )
            )
        return left


@contextmanager
def bare_repository(
    limits: Limits, seconds: float, sha256: bool = False, reftable: bool = False
) -> Iterator[BareRepository]:
    """An empty repository, whose commands share `seconds`. Writing it by hand saves running `git init`."""
    config = "[core]\nbare = true\nrepositoryFormatVersion = 1\n[extensions]\n"
    config += "objectFormat = sha256\n" if sha256 else ""
    config += "refStorage = reftable\n" if reftable else ""
    with tempfile.TemporaryDirectory(prefix="proofmark-git-") as name:
        folder = Path(name)
        for part in ("objects/info", "refs", "info"):
            (folder / part).mkdir(parents=True)
        (folder / "HEAD").write_text("ref: refs/heads/main\n")
        (folder / "config").write_text(config)
        (folder / ".gitconfig").write_text(_SETTINGS)
        # This outranks an entry's .gitattributes, which could pass its source off as binary.
        (folder / "info/attributes").write_text("* !diff\n")
        yield BareRepository(folder, limits, seconds)
