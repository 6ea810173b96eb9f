"""A git repository on this machine.

Git never runs inside it, since its config and hooks can name programs. A repository of our own
borrows its objects and refs instead, which also works when another account owns it.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from entries.snapshot import Snapshot
from entries.sources.bare import BareRepository, bare_repository
from entries.sources.commits import refusing_damage, snapshot_of, with_diff
from entries.sources.diffs import lacks_history
from entries.sources.limits import Limits
from entries.sources.objects import Objects, open_objects
from entries.sources.refs import base_is_head, no_commits, no_such_base, no_such_ref, typed_ref
from entries.sources.trees import list_files
from values.messages import say

_SHA256 = re.compile(rb"^\s*objectformat\s*=\s*sha256", re.IGNORECASE | re.MULTILINE)


@contextmanager
def open_repository(
    git_folder: Path, folder: str, limits: Limits, ref: str = "", base_branch: str = ""
) -> Iterator[Snapshot | None]:
    """None if the commit knows nothing of `folder`, and no ref or base says that it should."""
    ref, base_branch = typed_ref(ref), typed_ref(base_branch)
    with _borrow(git_folder, limits) as repository, refusing_damage(), open_objects(repository) as objects:
        commit = _find(objects, ref or "HEAD")
        files = list_files(repository, commit, folder) if commit else []
        if folder and not (files or ref or base_branch):
            yield None
            return
        if not commit:
            names = _names(repository)
            raise no_such_ref(ref or "HEAD", names) if ref or names else no_commits()
        snapshot = snapshot_of(objects, commit, folder, files)
        yield _against(base_branch, snapshot, objects, folder) if base_branch else snapshot


def _against(branch: str, snapshot: Snapshot, objects: Objects, folder: str) -> Snapshot:
    base = _find(objects, branch)
    if not base:
        raise no_such_base(branch, _names(objects.repository))
    if base == snapshot.commit:
        raise base_is_head(branch)
    if lacks_history(objects.repository, snapshot.commit, base):
        reason = say(
            "This shallow clone lacks the history shared with %(branch)s. Run git fetch --unshallow in it.",
            branch=branch,
        )
        return replace(snapshot, no_diff_reason=reason)
    return with_diff(snapshot, objects, base, branch, folder)


def _find(objects: Objects, name: str) -> str | None:
    candidates = ["HEAD"] if name == "HEAD" else [f"refs/heads/{name}", name, f"refs/remotes/origin/{name}"]
    return next(filter(None, map(objects.commit, candidates)), None)


def _names(repository: BareRepository) -> list[str]:
    return repository.run("for-each-ref", "--format=%(refname:lstrip=2)").split()


@contextmanager
def _borrow(git_folder: Path, limits: Limits) -> Iterator[BareRepository]:
    # A linked work tree has its own HEAD, and shares the rest.
    pointer = git_folder / "commondir"
    shared = git_folder / os.fsdecode(pointer.read_bytes().strip()) if pointer.is_file() else git_folder
    config = shared / "config"
    sha256 = config.is_file() and bool(_SHA256.search(config.read_bytes()))
    with bare_repository(limits, limits.fetch_seconds, sha256, (shared / "reftable").is_dir()) as repository:
        (repository.folder / "objects/info/alternates").write_bytes(bytes(shared / "objects"))
        (repository.folder / "refs").rmdir()
        for name in ("refs", "packed-refs", "reftable", "shallow"):
            (repository.folder / name).symlink_to(shared / name)
        shutil.copyfile(git_folder / "HEAD", repository.folder / "HEAD")
        yield repository
