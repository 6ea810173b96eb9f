"""How a contest's reviews stand: the figures of the organiser's dashboard."""

from collections import Counter
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db.models import Case, CharField, Count, Exists, F, Min, OuterRef, Q, Subquery, Value, When
from django.utils import timezone

from accounts.mail import deliver
from contests.models import Contest, ImportedEntry
from entries.models import Entry, Submission
from jobs.models import Job
from reviews.model.endpoint import Endpoint
from reviews.models import Review, ReviewQuerySet
from values.messages import say

RECENT = 50  # the finished reviews from which cost and pace are forecast

STATES = {
    "importing": say("Imported, to be checked"),
    "pinned": say("Being fetched"),
    "inspecting": say("Reading the files"),
    "running": say("Running the entry"),
    "judging": say("Judging"),
    "done": say("Reviewed"),
    "not_fetched": say("Could not be fetched"),
    "failed": say("Review failed"),
    "cancelled": say("Review cancelled"),
    "withdrawn": say("Withdrawn"),
    "disqualified": say("Disqualified"),
}


class Overview(NamedTuple):
    """None is unknown."""

    states: dict[str, int]  # entries, by a key of STATES
    to_do: int
    waiting_since: datetime | None  # of the work that has been queued longest
    spent: float | None
    forecast_cost: float | None  # of the whole contest, once what is under way has ended
    forecast_finish: datetime | None


def reviews_in(contest: Contest) -> ReviewQuerySet:
    return Review.objects.filter(entry__track__contest=contest, submission__dry_run=False)


def overview_of(contest: Contest) -> Overview:
    states, reviews = _count_states(contest), reviews_in(contest)
    importing = ImportedEntry.objects.filter(track__contest=contest, state=ImportedEntry.State.WAITING)
    to_do = importing.count() + states["pinned"] + reviews.filter(state__in=Review.UNFINISHED).count()
    jobs = Job.objects.filter(lane__in=[contest.pk, contest.bulk_lane]).exclude(task=deliver.name)
    waiting_since = jobs.aggregate(since=Min("created_at", filter=~Q(state=Job.State.RUNNING)))["since"]
    recent = reviews.filter(state=Review.State.DONE).order_by("-finished_at")[:RECENT]
    finished = list(recent.values_list("finished_at", "spending"))
    spent = _spent(contest)
    finish = None
    if to_do and not contest.paused_because:
        busy_since = reviews.filter(state__in=Review.UNFINISHED).aggregate(since=Min("created_at"))["since"]
        began = min(filter(None, [busy_since, waiting_since]), default=timezone.now())
        finish = forecast_finish([time for time, _ in finished if time], began, to_do, timezone.now())
    cost = forecast_cost(spent, [spending.price or 0 for _, spending in finished], to_do)
    return Overview(states, to_do, waiting_since, spent, cost, finish)


def forecast_cost(spent: float | None, prices: list[float], to_do: int) -> float | None:
    if spent is None or not to_do:
        return spent
    return spent + to_do * fmean(prices) if prices else None


def forecast_finish(finished: list[datetime], began: datetime, to_do: int, now: datetime) -> datetime | None:
    """At the pace since the present backlog began, so that idle days before it do not count."""
    since = max(began, min(finished)) if len(finished) == RECENT else began
    count = sum(time > since for time in finished)
    return now + min((now - since) / count, timedelta(days=1)) * to_do if count else None


def _spent(contest: Contest) -> float | None:
    endpoint = Endpoint()
    if endpoint.configured and endpoint.price(0, 0, 0) is None:
        return None
    # A call made before the prices were set has left no mark on `Contest.spent`.
    unpriced = reviews_in(contest).filter(spending__contains='"price":null')
    return None if unpriced.exists() else contest.spent


def _count_states(contest: Contest) -> dict[str, int]:
    standing = Review.objects.filter(entry=OuterRef("pk"), standing=True).order_by().values("state")
    entries = Entry.objects.filter(track__contest=contest).exclude(latest=None).order_by()
    state = Case(
        When(~Q(disqualified_because=""), then=Value("disqualified")),
        When(withdrawn_at__isnull=False, then=Value("withdrawn")),
        When(latest__state=Submission.State.PINNED, then=F("latest__state")),
        When(submission=None, then=Value("not_fetched")),
        default=Subquery(standing),
        output_field=CharField(),
    )
    counts = Counter(entries.annotate(state=state).values_list("state", flat=True))
    counted = entries.filter(track=OuterRef("track"), team=OuterRef("team_id"))
    imported = ImportedEntry.objects.filter(~Exists(counted), track__contest=contest).order_by()
    rows = dict(imported.values_list("state").annotate(Count("pk")))
    counts["importing"] += rows.get(ImportedEntry.State.WAITING, 0)
    counts["not_fetched"] += rows.get(ImportedEntry.State.FAILED, 0)
    return {name: counts[name] for name in STATES}
