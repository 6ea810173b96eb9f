"""A submission's snapshot in Django's storage."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import File

from entries.models import Entry, Submission
from entries.signals import snapshot_stored
from entries.snapshot import Snapshot
from entries.sources.stored import read_snapshot, write_snapshot


def save_snapshot(submission: Submission, snapshot: Snapshot) -> None:
    """Writes the file. The row is written by `mark_stored`, so that no transaction waits on storage."""
    with tempfile.TemporaryFile() as draft:
        write_snapshot(snapshot, draft)
        submission.snapshot.save("snapshot", File(draft), save=False)
    submission.commit = snapshot.commit


def mark_stored(submission: Submission) -> None:
    """Call inside a transaction. Fetches can end out of order, so the time of arrival decides what stands."""
    entry = submission.entry = Entry.objects.select_for_update(no_key=True).get(pk=submission.entry_id)
    submission.state, submission.sealed_credential = Submission.State.STORED, ""
    submission.save()
    if not submission.dry_run and (
        not entry.submission or entry.submission.arrived_at <= submission.arrived_at
    ):
        entry.submission = submission
        if entry.withdrawn_at and entry.withdrawn_at < submission.arrived_at:
            entry.withdrawn_at = None
        entry.save(update_fields=["submission", "withdrawn_at"])
    snapshot_stored.send(Submission, submission=submission)


@contextmanager
def open_snapshot(submission: Submission) -> Iterator[Snapshot]:
    with submission.snapshot.storage.open(submission.snapshot.name) as file:
        yield read_snapshot(file)
