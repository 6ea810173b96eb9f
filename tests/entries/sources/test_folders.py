import os

import pytest

from entries.sources.errors import TooLarge
from entries.sources.folders import read_folder
from entries.sources.limits import Limits
from tests.support.git import git, make_repository, write_files
from values.messages import Refusal

LIMITS = Limits()


def test_a_folder_holds_what_git_would_add(tmp_path):
    ignore = "\ufeff*.log\r\nbuild/\r\n/top.txt\r\n!build/kept\r\ndata/*\r\n!data/keep/\r\nx/**\r\n!x/y"
    names = ["a.log", "app/a.log", "app/b.log", "app/top.txt", "top.txt", "build/kept", "app/build", "空.md"]
    names += ["data/a", "data/keep/b", "data/keep/c.log", "x/y", "x/z"]
    write_files(tmp_path, {".gitignore": ignore, "app/.gitignore": "!a.log"} | {name: name for name in names})
    git(tmp_path, "init")
    git(tmp_path, "add", "--all")
    added = git(tmp_path, "ls-files", "-z", "--stage").strip("\0").split("\0")
    files = read_folder(tmp_path, LIMITS).files.values()
    assert [f"100644 {file.blob} 0\t{file.path}" for file in files] == added
    assert len(added) == 8


def test_a_repository_inside_a_folder_keeps_its_own_gitignore(tmp_path):
    make_repository(tmp_path / "web", {".gitignore": "node_modules", "a.js": "", "node_modules/b.js": ""})
    write_files(tmp_path, {".gitignore": "*.log", "a.log": ""})
    assert list(read_folder(tmp_path, LIMITS).files) == [".gitignore", "web/.gitignore", "web/a.js"]


def test_symlinks_are_not_followed_and_pipes_are_not_opened(tmp_path, contents):
    write_files(tmp_path, {"outside/secret": "secret", "entry/a": "a"})
    (tmp_path / "entry/file").symlink_to("../outside/secret")
    (tmp_path / "entry/folder").symlink_to("../outside")
    os.mkfifo(tmp_path / "entry/pipe")
    snapshot = read_folder(tmp_path / "entry", LIMITS)
    assert contents(snapshot) == {"a": b"a", "file": b"../outside/secret", "folder": b"../outside"}


def test_a_file_that_changes_is_never_read_under_the_old_digest(tmp_path):
    write_files(tmp_path, {"a": "before"})
    snapshot = read_folder(tmp_path, LIMITS)
    write_files(tmp_path, {"a": "and after"})
    with pytest.raises(Refusal, match="changed while"):
        snapshot.read(snapshot.files["a"])
    assert read_folder(tmp_path, LIMITS).commit != snapshot.commit


def test_a_folder_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(10**11)
    with pytest.raises(TooLarge, match="limit of 500 MB"):
        read_folder(tmp_path, LIMITS)
