import shutil
import subprocess
import sys

import pytest

from entries.sources.opening import open_source
from tests.support.git import commit_files, git, write_files
from values.messages import Refusal

ORIGINAL = {"README.md": b"# Project\n", "app/main.py": b"print(1)\n"}


def opened(source, **names):
    with open_source(str(source), **names) as snapshot:
        return snapshot


def test_every_kind_of_source_gives_the_same_files(project, url, tmp_path, contents):
    write_files(tmp_path / "folder", ORIGINAL)
    archive = shutil.make_archive(tmp_path / "entry", "zip", tmp_path, "folder")
    git(tmp_path, "clone", "--bare", project, "bare.git")
    git(project, "worktree", "add", "--detach", tmp_path / "linked")
    for source in (url, project.as_uri(), archive, *(tmp_path / x for x in ("folder", "bare.git", "linked"))):
        with open_source(str(source)) as snapshot:
            assert contents(snapshot) == ORIGINAL
            assert snapshot.files == opened(project).files


def test_a_repository_gives_its_commit_and_not_its_work_tree(project, contents):
    write_files(project, {"README.md": "edited", "new.py": ""})
    with open_source(str(project)) as snapshot:
        assert (snapshot.commit, contents(snapshot)) == (git(project, "rev-parse", "HEAD"), ORIGINAL)


def test_a_subfolder_is_part_of_the_commit_unless_git_does_not_know_it(project):
    write_files(project, {"app/draft.py": "", "untracked/a.py": ""})
    assert list(opened(project / "app").files) == ["main.py"]
    assert list(opened(project / "untracked").files) == ["a.py"]


def test_a_ref_may_be_a_tag_or_a_short_id(project):
    first = git(project, "rev-parse", "HEAD")
    git(project, "tag", "--annotate", "--message=One", "v1")
    commit_files(project, {"new.py": ""})
    git(project, "pack-refs", "--all")
    assert [opened(project, ref=ref).commit for ref in ("v1", first[:7], "HEAD~1")] == [first] * 3


def test_a_fresh_clone_finds_its_base_on_origin(project, tmp_path):
    commit_files(project, {"new.py": ""}, "work")
    git(tmp_path, "clone", project, "clone")
    assert [change.path for change in opened(tmp_path / "clone", base_branch="main").diff.changes] == [
        "new.py"
    ]


def test_a_shallow_clone_opens_and_says_why_it_has_no_diff(project, tmp_path):
    commit_files(project, {"new.py": ""}, "work")
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", project.as_uri(), "clone")
    snapshot = opened(tmp_path / "clone", base_branch="main")
    assert (len(snapshot.files), snapshot.diff) == (3, None)
    assert "--unshallow" in str(snapshot.no_diff_reason)


def test_a_partial_clone_is_refused_and_fetches_nothing(project, url, server, tmp_path):
    git(project, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", "--no-checkout", url, "clone")
    server.requests.clear()
    with pytest.raises(Refusal, match="partial clone"):
        opened(tmp_path / "clone")
    assert server.requests == []


def test_a_clone_that_left_out_its_large_files_lists_them_as_absent(project, url, tmp_path):
    commit_files(project, {"weights.bin": "0" * 5000, "a.py": "a\n", "b.py": "b\n"})
    git(project, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:limit=1k", "--no-checkout", url, "clone")
    assert [file.path for file in opened(tmp_path / "clone").files.values() if file.is_elsewhere] == [
        "weights.bin"
    ]


def test_a_repositorys_own_config_is_never_read(project):
    commit_files(project, {"new.py": "new\n"}, "work")
    git(project, "replace", "HEAD", "main")
    write_files(project, {".git/config": "[git would stop at this line", ".git/info/attributes": "* -diff"})
    assert opened(project, base_branch="main").diff.changes[0].patch == "@@ -0,0 +1 @@\n+new\n"


def test_a_sha256_repository_opens(tmp_path, server):
    git(tmp_path, "init", "--object-format=sha256", "modern")
    commit = commit_files(tmp_path / "modern", {"a": ""})
    assert opened(tmp_path / "modern").commit == opened(f"{server.url}/modern").commit == commit


@pytest.mark.parametrize(
    ("source", "names", "cause"),
    [
        ("missing", {}, "no file or folder named 'missing'"),
        ("my.entries/missing.zip", {}, "no file or folder"),
        ("", {}, "no file or folder"),
        ("empty", {}, "no files"),
        ("unborn", {}, "no commits"),
        ("empty", {"base_branch": "main"}, "not a git repository"),
        ("team/project/README.md", {}, "not a zip"),
        ("team/project", {"ref": "mian"}, "named mian. The nearest names are: main"),
        ("team/project", {"base_branch": "master"}, "no base branch named master"),
        ("team/project", {"base_branch": "main"}, "same commit"),
        ("team/project", {"base_branch": "--output=x"}, "cannot be the name"),
    ],
)
def test_bad_input_is_refused_with_the_cause(project, tmp_path, monkeypatch, source, names, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "my.entries").mkdir()
    git(tmp_path, "init", "unborn")
    with pytest.raises(Refusal, match=cause):
        opened(source, **names)


def test_an_error_of_the_callers_passes_through(project):
    with pytest.raises(FileNotFoundError), open_source(str(project)):
        raise FileNotFoundError


def test_a_folder_needs_neither_gitpython_nor_django(tmp_path, pytestconfig):
    write_files(tmp_path, ORIGINAL)
    program = (
        "import sys; from entries.sources.opening import open_source\n"
        "with open_source(sys.argv[1]): print({'git', 'django'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path], cwd=pytestconfig.rootpath)
    assert output == b"set()\n"
