"""Declaring work, and putting it in the queue or taking it out."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs.celery import app
from jobs.models import Job
from values.messages import Text

log = logging.getLogger(__name__)

Queue = Literal["fetch", "inspect", "sandbox", "judge"]


class LeaseLost(Exception):
    """The job was cancelled or given to another worker, so this worker's result must not be stored."""


class TryLater(Exception):
    """Raised by a task whose trouble may pass."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


class Hold(Exception):
    """Raised by a task that cannot go on until `release` is called for its lane."""


@dataclass(frozen=True)
class Lease:
    """A worker's claim on a job."""

    job: Job

    @property
    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, holder=self.job.holder)

    @property
    def tries_survived(self) -> int:
        """This try, and the earlier ones that did not end in the worker's death."""
        return self.job.tries - self.job.deaths

    def hold(self) -> None:
        self.row.update(state=Job.State.HELD, holder="")

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The transaction in which a task stores its result. It succeeds once for each job."""
        with transaction.atomic():
            deleted, _ = self.row.delete()
            if not deleted:
                raise LeaseLost
            yield


@dataclass(frozen=True)
class Task:
    name: str
    run: Callable[[Lease], None]
    queue: Queue
    tries: int
    give_up: Callable[[int, Text], None]  # told the subject and the reason once the tries are spent

    def enqueue(self, subject: int, lane: int) -> None:
        Job.objects.get_or_create(
            task=self.name, subject=subject, defaults={"queue": self.queue, "lane": lane}
        )
        transaction.on_commit(lambda: wake(self.queue))

    def enqueue_all(self, subjects: Iterable[int], lane: int) -> None:
        """Thousands at once, as in an import."""
        jobs = [Job(task=self.name, subject=subject, queue=self.queue, lane=lane) for subject in subjects]
        if Job.objects.bulk_create(jobs, ignore_conflicts=True):
            transaction.on_commit(lambda: wake(self.queue))

    def cancel(self, subject: int) -> None:
        Job.objects.filter(task=self.name, subject=subject).delete()


def task(
    queue: Queue, tries: int, give_up: Callable[[int, Text], None]
) -> Callable[[Callable[[Lease], None]], Task]:
    return lambda run: Task(f"{run.__module__}.{run.__name__}", run, queue, tries, give_up)


def release(lane: int) -> None:
    """The sweeper wakes workers for what this lets go."""
    held = Job.objects.filter(lane=lane, state=Job.State.HELD)
    held.update(state=Job.State.WAITING, tries=0, deaths=0, due_at=timezone.now())


def wake(queue: str) -> None:
    """The message carries no work, so losing it costs only the wait for the sweeper's next one."""
    try:
        app.send_task("jobs.work", args=[queue], queue=queue, retry=False, expires=60)
    except Exception as error:
        log.warning("Could not wake a worker for %s: %s", queue, error)


def wake_up_to(queue: str, count: int) -> None:
    """Counts the messages already there, which would otherwise pile up while a queue has no worker."""
    try:
        with app.connection_for_write() as broker:
            unread = broker.default_channel.queue_declare(queue).message_count  # type: ignore[attr-defined]
    except Exception as error:
        log.warning("Could not reach the broker: %s", error)
        return
    for _ in range(count - unread):
        wake(queue)
