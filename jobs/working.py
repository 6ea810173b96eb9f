"""What a woken worker does: claim due jobs one by one, and run them."""

import logging
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db.models import F, Min, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from jobs.celery import app
from jobs.heartbeat import keeping
from jobs.models import Job, lease_end, new_holder
from jobs.outages import DATABASE_AWAY, StorageAway, patiently
from jobs.queueing import Hold, Lease, LeaseLost, Task, TryLater, wake
from values.messages import Refusal, Text, say

log = logging.getLogger(__name__)

SHIFT_SECONDS = 60  # then the task ends, which lets Celery apply its time and memory limits
LONGEST_WAIT_SECONDS = 30
TRIES_THROUGH_OUR_OUTAGE = 120  # an hour

# A worker of these queues runs many jobs at once, and most that die with it are innocent. So a job that
# has been at two deaths gets a process of its own, and is set aside only if it kills that too.
SHARED_QUEUES = ("fetch", "judge")
DEATHS_TO_RUN_ALONE = 2
MOST_DEATHS = 4
MOST_DEATHS_IN_COMPANY = 10


@app.task(name="jobs.work")
def work(queue: str) -> None:
    ends = time.monotonic() + SHIFT_SECONDS
    while lease := patiently(partial(claim, queue)):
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
        holder = new_holder()
        head = due_jobs().filter(pk=heads[lane])
        head.update(state=Job.State.RUNNING, holder=holder, lease_until=lease_end(), tries=F("tries") + 1)
        if job := Job.objects.filter(holder=holder).first():
            return Lease(job)
    return None


def perform(lease: Lease) -> None:
    if lease.job.queue in SHARED_QUEUES and lease.job.deaths >= DEATHS_TO_RUN_ALONE:
        _run_alone(lease)
    else:
        run_here(lease)


def run_here(lease: Lease) -> None:
    started = time.monotonic()
    with keeping(Job, lease.job.holder):
        if settle := _attempt(lease):
            patiently(settle)
    seconds = round(time.monotonic() - started, 3)
    log.info("A try ended", extra={"job": str(lease.job), "tries": lease.job.tries, "seconds": seconds})


def _attempt(lease: Lease) -> Callable[[], None] | None:
    """Run the task. What is returned settles a job that it did not finish."""
    task = _task_of(lease)
    try:
        task.run(lease)
    except LeaseLost:
        log.info("%s was cancelled or taken over", lease.job)
    except Hold:
        return lease.hold
    except Refusal as refusal:
        return partial(_give_up, lease, refusal.message)
    except TryLater as trouble:
        return partial(_retry, lease, trouble.reason, task.tries)
    except (*DATABASE_AWAY, StorageAway) as error:
        log.warning("%s was interrupted: %s", lease.job, error)
        reason = say("Proofmark could not use its database or its file storage.")
        return partial(_retry, lease, reason, TRIES_THROUGH_OUR_OUTAGE)
    except Exception as error:
        log.exception("%s failed", lease.job)
        reason = say("Proofmark met an error of its own (%(error)s).", error=type(error).__name__)
        return partial(_retry, lease, reason, task.tries)
    return None


def _run_alone(lease: Lease) -> None:
    command = [sys.executable, "-P", "-m", "jobs.alone", lease.job.holder]
    with keeping(Job, lease.job.holder):
        if subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
            patiently(partial(note_death, lease, alone=True))


def note_death(lease: Lease, alone: bool = False) -> None:
    """The job's worker died. It goes on at once, unless it has been at too many deaths."""
    deaths = lease.job.deaths + 1
    in_company = lease.job.queue in SHARED_QUEUES and not alone
    most = MOST_DEATHS_IN_COMPANY if in_company else min(_task_of(lease).tries, MOST_DEATHS)
    log.warning("The worker on %s stopped", lease.job, extra={"job": str(lease.job), "deaths": deaths})
    if deaths >= most:
        _give_up(lease, say("Its worker stopped on each of %(tries)s tries.", tries=deaths))
    else:
        lease.row.update(state=Job.State.WAITING, holder="", deaths=deaths)


def _retry(lease: Lease, reason: Text, most_tries: int) -> None:
    if lease.tries_survived >= most_tries:
        _give_up(lease, reason)
        return
    wait = timedelta(seconds=min(2**lease.tries_survived, LONGEST_WAIT_SECONDS))
    lease.row.update(state=Job.State.WAITING, holder="", due_at=timezone.now() + wait)


def _give_up(lease: Lease, reason: Text) -> None:
    with suppress(LeaseLost), lease.finishing():
        _task_of(lease).give_up(lease.job.subject, reason)
        log.warning("%s was set aside: %s", lease.job, reason, extra={"job": str(lease.job)})


def _task_of(lease: Lease) -> Task:
    task: Task = import_string(lease.job.task)
    return task
