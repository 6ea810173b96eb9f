"""A snapshot as one self-contained file.

It is a zip of `manifest.json` and numbered bundles, each the contents of many files end to end.
One member for each file would make every opening parse thousands of headers.
"""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO, Literal

from pydantic import ValidationError

from entries.snapshot import Diff, File, Kind, Snapshot
from entries.sources.archives import member_chunks
from values.frozen import Frozen
from values.messages import Refusal, Text, say

_MANIFEST = "manifest.json"
_BUNDLE_BYTES = 256 * 1024  # a larger file has a bundle to itself
_BUNDLES_KEPT = 32


class _Manifest(Frozen):
    format: Literal[1]
    commit: str
    diff: Diff | None
    no_diff_reason: Text
    first_commit_at: int | None
    files: list[tuple[str, int, str, Kind]]
    places: dict[str, tuple[int, int]]  # by blob: its bundle, and its offset there


def write_snapshot(snapshot: Snapshot, file: IO[bytes]) -> None:
    places = {}
    distinct = {each.blob: each for each in snapshot.files.values() if each.size}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, bundle in enumerate(_bundles(distinct.values())):
            with archive.open(str(number), "w", force_zip64=True) as member:
                offset = 0
                for each in bundle:
                    places[each.blob] = (number, offset)
                    offset += sum(map(member.write, snapshot.chunks(each)))
        manifest = _Manifest(
            format=1,
            commit=snapshot.commit,
            diff=snapshot.diff,
            no_diff_reason=snapshot.no_diff_reason,
            first_commit_at=snapshot.first_commit_at,
            files=list(snapshot.files.values()),
            places=places,
        )
        archive.writestr(_MANIFEST, manifest.model_dump_json())


def _bundles(files: Iterable[File]) -> Iterator[list[File]]:
    bundle: list[File] = []
    size = 0
    for file in files:
        if bundle and size + file.size > _BUNDLE_BYTES:
            yield bundle
            bundle, size = [], 0
        bundle.append(file)
        size += file.size
    yield bundle


def read_snapshot(file: IO[bytes]) -> Snapshot:
    """`file` must be seekable, and stay open as long as the snapshot is read."""
    try:
        archive = zipfile.ZipFile(file)
        manifest = _Manifest.model_validate_json(archive.read(_MANIFEST))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValidationError) as error:
        raise Refusal(
            say("The stored snapshot is damaged, or was written by another version of Proofmark.")
        ) from error
    read_bundle = lru_cache(_BUNDLES_KEPT)(archive.read)

    def read(file: File) -> bytes:
        if not file.size:
            return b""
        number, offset = manifest.places[file.blob]
        if file.size > _BUNDLE_BYTES:
            return archive.read(str(number))
        return read_bundle(str(number))[offset : offset + file.size]

    return Snapshot(
        commit=manifest.commit,
        files={row[0]: File(*row) for row in manifest.files},
        read=read,
        stream=lambda file: member_chunks(archive, str(manifest.places[file.blob][0])),
        diff=manifest.diff,
        no_diff_reason=manifest.no_diff_reason,
        first_commit_at=manifest.first_commit_at,
    )
