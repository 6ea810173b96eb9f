"""A plain folder, read where it stands."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from entries.snapshot import CHUNK_BYTES, File, Snapshot, kind_of
from entries.sources.limits import Limits, Tally
from entries.sources.listing import blob_id, by_path, decode_name, digest_of
from values.messages import Refusal, say

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Ignore(NamedTuple):
    folder: str  # relative, and ending in a slash unless it is the top
    patterns: "GitIgnoreSpec"


class _Found(NamedTuple):
    path: str
    location: str
    status: os.stat_result


def read_folder(folder: Path, limits: Limits) -> Snapshot:
    """Leaves out .git and whatever .gitignore names, and follows no symlink."""
    found = list(_walk(str(folder), Tally(limits)))
    files = by_path(map(_describe, found))
    places = {each.path: each for each in found}
    return Snapshot(
        commit=digest_of(files),
        files=files,
        read=lambda file: b"".join(_chunks(places[file.path])),
        stream=lambda file: _chunks(places[file.path]),
    )


def _describe(found: _Found) -> File:
    size = found.status.st_size
    return File(found.path, size, blob_id(size, _chunks(found)), kind_of(found.status.st_mode))


def _walk(top: str, tally: Tally) -> Iterator[_Found]:
    pending: list[tuple[str, str, tuple[_Ignore, ...]]] = [(top, "", ())]
    while pending:
        location, prefix, ignores = pending.pop()
        with os.scandir(location) as listing:
            entries = {entry.name: entry for entry in listing if entry.name.lower() != ".git"}
        if (rules := entries.get(".gitignore")) and rules.is_file(follow_symlinks=False):
            ignores = (_Ignore(prefix, _patterns(Path(rules.path))), *ignores)
        for name, entry in entries.items():
            path = prefix + (name if name.isascii() else decode_name(os.fsencode(name)))
            if entry.is_dir(follow_symlinks=False):
                if not _is_ignored(f"{path}/", ignores):
                    tally.add_folder()
                    pending.append((entry.path, f"{path}/", ignores))
            elif (entry.is_symlink() or entry.is_file()) and not _is_ignored(path, ignores):
                status = entry.stat(follow_symlinks=False)
                tally.add_file(status.st_size)
                yield _Found(path, entry.path, status)


def _patterns(file: Path) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    from values.text import decode

    patterns = []
    for line in decode(file.read_bytes()).splitlines():
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except (ValueError, re.error):
            continue  # git, too, passes over a pattern that it cannot read
    return GitIgnoreSpec(patterns)


def _is_ignored(path: str, ignores: tuple[_Ignore, ...]) -> bool:
    """The nearest .gitignore that speaks of the path decides."""
    for folder, patterns in ignores:
        verdict = patterns.check_file(path.removeprefix(folder)).include
        if verdict is not None:
            return verdict
    return False


def _chunks(found: _Found) -> Iterator[bytes]:
    if stat.S_ISLNK(found.status.st_mode):
        yield os.readlink(os.fsencode(found.location))
        return
    try:
        descriptor = os.open(found.location, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError as error:
        raise unreadable(error) from error
    try:
        if _stamp(os.fstat(descriptor)) != _stamp(found.status):
            raise Refusal(say("%(path)s changed while it was being reviewed. Try again.", path=found.path))
        left = found.status.st_size
        while left and (chunk := os.read(descriptor, min(left, CHUNK_BYTES))):
            left -= len(chunk)
            yield chunk
    finally:
        os.close(descriptor)


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def unreadable(error: OSError) -> Refusal:
    return Refusal(
        say(
            "%(path)s could not be read: %(reason)s.",
            path=repr(str(error.filename)),
            reason=str(error.strerror),
        )
    )
