"""Read a repository's objects through one long-lived git process."""

import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from entries.snapshot import CHUNK_BYTES, File
from entries.sources.bare import BareRepository, GitFailed


class Objects:
    def __init__(self, repository: BareRepository, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        self.repository = repository
        self._requests, self._replies = process.stdin, process.stdout
        self._lock = threading.Lock()

    def commit(self, name: str) -> str | None:
        """The id of the commit that `name` means, if it is here and unambiguous."""
        found = self._ask(f"{name}^{{commit}}")
        return found[0] if found else None

    def read(self, file: File) -> bytes:
        if file.kind == "submodule":
            return b""
        found = self._ask(file.blob)
        if not found or len(found[1]) != file.size:
            raise GitFailed(f"cannot read blob {file.blob}")
        return found[1]

    def stream(self, file: File) -> Iterator[bytes]:
        size = 0
        with self.repository.process("cat-file", "blob", file.blob) as process:
            assert process.stdout
            while chunk := process.stdout.read(CHUNK_BYTES):
                size += len(chunk)
                yield chunk
        if size != file.size:
            raise GitFailed(f"cannot read blob {file.blob}")

    def _ask(self, name: str) -> tuple[str, bytes] | None:
        with self._lock:
            self._requests.write(f"{name}\n".encode())
            self._requests.flush()
            header = self._replies.readline().split()
            if not header:
                raise GitFailed("git cat-file stopped")
            if not header[-1].isdigit():
                return None
            content = self._replies.read(int(header[-1]))
            self._replies.read(1)
        return header[0].decode(), content


@contextmanager
def open_objects(repository: BareRepository) -> Iterator[Objects]:
    with repository.process("cat-file", "--batch") as process:
        yield Objects(repository, process)
