"""Figures for Prometheus. They are read from the database, so every web machine gives the same."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

from django.db.models import Count, Min, Sum
from django.utils import timezone
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from contests.models import Contest
from entries.models import Submission
from jobs.models import Job
from jobs.queueing import Queue
from jobs.working import due_jobs
from reviews.model.endpoint import Endpoint
from reviews.models import ModelSlot, Review

QUEUES = get_args(Queue)


def metrics_text() -> bytes:
    registry = CollectorRegistry()
    registry.register(Figures())
    return generate_latest(registry)


class Figures(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield _jobs()
        yield _waits()
        yield _by_state("reviews", Review, Review.State.values)
        yield _by_state("submissions", Submission, Submission.State.values)
        yield _slots()
        overdue = Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=timezone.now())
        yield GaugeMetricFamily("proofmark_leases_ended", "Jobs that wait for the sweeper.", overdue.count())
        paused = Contest.objects.exclude(paused_because=None).count()
        yield GaugeMetricFamily("proofmark_contests_paused", "Contests whose reviews are paused.", paused)
        spent = Contest.objects.aggregate(spent=Sum("spent", default=0))["spent"]
        yield GaugeMetricFamily("proofmark_model_spent", "What calls with a known price have cost.", spent)


def _jobs() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily("proofmark_jobs", "Work still to be done.", labels=["queue", "state"])
    rows = Job.objects.values_list("queue", "state").annotate(Count("pk"))
    counts = {(queue, state): count for queue, state, count in rows}
    for labels in product(QUEUES, Job.State.values):
        gauge.add_metric(labels, counts.get(labels, 0))
    return gauge


def _waits() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(
        "proofmark_queue_wait_seconds", "How long the oldest due job has waited.", labels=["queue"]
    )
    oldest = dict(due_jobs().values_list("queue").annotate(Min("due_at")))
    now = timezone.now()
    for queue in QUEUES:
        gauge.add_metric([queue], (now - oldest.get(queue, now)).total_seconds())
    return gauge


def _by_state(name: str, model: type[Review] | type[Submission], states: list[str]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"proofmark_{name}", f"All {name}, by state.", labels=["state"])
    counts = dict(model.objects.order_by().values_list("state").annotate(Count("pk")))
    for state in states:
        gauge.add_metric([state], counts.get(state, 0))
    return gauge


def _slots() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(
        "proofmark_model_slots", "Calls allowed at once. A slot rests after a 429.", labels=["state"]
    )
    taken = ModelSlot.objects.filter(lease_until__gt=timezone.now())
    busy, resting = taken.exclude(holder="").count(), taken.filter(holder="").count()
    gauge.add_metric(["busy"], busy)
    gauge.add_metric(["resting"], resting)
    gauge.add_metric(["free"], max(Endpoint().concurrency - busy - resting, 0))
    return gauge
