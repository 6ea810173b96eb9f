"""A plain folder, read where it stands."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from entries.snapshot import CHUNK_BYTES, File, Snapshot, kind_of
from entries.sources.limits import Limits, Tally
from entries.sources.listing import blob_id, by_path, decode_name, digest_of
from values.messages import Refusal, say


class _Found(NamedTuple):
    path: str
    location: str
    status: os.stat_result


def read_folder(folder: Path, limits: Limits) -> Snapshot:
    """Leaves out .git and whatever .gitignore names, and follows no symlink."""
    found = list(_walk(str(folder.absolute()), limits))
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


def _walk(top: str, limits: Limits) -> Iterator[_Found]:
    tally = Tally(limits)
    pending: list[tuple[str, str, set[str] | None]] = [(top, "", None)]
    while pending:
        location, prefix, ignored = pending.pop()
        with os.scandir(location) as listing:
            entries = {entry.name: entry for entry in listing}
        # One answer covers all the folders below, except those that are repositories themselves.
        if ".git" in entries:
            ignored = None
        if ignored is None and ".gitignore" in entries and entries[".gitignore"].is_file():
            from entries.sources.ignored import ignored_in  # GitPython is slow to import

            ignored = ignored_in(location, limits)
        for name, entry in entries.items():
            if name.lower() == ".git" or (ignored and entry.path in ignored):
                continue
            path = prefix + decode_name(os.fsencode(name))
            if entry.is_dir(follow_symlinks=False):
                tally.add_folder()
                pending.append((entry.path, f"{path}/", ignored))
            elif entry.is_symlink() or entry.is_file():
                status = entry.stat(follow_symlinks=False)
                tally.add_file(status.st_size)
                yield _Found(path, entry.path, status)


def _chunks(found: _Found) -> Iterator[bytes]:
    if stat.S_ISLNK(found.status.st_mode):
        yield os.readlink(os.fsencode(found.location))  # noqa: PTH115 (Path would tidy the target)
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
