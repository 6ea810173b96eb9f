"""What a commit changed since it parted from its base branch."""

import itertools
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Literal

from entries.snapshot import Change, Diff
from entries.sources.bare import BareRepository, GitFailed
from entries.sources.errors import TooLarge
from entries.sources.limits import MEGABYTE
from entries.sources.listing import decode_name
from entries.sources.trees import list_files
from values.messages import Message, say
from values.text import decode

_LARGEST_PATCH = MEGABYTE
_ALL_PATCHES = 16 * MEGABYTE  # files past this are still listed, without their patches
_END_OF_LIST = b"\0\0"
_PATCH_START = re.compile(rb"^diff --git ", re.MULTILINE)
_STATUSES: dict[bytes, Literal["added", "deleted"]] = {b"A": "added", b"D": "deleted"}


def lacks_history(repository: BareRepository, head: str, base: str) -> bool:
    """Whether either side is cut off before they meet, so that a merge base could be missing or too old."""
    cut = repository.shallow_commits()
    return bool(cut) and not cut.isdisjoint(repository.run("rev-list", f"{base}...{head}").split())


def compare(repository: BareRepository, head: str, base: str, branch: str, folder: str) -> Diff | Message:
    """The diff from the merge base, or the reason why there is none."""
    try:
        merge_base = repository.run("merge-base", base, head).strip()
    except GitFailed:
        return say("The entry has no history in common with the base branch %(branch)s.", branch=branch)
    try:
        # Git holds a whole diff in memory before it prints any, so the other side is measured first.
        list_files(repository, merge_base, folder)
    except TooLarge:
        return say("The base branch %(branch)s is too large to compare with.", branch=branch)
    changes = tuple(_changes(*_raw_diff(repository, merge_base, head, folder)))
    if not changes:
        return say(
            "The entry changes nothing against the base branch %(branch)s. It may have been merged into it.",
            branch=branch,
        )
    return Diff(base=merge_base, branch=branch, changes=changes)


def _raw_diff(repository: BareRepository, old: str, new: str, folder: str) -> tuple[bytes, list[bytes]]:
    """Git's list of changed files, and their patches in the same order."""
    command = [
        "diff-tree",
        "-r",
        "-z",
        "--raw",
        "--patch",
        "--find-renames",
        "--no-textconv",
        "--no-ext-diff",
    ]
    command += [f"--relative={folder}/", old, new, "--", f"{folder}/"] if folder else [old, new]
    output = bytearray()
    list_end, is_whole = -1, True
    with closing(repository.stream(*command)) as chunks:
        for chunk in chunks:
            output += chunk
            if list_end < 0:
                list_end = output.find(_END_OF_LIST, max(len(output) - len(chunk) - 1, 0))
            elif len(output) - list_end > _ALL_PATCHES:
                is_whole = False
                break
    listing, _, text = bytes(output).partition(_END_OF_LIST)
    sections = _PATCH_START.split(text)[1:]
    # A file that became a symlink has two sections under the same first line.
    by_file = itertools.groupby(sections, key=lambda section: section.partition(b"\n")[0])
    patches = [b"".join(map(_hunks, group)) for _, group in by_file]
    return listing, patches if is_whole else patches[:-1]


def _hunks(section: bytes) -> bytes:
    start = section.find(b"\n@@ ")
    return section[start + 1 :] if start >= 0 else b""


def _changes(listing: bytes, patches: list[bytes]) -> Iterator[Change]:
    fields = iter(listing.split(b"\0") if listing else ())
    for details, hunks in zip(fields, itertools.chain(patches, itertools.repeat(b"")), strict=False):
        letter = details.split()[-1][:1]
        path = decode_name(next(fields))
        patch = decode(hunks) if 0 < len(hunks) <= _LARGEST_PATCH else ""
        if letter == b"R":
            yield Change(path=decode_name(next(fields)), status="renamed", old_path=path, patch=patch)
        else:
            yield Change(path=path, status=_STATUSES.get(letter, "modified"), patch=patch)
