"""One folder of an entry, and the commands that its files suggest."""

import re
from functools import cached_property
from typing import NamedTuple

from entries.snapshot import Snapshot
from values.text import decode

LARGEST_READ = 1024 * 1024
MOST_READMES = 5
NOT_ITS_OWN = {"node_modules", "site-packages", "vendor", "venv", "env", "__pycache__"}


class Command(NamedTuple):
    line: str
    guessed: bool = False  # neither a manifest nor the README gives it, so its failure proves nothing


class Detected(NamedTuple):
    install: Command | None = None
    build: Command | None = None
    test: Command | None = None
    start: Command | None = None
    serves: bool = False  # it should open a port
    may_start: bool = False  # it may be a program, though no way to start it was found


class Project:
    def __init__(self, snapshot: Snapshot, folder: str = "") -> None:
        self.snapshot = snapshot
        self.folder = folder
        self._prefix = f"{folder}/" if folder else ""

    @cached_property
    def paths(self) -> list[str]:
        inside = [path for path in self.snapshot.files if path.startswith(self._prefix)]
        relative = [path.removeprefix(self._prefix) for path in inside]
        return [path for path in relative if NOT_ITS_OWN.isdisjoint(path.split("/")[:-1])]

    def has(self, *paths: str) -> bool:
        return any(self._prefix + path in self.snapshot.files for path in paths)

    def text(self, path: str) -> str:
        file = self.snapshot.files.get(self._prefix + path)
        if file is None or file.kind not in ("file", "executable") or file.size > LARGEST_READ:
            return ""
        return decode(self.snapshot.read(file)).replace("\r\n", "\n")

    @cached_property
    def readme(self) -> str:
        names = [path for path in self.paths if "/" not in path and path.lower().startswith("readme")]
        return "\n".join(self.text(name) for name in names[:MOST_READMES])

    def guess(self, line: str) -> Command:
        """A guess, unless the README gives this very command, with no further arguments."""
        words = ["python3?" if word == "python3" else re.escape(word) for word in line.split()]
        given = re.search(r"(?<![\w/-])" + " +".join(words) + r" *(?:$|`|#)", self.readme, re.MULTILINE)
        return Command(line, guessed=given is None)
