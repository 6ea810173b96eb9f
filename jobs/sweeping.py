"""The sweeper: takes work back from dead workers, and stands in for messages that the broker lost."""

import logging
import time
from datetime import timedelta

from django.db import Error, connection
from django.db.models import Count
from django.utils import timezone

from jobs.models import Job
from jobs.queueing import Lease, wake
from jobs.working import due_jobs, retry
from values.messages import say

log = logging.getLogger(__name__)

EVERY = timedelta(seconds=3)
MOST_WAKES = 4  # a woken worker goes on until its queue is empty, so a few are enough


def sweep() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=timezone.now()):
        log.warning("The worker on %s stopped answering", job)
        retry(Lease(job), say("Its worker stopped on each of %(tries)s tries.", tries=job.tries))
    for queue, waiting in due_jobs().values_list("queue").annotate(Count("pk")):
        for _ in range(min(waiting, MOST_WAKES)):
            wake(queue)


def keep_sweeping() -> None:
    while True:
        try:
            sweep()
        except Error as error:
            log.warning("Could not sweep: %s", error)
            connection.close()
        time.sleep(EVERY.total_seconds())
