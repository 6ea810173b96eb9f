"""The processes of one sandbox, read from its own /proc, where no other process appears."""

import os
import re
import signal
from contextlib import suppress
from pathlib import Path

RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB", re.MULTILINE)
PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+) kB", re.MULTILINE)
LISTENING = "0A"


class Processes:
    def __init__(self, proc: Path) -> None:
        self.proc = proc

    def _folders(self) -> list[Path]:
        """All but the first process, which holds the sandbox open."""
        return [folder for folder in _listing(self.proc) if folder.name.isdigit() and folder.name != "1"]

    def _states(self) -> list[list[bytes]]:
        """The fields of each `stat` that follow the program's name, which may hold anything."""
        fields = [_read(folder / "stat").rpartition(b")")[2].split() for folder in self._folders()]
        return [found for found in fields if found]

    def any_alive(self) -> bool:
        return any(fields[0] != b"Z" for fields in self._states())

    def cpu_seconds(self) -> float:
        """Including that of children which have ended."""
        ticks = sum(int(field) for fields in self._states() for field in fields[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def use_more_than(self, limit: int) -> bool:
        """Resident sizes are cheap to read but count shared pages twice, so they only raise the question."""
        resident = {folder: _bytes(folder, "status", RESIDENT) for folder in self._folders()}
        if sum(resident.values()) <= limit:
            return False
        shares = [_bytes(folder, "smaps_rollup", PROPORTIONAL) or size for folder, size in resident.items()]
        return sum(shares) > limit

    def listening_ports(self) -> list[int]:
        tables = [_read(self.proc / "1/net" / name).decode() for name in ("tcp", "tcp6")]
        rows = [line.split() for table in tables for line in table.splitlines()[1:]]
        return sorted({int(row[1].rpartition(":")[2], 16) for row in rows if row[3] == LISTENING})

    def kill(self) -> None:
        """Each program has a process namespace of its own, so its forks die with the first of them."""
        for folder in self._folders():
            with suppress(OSError):
                # Signalling through the folder cannot hit a later process that has the same number.
                handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                try:
                    signal.pidfd_send_signal(handle, signal.SIGKILL)
                finally:
                    os.close(handle)


def _bytes(process: Path, file: str, pattern: re.Pattern[bytes]) -> int:
    """Threads share their memory, but one that has ended no longer reports it."""
    for thread in _listing(process / "task"):
        if sizes := pattern.findall(_read(thread / file)):
            return 1024 * sum(map(int, sizes))
    return 0


def _listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
