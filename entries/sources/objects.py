"""Read a repository's objects through one long-lived git process."""

import subprocess
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from entries.snapshot import CHUNK_BYTES, File
from entries.sources.bare import BareRepository, GitFailed

# Few enough that the requests always fit in the pipe, and small enough that a wrong guess is cheap.
_FILES_AHEAD = 32
_LARGEST_AHEAD = 128 * 1024


class Objects:
    def __init__(self, repository: BareRepository, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        self.repository = repository
        self._requests, self._replies = process.stdin, process.stdout
        self._lock = threading.Lock()
        self._asked: deque[str] = deque()  # requests whose replies are still to be read
        self._order: list[File] = []
        self._positions: dict[str, int] = {}
        self._last_read = self._last_asked = -1

    def expect(self, files: Iterable[File]) -> None:
        """While files are read in this order, git unpacks the next ones as the caller works."""
        self._order = list(files)
        self._positions = {file.path: position for position, file in enumerate(self._order)}

    def commit(self, name: str) -> str | None:
        """The id of the commit that `name` means, if it is here and unambiguous."""
        with self._lock:
            found = self._get(f"{name}^{{commit}}")
        return found[0] if found else None

    def read(self, file: File) -> bytes:
        if file.is_elsewhere:
            return b""
        with self._lock:
            found = self._get(file.blob)
            self._ask_ahead(self._positions[file.path])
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

    def _get(self, name: str) -> tuple[str, bytes] | None:
        if name not in self._asked:
            self._ask([name])
        while self._asked.popleft() != name:
            self._reply()
        return self._reply()

    def _ask_ahead(self, position: int) -> None:
        in_order = 0 < position - self._last_read <= _FILES_AHEAD
        self._last_read = position
        if not in_order or not self._asked:
            self._last_asked = position
        if in_order and len(self._asked) < _FILES_AHEAD // 2:
            coming = self._order[self._last_asked + 1 : self._last_asked + 1 + _FILES_AHEAD]
            small = list(takewhile(lambda file: file.size <= _LARGEST_AHEAD, coming))
            self._last_asked += len(small)
            self._ask([file.blob for file in small])

    def _ask(self, names: list[str]) -> None:
        self._asked += names
        self._requests.write("".join(f"{name}\n" for name in names).encode())
        self._requests.flush()

    def _reply(self) -> tuple[str, bytes] | None:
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
