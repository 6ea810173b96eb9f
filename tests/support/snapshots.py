"""Snapshots made in memory, for tests of the stages."""

import hashlib

from entries.snapshot import File, Snapshot


def snapshot_of(files, **fields):
    """A snapshot of `{path: text or bytes}`."""
    contents = {path: body.encode() if isinstance(body, str) else body for path, body in files.items()}
    listing = {
        path: File(path, len(body), hashlib.sha1(b"blob %d\0%b" % (len(body), body)).hexdigest())
        for path, body in sorted(contents.items())
    }
    return Snapshot(commit="0" * 40, files=listing, read=lambda file: contents[file.path], **fields)
