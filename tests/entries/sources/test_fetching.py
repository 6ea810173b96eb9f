import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from entries.sources.errors import TooLarge, Vanished
from entries.sources.fetching import fetch
from entries.sources.limits import MEGABYTE, Limits
from entries.sources.pinning import locate
from entries.sources.stored import write_snapshot
from tests.support.git import commit_files, git
from values.messages import Refusal

LIMITS = Limits()
ORIGINAL = {"README.md": b"# Project\n", "app/main.py": b"print(1)\n"}


@pytest.fixture
def opened(url, access):
    def opened(page="", limits=LIMITS, history=False, **names):
        return fetch(locate(url + page, access, LIMITS, **names), access, limits, history)

    return opened


def tree(project, *entries):
    return git(project, "mktree", "--missing", stdin="".join(f"{entry}\n" for entry in entries).encode())


def commit_tree(project, root):
    git(project, "update-ref", "HEAD", git(project, "commit-tree", "-m", "Tree", root))


def add_empty_commits(project, branch, count):
    commit = f"commit refs/heads/{branch}\ncommitter Sample <sample@example.org> 1900000000 +0000\ndata 0\n"
    git(project, "fast-import", stdin=f"{commit}from {branch}^0\n{commit * (count - 1)}".encode())


def changes(snapshot):
    return {change.path: (change.status, change.patch) for change in snapshot.diff.changes}


@pytest.mark.parametrize("protocol", [0, 2])
def test_a_later_push_changes_nothing(server, url, access, project, contents, protocol):
    server.protocol = protocol
    pin = locate(url, access, LIMITS)
    commit_files(project, {"README.md": "late"})
    with fetch(pin, access, LIMITS) as snapshot:
        assert (snapshot.commit, contents(snapshot)) == (pin.commit, ORIGINAL)


def test_a_force_push_changes_nothing_until_the_commit_vanishes(url, access, project, contents):
    pin = locate(url, access, LIMITS)
    git(project, "commit", "--amend", "--message=Rewritten")
    with fetch(pin, access, LIMITS) as snapshot:
        assert (snapshot.commit, contents(snapshot)) == (pin.commit, ORIGINAL)
    git(project, "reflog", "expire", "--expire=now", "--all")
    git(project, "gc", "--prune=now")
    with pytest.raises(Vanished, match=pin.commit[:12]), fetch(pin, access, LIMITS):
        pass


def test_the_diff_starts_at_the_merge_base(opened, project):
    fork = commit_files(project, {"old.py": "same\n" * 9, "gone.py": "x\n", "link": "text\n"})
    commit_files(project, {"later.py": "on main\n"})
    git(project, "switch", "--create", "work", fork)
    (project / "link").unlink()
    (project / "link").symlink_to("new.py")
    edits = {"old.py": None, "new.py": "same\n" * 9, "gone.py": None, "app/main.py": "print(2)\n"}
    commit_files(project, edits | {"logo.png": b"\0\1", "说明.md": "diff --git a b\n"})
    with opened(base_branch="main") as snapshot:
        assert (snapshot.diff.base, snapshot.diff.branch) == (fork, "main")
        assert changes(snapshot) == {
            "app/main.py": ("modified", "@@ -1 +1 @@\n-print(1)\n+print(2)\n"),
            "gone.py": ("deleted", "@@ -1 +0,0 @@\n-x\n"),
            "link": (
                "modified",
                "@@ -1 +0,0 @@\n-text\n@@ -0,0 +1 @@\n+new.py\n\\ No newline at end of file\n",
            ),
            "logo.png": ("added", ""),
            "new.py": ("renamed", ""),
            "说明.md": ("added", "@@ -0,0 +1 @@\n+diff --git a b\n"),
        }


def test_a_distant_merge_base_is_found(opened, project):
    fork = git(project, "rev-parse", "HEAD")
    commit_files(project, {"new.py": ""}, "work")
    add_empty_commits(project, "main", 150)
    with opened(base_branch="main") as snapshot:
        assert (snapshot.diff.base, list(changes(snapshot))) == (fork, ["new.py"])


def test_a_large_past_does_not_count_against_an_entry(opened, project):
    first = int(git(project, "log", "--format=%at"))
    commit_files(project, {"data.bin": random.Random(1).randbytes(2 * MEGABYTE)})
    commit_files(project, {"data.bin": None})
    add_empty_commits(project, "main", 150)
    commit_files(project, {"new.py": ""}, "work")
    small = Limits(repository_mb=1)
    with opened(base_branch="main", limits=small, history=True) as snapshot:
        assert (list(changes(snapshot)), snapshot.first_commit_at) == (["new.py"], None)
        assert snapshot.read(snapshot.files["README.md"]) == ORIGINAL["README.md"]
    git(project, "config", "uploadpack.allowFilter", "true")
    with opened(limits=small, history=True) as snapshot:
        assert snapshot.first_commit_at == first


def test_a_subfolder_bounds_the_files_and_the_diff(opened, project, contents):
    commit_files(project, {"app/new.py": "", "application/other.py": "", "README.md": "new"}, "work")
    with opened("/tree/work/app", base_branch="main") as snapshot:
        assert contents(snapshot) == {"main.py": b"print(1)\n", "new.py": b""}
        assert list(changes(snapshot)) == ["new.py"]


@pytest.mark.parametrize("folder", ["missing", "README.md", "*"])
def test_a_missing_subfolder_is_refused(opened, folder):
    with pytest.raises(Refusal, match="has no folder named"), opened(f"/tree/main/{folder}"):
        pass


def test_unrelated_history_gives_a_reason_and_no_diff(opened, project):
    git(project, "switch", "--orphan", "work")
    commit_files(project, {"new.py": ""})
    with opened(base_branch="main") as snapshot:
        assert snapshot.diff is None
        assert "no history in common" in str(snapshot.no_diff_reason)


def test_a_merged_branch_gives_a_reason_and_no_diff(opened, project):
    commit_files(project, {"new.py": ""}, "work")
    git(project, "switch", "main")
    git(project, "merge", "--no-ff", "work")
    with opened(ref="work", base_branch="main") as snapshot:
        assert snapshot.diff is None
        assert "changes nothing" in str(snapshot.no_diff_reason)


def test_gitattributes_hide_nothing(opened, project):
    attributes = "*.py -diff export-ignore export-subst"
    commit_files(project, {".gitattributes": attributes, "a.py": "$Format:%H$\n"}, "work")
    with opened(base_branch="main") as snapshot:
        assert snapshot.read(snapshot.files["a.py"]) == b"$Format:%H$\n"
        assert changes(snapshot)["a.py"] == ("added", "@@ -0,0 +1 @@\n+$Format:%H$\n")


def test_links_submodules_and_lfs_pointers_are_listed_and_never_followed(opened, project, server):
    pointer = "version https://git-lfs.github.com/spec/v1\n"
    (project / "link").symlink_to(project / "README.md")
    (project / "app/main.py").chmod(0o755)
    modules = f'[submodule "lib"]\npath = lib\nurl = {server.url}/library\n'
    commit_files(
        project, {"model.bin": pointer, ".gitattributes": "*.bin filter=lfs", ".gitmodules": modules}
    )
    git(project, "update-index", "--add", "--cacheinfo", f"160000,{'a' * 40},lib")
    git(project, "commit", "--message=Submodule")
    with opened() as snapshot:
        found = {path: (file.kind, snapshot.read(file)) for path, file in snapshot.files.items()}
    assert found["link"] == ("symlink", bytes(project / "README.md"))
    assert found["lib"] == ("submodule", b"")
    assert found["model.bin"] == ("file", pointer.encode())
    assert found["app/main.py"][0] == "executable"
    assert not [path for path, _ in server.requests if "library" in path]


def test_a_gbk_name_becomes_valid_unicode(opened, project):
    commit_files(project, {"说明.md".encode("gbk").decode(errors="surrogateescape"): "x\n"}, "work")
    with opened(base_branch="main") as snapshot:
        assert "说明.md" in snapshot.files
        assert list(changes(snapshot)) == ["说明.md"]


def test_a_tree_that_climbs_out_is_refused(opened, project):
    commit_tree(project, tree(project, f"040000 tree {git(project, 'rev-parse', 'HEAD:app')}\t.."))
    with pytest.raises(Refusal, match="leads outside"), opened():
        pass


@pytest.mark.parametrize("holds_files", [True, False])
def test_a_git_bomb_is_refused(opened, project, holds_files):
    level = git(project, "rev-parse", "HEAD:app") if holds_files else tree(project)
    for _ in range(10):
        level = tree(project, *(f"040000 tree {level}\t{number}" for number in range(10)))
    commit_tree(project, level)
    with pytest.raises(TooLarge, match="50 files"), opened(limits=Limits(repository_files=50)):
        pass


def test_the_file_limit_is_exact(opened):
    with opened(limits=Limits(repository_files=2)) as snapshot:
        assert len(snapshot.files) == 2
    with pytest.raises(TooLarge, match="LIMIT_REPOSITORY_FILES"), opened(limits=Limits(repository_files=1)):
        pass


def test_files_that_compress_well_count_at_their_full_size(opened, project):
    commit_files(project, {"zeros": bytes(3 * MEGABYTE)})
    with pytest.raises(TooLarge, match="limit of 1 MB"), opened(limits=Limits(repository_mb=1)):
        pass


def test_the_download_stops_at_the_limit_even_outside_the_subfolder(opened, project):
    commit_files(project, {"data.bin": random.Random(1).randbytes(2 * MEGABYTE)})
    with pytest.raises(TooLarge, match="limit of 1 MB"), opened("/tree/main/app", Limits(repository_mb=1)):
        pass


def test_a_huge_file_within_the_total_is_stored_in_little_memory(opened, project, tmp_path):
    commit_files(project, {"huge.txt": b"line\n" * (6 * MEGABYTE)}, "work")
    with opened(base_branch="main") as snapshot, (tmp_path / "stored").open("wb") as file:
        tracemalloc.start()
        write_snapshot(snapshot, file)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert changes(snapshot) == {"huge.txt": ("added", "")}
    assert peak < 10 * MEGABYTE


def test_past_the_budget_for_patches_files_are_still_listed(opened, project):
    line = "x" * 900_000
    commit_files(project, {f"{number:02}.txt": f"{line}{number}\n" for number in range(22)}, "work")
    with opened(base_branch="main") as snapshot:
        patches = [change.patch for change in snapshot.diff.changes]
    assert patches == [f"@@ -0,0 +1 @@\n+{line}{number}\n" for number in range(18)] + [""] * 4


def test_files_can_be_read_in_any_order_from_many_threads(opened, project):
    files = {f"{number}.txt": b"%d\n" % number * number for number in range(300)}
    commit_files(project, files)
    paths = sorted(files) + random.Random(1).choices(sorted(files), k=600)
    with opened() as snapshot, ThreadPoolExecutor(4) as pool:
        read = list(pool.map(lambda path: snapshot.read(snapshot.files[path]), paths))
    assert read == [files[path] for path in paths]
