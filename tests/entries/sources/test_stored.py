import io
import random
import zipfile

import pytest

from entries.snapshot import Change, Diff
from entries.sources.stored import read_snapshot, write_snapshot
from tests.support.snapshots import snapshot_of
from values.messages import Refusal, say


def stored(snapshot):
    file = io.BytesIO()
    write_snapshot(snapshot, file)
    return file


def test_a_stored_snapshot_reads_back_the_same(contents):
    chance = random.Random(1)
    sizes = [0, 1, 100_000, 200_000, 262_144, 262_145, 5, 3_000_000, 7]
    files = {f"目录/{index}": chance.randbytes(size) for index, size in enumerate(sizes)}
    files["copy"] = files["目录/2"]
    fields = {
        "diff": Diff(base="b" * 40, branch="main", changes=(Change(path="copy", status="added"),)),
        "no_diff_reason": say("No %(what)s.", what="base"),
        "first_commit_at": 1_700_000_000,
    }
    original = snapshot_of(files, **fields)
    copy = read_snapshot(stored(original))
    assert (copy.commit, list(copy.files.items())) == (original.commit, list(original.files.items()))
    assert {name: getattr(copy, name) for name in fields} == fields
    assert contents(copy) == files
    assert {path: b"".join(copy.chunks(file)) for path, file in copy.files.items()} == files


def test_a_cut_file_or_another_format_is_refused():
    whole = stored(snapshot_of({"a": "text"}))
    newer = io.BytesIO()
    with zipfile.ZipFile(newer, "w") as archive:
        manifest = zipfile.ZipFile(whole).read("manifest.json")
        archive.writestr("manifest.json", manifest.replace(b'"format":1', b'"format":2'))
    for file in (io.BytesIO(whole.getvalue()[:-40]), newer):
        with pytest.raises(Refusal, match="damaged, or was written by another version"):
            read_snapshot(file)
