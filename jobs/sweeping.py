"""The sweeper: takes work back from dead workers, and stands in for messages that the broker lost."""

import logging
import time

from django.apps import apps
from django.db import connection
from django.db.models import Count, F
from django.utils import timezone

from jobs.heartbeat import BEAT_SECONDS
from jobs.models import Job, Leased
from jobs.outages import DATABASE_AWAY
from jobs.queueing import Lease, wake_up_to
from jobs.working import due_jobs, note_death

log = logging.getLogger(__name__)

EVERY_SECONDS = 1
MOST_WAKES = 16  # a woken worker goes on until its queue is empty


def keep_sweeping() -> None:
    trusts_leases_from = 0.0
    while True:
        try:
            if time.monotonic() >= trusts_leases_from:
                take_back_ended_leases()
            wake_for_due_jobs()
        except DATABASE_AWAY as error:
            log.warning("Could not sweep: %s", error)
            connection.close()
            # Nobody can renew a lease while the database is away, so the living get time to do it.
            trusts_leases_from = time.monotonic() + 2 * BEAT_SECONDS
        time.sleep(EVERY_SECONDS)


def take_back_ended_leases() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=timezone.now()):
        try:
            note_death(Lease(job))
        except DATABASE_AWAY:
            raise
        except Exception:
            log.exception("Could not take back %s", job)


def wake_for_due_jobs() -> None:
    for queue, waiting in due_jobs().values_list("queue").annotate(Count("pk")):
        wake_up_to(queue, min(waiting, MOST_WAKES))


def end_leases_of(mark: str) -> None:
    """For a worker that is known to be dead, so that nobody waits for its leases to run out."""
    for model in apps.get_models():
        if issubclass(model, Leased):
            model._default_manager.filter(holder__startswith=mark).update(lease_until=timezone.now())


def hand_back_work_of(mark: str) -> None:
    """For a worker that was told to stop, which is not held against its jobs."""
    running = Job.objects.filter(holder__startswith=mark)
    running.update(state=Job.State.WAITING, holder="", tries=F("tries") - 1)
    end_leases_of(mark)
