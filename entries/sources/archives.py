"""An uploaded zip, read in place. Nothing is ever unpacked to disk."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from entries.snapshot import CHUNK_BYTES, File, Snapshot, kind_of
from entries.sources.errors import TooLarge
from entries.sources.limits import Limits, Tally
from entries.sources.listing import blob_id, by_path, check_path, decode_name, digest_of, is_git_data
from values.messages import Refusal, say

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENTRIES_PER_FILE = 4  # folders, .git and __MACOSX are entries too
_DESKTOP_LITTER = re.compile(r"(^|/)(__MACOSX/|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
_DRIVE = re.compile(r"^[A-Za-z]:/")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)


@contextmanager
def open_zip(file: IO[bytes], limits: Limits) -> Iterator[Snapshot]:
    """`file` must be seekable, and stay open as long as the snapshot is read."""
    _check_outside(file, limits)
    try:
        archive = zipfile.ZipFile(file)
        members = _members(archive, limits)
        files = by_path(_describe(archive, path, member) for path, member in members)
    except _DAMAGE as error:
        raise Refusal(say("That is not a zip file, or it is damaged. Create the zip again.")) from error
    places = dict(members)
    with archive:
        yield Snapshot(
            commit=digest_of(files),
            files=files,
            read=lambda file: b"".join(member_chunks(archive, places[file.path])),
            stream=lambda file: member_chunks(archive, places[file.path]),
        )


def member_chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> Iterator[bytes]:
    with archive.open(member) as content:
        while chunk := content.read(CHUNK_BYTES):
            yield chunk


def _check_outside(file: IO[bytes], limits: Limits) -> None:
    file.seek(0, os.SEEK_END)
    if file.tell() > limits.upload_bytes:
        raise TooLarge(
            say(
                "The zip is larger than the limit of %(limit)s MB (PROOFMARK_LIMIT_UPLOAD_MB). "
                "Leave out dependencies, build output and large data.",
                limit=limits.upload_mb,
            )
        )
    # zipfile builds an object for every entry before it can be asked how many there are.
    file.seek(0)
    entries = sum(chunk.count(_ENTRY_SIGNATURE) for chunk in iter(lambda: file.read(CHUNK_BYTES), b""))
    if entries > _ENTRIES_PER_FILE * max(limits.repository_files, 1000):
        raise limits.too_many_files()


def _members(archive: zipfile.ZipFile, limits: Limits) -> list[tuple[str, zipfile.ZipInfo]]:
    tally = Tally(limits)
    members = []
    for member in archive.infolist():
        path = _path(member)
        if not path or path.endswith("/"):
            continue
        check_path(path)
        if is_git_data(path) or _DESKTOP_LITTER.search(path):
            continue
        _check_readable(member)
        tally.add_file(member.file_size)  # zipfile never inflates past the declared size
        members.append((path, member))
    wrapper = _wrapper([path for path, _ in members])
    return [(path.removeprefix(wrapper), member) for path, member in members]


def _path(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & _UTF8_FLAG:
        name = decode_name(name.encode("cp437"))
    # Only now, since the second byte of a GBK character can be a backslash.
    name = _DRIVE.sub("/", name.replace("\\", "/"))
    return unicodedata.normalize("NFC", name.removeprefix("./"))


def _check_readable(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise Refusal(say("The zip is protected by a password. Create it again without one."))
    # zipfile inflates bzip2 and LZMA with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(say("The zip uses an unusual compression method. Create it again with Deflate."))


def _wrapper(paths: list[str]) -> str:
    """The one folder that holds everything, unless it is part of the entry, as .cursor would be."""
    tops = {path[: path.find("/") + 1] for path in paths}
    return tops.pop() if len(tops) == 1 and not paths[0].startswith(".") else ""


def _describe(archive: zipfile.ZipFile, path: str, member: zipfile.ZipInfo) -> File:
    blob = blob_id(member.file_size, member_chunks(archive, member))
    return File(path, member.file_size, blob, kind_of(member.external_attr >> 16))
