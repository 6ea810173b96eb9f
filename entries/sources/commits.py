"""A snapshot of a commit whose objects are at hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from entries.snapshot import Diff, File, Snapshot
from entries.sources.bare import GitFailed
from entries.sources.diffs import compare
from entries.sources.listing import by_path
from entries.sources.objects import Objects
from values.messages import Refusal, say


def snapshot_of(objects: Objects, commit: str, folder: str, files: list[File]) -> Snapshot:
    if folder and not files:
        raise Refusal(
            say("Commit %(commit)s has no folder named %(folder)s.", commit=commit[:12], folder=folder)
        )
    listing = by_path(files)
    objects.expect(listing.values())
    return Snapshot(commit=commit, files=listing, read=objects.read, stream=objects.stream)


def with_diff(snapshot: Snapshot, objects: Objects, base: str, branch: str, folder: str) -> Snapshot:
    outcome = compare(objects.repository, snapshot.commit, base, branch, folder)
    if isinstance(outcome, Diff):
        return replace(snapshot, diff=outcome)
    return replace(snapshot, no_diff_reason=outcome)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except GitFailed as failure:
        raise Refusal(
            say("The repository is damaged, or is a partial clone that lacks some files. Use a full clone.")
        ) from failure
