"""Download exactly the pinned commits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from entries.snapshot import Snapshot
from entries.sources.access import Access
from entries.sources.bare import BareRepository, bare_repository
from entries.sources.commits import refusing_damage, snapshot_of, with_diff
from entries.sources.diffs import lacks_history
from entries.sources.errors import Vanished
from entries.sources.limits import Limits
from entries.sources.objects import open_objects
from entries.sources.pinning import Pin
from entries.sources.remote import WHOLE_HISTORY, Remote
from entries.sources.trees import list_files
from values.messages import Refusal, say

# Most entries are a few commits on top of their base, whose whole history may be far past the limits.
_DEPTHS = (100, 2000, WHOLE_HISTORY)
_SHA256_LENGTH = 64


@contextmanager
def fetch(pin: Pin, access: Access, limits: Limits, history: bool = False) -> Iterator[Snapshot]:
    """The snapshot can be read until the block ends. `history` fills in `first_commit_at`."""
    remote = Remote.checked(pin.url, access)
    with (
        bare_repository(limits, limits.fetch_seconds, sha256=len(pin.commit) == _SHA256_LENGTH) as repository,
        refusing_damage(),
    ):
        _download(remote, repository, pin)
        with open_objects(repository) as objects:
            for commit in _commits(pin):
                if objects.commit(commit) != commit:
                    raise _vanished(pin, commit)
            snapshot = snapshot_of(
                objects, pin.commit, pin.folder, list_files(repository, pin.commit, pin.folder)
            )
            if pin.base_commit:
                snapshot = with_diff(snapshot, objects, pin.base_commit, pin.base_branch, pin.folder)
            if history:
                snapshot = replace(snapshot, first_commit_at=_first_commit_at(remote, repository, pin.commit))
            yield snapshot


def _commits(pin: Pin) -> list[str]:
    return [pin.commit, pin.base_commit] if pin.base_commit else [pin.commit]


def _download(remote: Remote, repository: BareRepository, pin: Pin) -> None:
    wanted = [f"+{commit}:refs/pinned/{index}" for index, commit in enumerate(_commits(pin))]
    try:
        for depth in _DEPTHS if pin.base_commit else (1,):
            remote.download(repository, wanted, depth)
            if not pin.base_commit or not lacks_history(repository, pin.commit, pin.base_commit):
                return
    except Vanished:
        # Older servers hand out only the tips of refs, so the commit may yet be behind one.
        remote.download_all(repository)


def _vanished(pin: Pin, commit: str) -> Vanished:
    return Vanished(
        say(
            "Commit %(commit)s is no longer in %(url)s. Its history was rewritten after it was submitted.",
            commit=commit[:12],
            url=pin.url,
        )
    )


def _first_commit_at(remote: Remote, repository: BareRepository, commit: str) -> int | None:
    """Unknown where the history is past the limits, which is no reason to lose the entry."""
    try:
        if repository.shallow_commits():
            remote.download(repository, [commit], WHOLE_HISTORY, files=False)
        roots = repository.run("rev-list", "--max-parents=0", "--format=%at", commit).split("\n")
    except Refusal:
        return None
    if not repository.shallow_commits().isdisjoint(line.removeprefix("commit ") for line in roots[::2]):
        return None
    return min((int(time) for time in roots[1::2] if time.isdigit()), default=None)
