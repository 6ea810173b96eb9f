import os
import uuid
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

LEASE = timedelta(seconds=20)
MARK_VARIABLE = "PROOFMARK_WORKER_MARK"


def new_holder() -> str:
    """It begins with the mark that the supervisor gave this worker, by which it finds a dead one's leases."""
    return (os.environ.get(MARK_VARIABLE, "") + uuid.uuid4().hex)[:32]


def lease_end() -> datetime:
    return timezone.now() + LEASE


class Leased(models.Model):
    """A row that one process holds for as long as its heartbeat goes on."""

    holder = models.CharField(max_length=32, blank=True, db_index=True)
    lease_until = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Job(Leased):
    """Work still to be done. The row goes in the same transaction that stores the work's result."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        HELD = "held"  # until a person releases it

    task = models.CharField(max_length=100)  # the dotted path of a Task
    subject = models.BigIntegerField()  # the id of the row that the task works on
    queue = models.CharField(max_length=20)
    lane = models.BigIntegerField(default=0)  # lanes take turns, so that no contest starves another
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveIntegerField(default=0)
    deaths = models.PositiveIntegerField(default=0)  # the tries that ended with their worker
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "subject"], name="one_job_a_subject")]
        indexes = [models.Index(fields=["queue", "state", "lane"])]

    def __str__(self) -> str:
        return f"{self.task}({self.subject})"
