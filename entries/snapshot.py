"""A snapshot: the files of one commit, frozen, whatever they came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from values.frozen import Frozen
from values.messages import Text


class File(NamedTuple):
    path: str  # relative, with forward slashes, and always valid Unicode
    size: int
    blob: str  # git's id of the content: equal files have equal ids
    kind: Literal["file", "executable", "symlink", "submodule"] = "file"


class Change(Frozen):
    path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    old_path: str = ""
    patch: str = ""  # empty for a binary or oversized file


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
