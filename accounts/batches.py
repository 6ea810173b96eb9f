"""Queueing thousands of jobs at once, as an import does."""

from collections.abc import Iterable

from django.db import transaction

from jobs.models import Job
from jobs.queueing import Task, wake


def enqueue_all(task: Task, subjects: Iterable[int], lane: int) -> None:
    jobs = [Job(task=task.name, subject=subject, queue=task.queue, lane=lane) for subject in subjects]
    if Job.objects.bulk_create(jobs, ignore_conflicts=True):
        transaction.on_commit(lambda: wake(task.queue))
