"""One running program, and a bounded record of what it prints."""

import os
import subprocess
import threading
import time
from collections.abc import Sequence

from values.text import decode

KEPT_BYTES = 128 * 1024  # of the start, and again of the end


class Program:
    def __init__(self, arguments: Sequence[str], stdin: int = subprocess.DEVNULL) -> None:
        reading, writing = os.pipe()
        os.fchmod(writing, 0o622)  # a program that runs as another user may still open /dev/stdout
        try:
            self.process = subprocess.Popen(
                arguments, stdin=stdin, stdout=writing, stderr=writing, env={}, start_new_session=True
            )
        except OSError:
            os.close(reading)
            raise
        finally:
            os.close(writing)
        self.began = time.monotonic()
        self.printed = 0
        self._start = b""
        self._end = b""
        self._reader = threading.Thread(target=self._read, args=(reading,), daemon=True)
        self._reader.start()

    def _read(self, pipe: int) -> None:
        while chunk := os.read(pipe, 65536):
            room = KEPT_BYTES - len(self._start)
            self._start += chunk[:room]
            self._end = (self._end + chunk[room:])[-KEPT_BYTES:]
            self.printed += len(chunk)
        os.close(pipe)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    @property
    def output(self) -> str:
        if self.printed <= 2 * KEPT_BYTES:
            return decode(self._start + self._end)
        # Whole lines only, so that no secret is cut in two and thereby goes unrecognised.
        return decode(self._start.rpartition(b"\n")[0] + b"\n...\n" + self._end.partition(b"\n")[2])

    def wait(self, seconds: float) -> int | None:
        """The exit code, or None if it is still running."""
        try:
            return self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def drain(self, seconds: float = 5) -> None:
        """Wait for the rest of the output of a program that has ended."""
        self._reader.join(seconds)
