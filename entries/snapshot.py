"""A snapshot: the files of one commit, frozen, whatever they came from."""

import stat
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from values.frozen import Frozen
from values.messages import Text

CHUNK_BYTES = 1024 * 1024

# "absent" is listed by the commit but left out of a partial clone.
Kind = Literal["file", "executable", "symlink", "submodule", "absent"]


def kind_of(mode: int) -> Kind:
    if stat.S_ISLNK(mode):
        return "symlink"
    return "executable" if mode & stat.S_IXUSR else "file"


class File(NamedTuple):
    path: str  # relative, with forward slashes, and always valid Unicode
    size: int
    blob: str  # git's id of the content: equal files have equal ids
    kind: Kind = "file"

    @property
    def is_elsewhere(self) -> bool:
        """Whether the snapshot names it, but does not hold it."""
        return self.kind in ("submodule", "absent")


class Change(Frozen):
    path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    old_path: str = ""
    patch: str = ""  # the hunks, from the first @@; empty for a binary or oversized file


class Diff(Frozen):
    base: str  # the merge base's commit
    branch: str
    changes: tuple[Change, ...]


class Commands(Frozen):
    """What the contestant declares about running the entry. Whatever is left empty is detected."""

    install: str = ""
    build: str = ""
    test: str = ""
    start: str = ""
    port: int | None = None


@dataclass(frozen=True)
class Snapshot:
    commit: str  # for a folder or an archive, a digest of its files
    files: Mapping[str, File]  # by path, sorted
    read: Callable[[File], bytes]  # safe to call from several threads; a symlink reads as its target
    diff: Diff | None = None
    no_diff_reason: Text = ""  # why a base was named and yet there is no diff
    first_commit_at: int | None = None  # Unix time, where there is history
    stream: Callable[[File], Iterator[bytes]] | None = None  # where the source can read piece by piece

    def chunks(self, file: File) -> Iterator[bytes]:
        """The content in pieces, so that copying a huge file takes little memory."""
        if self.stream and file.size > CHUNK_BYTES:
            return self.stream(file)
        return iter([self.read(file)])
