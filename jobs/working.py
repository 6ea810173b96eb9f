"""What a woken worker does: claim due jobs one by one, and run them."""

import logging
import random
import time
import uuid
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db import close_old_connections
from django.db.models import F, Min, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from jobs.celery import app
from jobs.heartbeat import keeping
from jobs.models import Job, lease_end
from jobs.queueing import Hold, Lease, LeaseLost, Task, TryLater, wake
from values.messages import Refusal, Text, say

log = logging.getLogger(__name__)

SHIFT_SECONDS = 60  # then the task ends, which lets Celery apply its time and memory limits
LONGEST_WAIT_SECONDS = 30


@app.task(name="jobs.work")
def work(queue: str) -> None:
    ends = time.monotonic() + SHIFT_SECONDS
    while lease := claim(queue):
        perform(lease)
        if time.monotonic() > ends:
            wake(queue)
            return


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.WAITING, due_at__lte=timezone.now())


def claim(queue: str) -> Lease | None:
    """The oldest due job of a lane that has the fewest running."""
    while heads := dict(due_jobs().filter(queue=queue).values_list("lane").annotate(Min("pk"))):
        running = Counter(
            Job.objects.filter(queue=queue, state=Job.State.RUNNING).values_list("lane", flat=True)
        )
        lane = min(heads, key=lambda lane: (running[lane], random.random()))
        holder = uuid.uuid4().hex
        head = due_jobs().filter(pk=heads[lane])
        head.update(state=Job.State.RUNNING, holder=holder, lease_until=lease_end(), tries=F("tries") + 1)
        if job := Job.objects.filter(holder=holder).first():
            return Lease(job)
    return None


def perform(lease: Lease) -> None:
    task: Task = import_string(lease.job.task)
    try:
        with keeping(Job, lease.job.holder):
            task.run(lease)
    except LeaseLost:
        log.info("%s was cancelled or taken over", lease.job)
    except Hold:
        lease.row.update(state=Job.State.HELD, holder="")
    except Refusal as refusal:
        _give_up(lease, task, refusal.message)
    except TryLater as trouble:
        retry(lease, trouble.reason)
    except Exception as error:
        log.exception("%s failed", lease.job)
        close_old_connections()
        retry(lease, say("Proofmark met an error of its own (%(error)s).", error=type(error).__name__))


def retry(lease: Lease, reason: Text) -> None:
    task: Task = import_string(lease.job.task)
    if lease.job.tries >= task.tries:
        _give_up(lease, task, reason)
        return
    wait = timedelta(seconds=min(2**lease.job.tries, LONGEST_WAIT_SECONDS))
    lease.row.update(state=Job.State.WAITING, holder="", due_at=timezone.now() + wait)


def _give_up(lease: Lease, task: Task, reason: Text) -> None:
    with suppress(LeaseLost), lease.finishing():
        task.give_up(lease.job.subject, reason)
