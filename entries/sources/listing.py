"""The list of a snapshot's files, under the same rules whatever they came from."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from entries.snapshot import File
from values.messages import Refusal, say

LONGEST_PATH = 1024

_ESCAPING = re.compile(r"(^|/)\.{0,2}(/|$)|\x00")
_GIT_FOLDER = re.compile(r"(^|/)\.git(/|$)", re.IGNORECASE)


def decode_name(name: bytes) -> str:
    """A name is too short for its encoding to be detected. Chinese Windows is what does not write UTF-8."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "backslashreplace")


def check_path(path: str) -> None:
    if len(path) > LONGEST_PATH or _ESCAPING.search(path):
        raise Refusal(
            say("The path %(path)s leads outside the entry, or is too long.", path=repr(path[:200]))
        )


def is_git_data(path: str) -> bool:
    return bool(_GIT_FOLDER.search(path))


def by_path(files: Iterable[File]) -> dict[str, File]:
    """Sorted, and safe to write out: no path appears twice or passes through a file or a symlink."""
    listing: dict[str, File] = {}
    for file in sorted(files):
        if listing.setdefault(file.path, file) != file:
            raise _clash(file.path)
    if not listing:
        raise Refusal(say("The entry has no files."))
    # With a slash after each, whatever is inside a path sorts directly behind it.
    for path, following in pairwise(sorted(f"{path}/" for path in listing)):
        if following.startswith(path):
            raise _clash(path.removesuffix("/"))
    return listing


def _clash(path: str) -> Refusal:
    return Refusal(say("The entry has two different things named %(path)s. Rename one.", path=repr(path)))


def blob_id(size: int, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha1(b"blob %d\0" % size, usedforsecurity=False)
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def digest_of(files: Mapping[str, File]) -> str:
    """Stands in for a commit id. A folder and its zip get the same one."""
    listing = "".join(f"{file.blob} {file.path}\0" for file in files.values())
    return hashlib.sha256(listing.encode()).hexdigest()[:40]
