"""The text of a snapshot. Facts, search, the model and the source viewer all read through this."""

from functools import cached_property
from typing import Literal

from entries.snapshot import Diff, Snapshot
from reviews.findings import Unread
from values.messages import say
from values.text import decode

# `instructions` is Markdown that is itself the implementation: SKILL.md, *.mdc, AGENTS.md, CLAUDE.md.
Role = Literal["source", "test", "instructions", "config", "document", "data", "vendored", "generated"]


class Corpus:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._texts: dict[str, str | None] = {}

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """The entry's own readable files: not vendored, generated, binary, oversized or secret."""
        return tuple(path for path in self.snapshot.files if self.text(path) is not None)

    @cached_property
    def not_read(self) -> tuple[Unread, ...]:
        unread = [path for path in self.snapshot.files if self.text(path) is None]
        return tuple(Unread(path=path, reason=say("Not text")) for path in unread)

    @property
    def diff(self) -> Diff | None:
        """The diff, with secrets hidden."""
        return self.snapshot.diff

    def text(self, path: str) -> str | None:
        """The file with "\\n" line ends and secrets hidden; None if it is absent or cannot be read."""
        if path not in self._texts:
            file = self.snapshot.files.get(path)
            data = self.snapshot.read(file) if file and file.kind in ("file", "executable") else b"\0"
            self._texts[path] = None if b"\0" in data else decode(data).replace("\r\n", "\n")
        return self._texts[path]

    def lines(self, path: str) -> list[str]:
        """Line n is `lines(path)[n - 1]`."""
        return (self.text(path) or "").removesuffix("\n").split("\n")

    def role(self, path: str) -> Role:
        name = path.rpartition("/")[2].lower()
        if name in ("skill.md", "agents.md", "claude.md") or name.endswith(".mdc"):
            return "instructions"
        if name.endswith((".md", ".rst", ".txt")):
            return "document"
        return "config" if name.endswith((".json", ".toml", ".yaml", ".yml")) else "source"

    def language(self, path: str) -> str | None:
        """The programming language of a source or test file."""
        return {"py": "Python", "js": "JavaScript", "ts": "TypeScript"}.get(path.rpartition(".")[2])
