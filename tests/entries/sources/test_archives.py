import io
import random
import stat
import struct
import zipfile

import pytest

from entries.sources.archives import open_zip
from entries.sources.errors import TooLarge
from entries.sources.limits import MEGABYTE, Limits
from values.messages import Refusal

LIMITS = Limits()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def paths(data, limits=LIMITS):
    with open_zip(io.BytesIO(data), limits) as snapshot:
        return list(snapshot.files)


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def test_the_wrapping_folder_and_litter_are_dropped(contents):
    files = {"p/": "", "p/README.md": "hi", "p/src/a.py": "a", "p/.git/config": "", "__MACOSX/p/._a": ""}
    with open_zip(io.BytesIO(zipped(files | {".DS_Store": ""})), LIMITS) as snapshot:
        assert contents(snapshot) == {"README.md": b"hi", "src/a.py": b"a"}


def test_a_lone_dot_folder_is_the_entry_and_not_a_wrapper():
    assert paths(zipped({".cursor/rules/a.mdc": ""})) == [".cursor/rules/a.mdc"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_from_windows_and_macos_are_understood(encoding):
    name = "项目\\文档\\淺.md".encode(encoding)  # in GBK, 淺 ends with the byte of a backslash
    stand_in = "x" * len(name)
    assert paths(zipped({stand_in: ""}).replace(stand_in.encode(), name)) == ["文档/淺.md"]


@pytest.mark.parametrize("name", ["../a", "p/../../a", "/tmp/a", "C:\\a", "p\\..\\..\\a"])
def test_a_zip_slip_is_refused(name):
    with pytest.raises(Refusal, match="leads outside"):
        paths(zipped({"README.md": "", name: ""}))


def test_a_symlink_reads_as_its_target_and_nothing_may_pass_through_it():
    with open_zip(io.BytesIO(zipped({link("out"): "/tmp"})), LIMITS) as snapshot:
        assert (snapshot.files["out"].kind, snapshot.read(snapshot.files["out"])) == ("symlink", b"/tmp")
    with pytest.raises(Refusal, match="two different things named 'out'"):
        paths(zipped({link("out"): "/tmp", "out/deep/a": ""}))


def test_two_files_under_one_name_are_refused():
    with pytest.raises(Refusal, match="two different things"):
        paths(zipped({"p/a": "1", "p\\a": "2"}))


def test_a_bomb_is_refused_whether_or_not_it_declares_its_size():
    bomb = zipped({"zeros": bytes(3 * MEGABYTE)})
    with pytest.raises(TooLarge, match="limit of 1 MB"):
        paths(bomb, Limits(repository_mb=1))
    with pytest.raises(Refusal, match="damaged"):
        paths(bomb.replace(struct.pack("<I", 3 * MEGABYTE), struct.pack("<I", 10)), Limits(repository_mb=1))


@pytest.mark.parametrize("names", [["a", "b", "c"], [f"{number}/" for number in range(4001)]])
def test_too_many_entries_are_refused(names):
    with pytest.raises(TooLarge, match="limit of 2 files"):
        paths(zipped(dict.fromkeys(names, "")), Limits(repository_files=2))


def test_too_large_an_upload_is_refused():
    with pytest.raises(TooLarge, match="PROOFMARK_LIMIT_UPLOAD_MB"):
        paths(bytes(MEGABYTE + 1), Limits(upload_mb=1))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a zip"),
        (zipped({"a": "text"})[:-30], "damaged"),
        (zipped({"folder/": ""}), "no files"),
        (zipped({"a": "text"}, zipfile.ZIP_BZIP2), "compression method"),
        (zipped({"a": ""}).replace(b"\x14\0\0\0\x08\0", b"\x14\0\x01\0\x08\0"), "password"),
    ],
    ids=["blank", "cut", "empty", "bzip2", "encrypted"],
)
def test_a_zip_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        paths(data)


def test_a_corrupted_zip_is_read_or_refused_and_never_crashes():
    chance = random.Random(1)
    refused = 0
    for _ in range(1000):
        data = bytearray(zipped({"说明.md": "text " * 20, "src/a.py": "code"}))
        for _ in range(2):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert paths(data)
        except Refusal:
            refused += 1
    assert 0 < refused < 1000
