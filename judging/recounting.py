"""Recounting many entries. A large track goes to a worker in batches, so as to hold up no judge's save."""

import logging
from collections.abc import Iterable

from contests.models import Track
from jobs.queueing import Lease, task
from judging.assigning import fill_places
from judging.models import Tally
from judging.tallying import LIVE, lock_entries, retally
from values.messages import Text

log = logging.getLogger(__name__)

BATCH = 100


def recount(track: Track, entry_ids: Iterable[int], at_once: int = BATCH) -> None:
    """Call inside the transaction that made the change. Until its turn comes, an entry has no rank."""
    entry_ids = list(entry_ids)
    Track.objects.select_for_update().get(pk=track.pk)  # or a batch that is ending could miss these
    now, later = entry_ids[:at_once], entry_ids[at_once:]
    lock_entries(entry_ids)
    retally(track, now)
    fill_places(track, track.entries.filter(pk__in=now))
    if later:
        Tally.objects.filter(LIVE, review__entry__in=later).update(stale=True)
        recount_batch.enqueue(track.pk, lane=track.contest_id)


def _give_up(track_id: int, reason: Text) -> None:
    log.error("Track %s could not be recounted: %s", track_id, reason)


@task("inspect", tries=20, give_up=_give_up)
def recount_batch(lease: Lease) -> None:
    with lease.finishing():
        for track in Track.objects.select_for_update().filter(pk=lease.job.subject):
            # An entry has at most two live tallies, so this is more than a batch if more are waiting.
            stale = Tally.objects.filter(LIVE, stale=True, review__entry__track=track)
            recount(track, set(stale.values_list("review__entry", flat=True)[: 2 * BATCH + 1]))
