"""A commit's files, listed without checking anything out."""

import os
from collections.abc import Iterator
from contextlib import closing

from entries.snapshot import File, Kind
from entries.sources.bare import BareRepository, GitFailed
from entries.sources.limits import Tally
from entries.sources.listing import LONGEST_PATH, check_path, decode_name, is_git_data

_KINDS: dict[bytes, Kind] = {b"100755": "executable", b"120000": "symlink", b"160000": "submodule"}


def list_files(repository: BareRepository, commit: str, folder: str) -> list[File]:
    """The files under `folder`, with paths relative to it."""
    prefix = os.fsencode(f"{folder}/") if folder else b""
    tally = Tally(repository.limits)
    files = []
    # Folders are listed too (-t): a few objects can describe billions of empty ones.
    command = ["ls-tree", "-r", "-t", "-l", "-z", commit, "--", *([f"{folder}/"] if folder else [])]
    with closing(repository.stream(*command)) as output:
        for record in _records(output):
            details, _, name = record.partition(b"\t")
            mode, kind, blob, size = details.split()
            path = decode_name(name.removeprefix(prefix))
            if kind == b"tree":
                tally.add_folder()
                check_path(path)
                continue
            if size == b"BAD":
                file = File(path, 0, blob.decode(), "absent")
            else:
                file = File(path, 0 if size == b"-" else int(size), blob.decode(), _KINDS.get(mode, "file"))
            tally.add_file(file.size)
            if path and name.startswith(prefix) and not is_git_data(path):
                check_path(path)
                files.append(file)
    if 2 * sum(file.kind == "absent" for file in files) > len(files):
        raise GitFailed("most blobs are missing")
    return files


def _records(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *records, rest = (rest + chunk).split(b"\0")
        yield from records
        if len(rest) > 2 * LONGEST_PATH:
            raise GitFailed("a path is too long")
