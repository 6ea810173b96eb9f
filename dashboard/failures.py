"""What has stopped short of a report, and starting it again."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from contests.models import Contest, ImportedEntry
from dashboard.overview import reviews_in
from entries.importing.applying import retry_imports
from entries.models import Entry, Submission
from entries.submitting import retry_fetch
from reviews.models import Review
from reviews.reviewing import retry_review
from values.messages import Refusal, Text

KINDS = ("import", "fetch", "review")


class Failure(NamedTuple):
    kind: str
    id: int
    team: str
    entry: int | None
    problem: Text


def failures_in(contest: Contest) -> list[Failure]:
    columns = ("pk", "entry__team__name", "entry", "problem")
    imports = _imports(contest).values_list("pk", "team_name", "problem")
    return [
        *(Failure("review", *row) for row in _reviews(contest).values_list(*columns)),
        *(Failure("fetch", *row) for row in _fetches(contest).values_list(*columns)),
        *(Failure("import", pk, team, None, problem or "") for pk, team, problem in imports),
    ]


def retry_failures(contest: Contest, kind: str = "", pk: int | None = None) -> int:
    """One failure, or else all of them. A review that someone cancelled is retried only by name."""
    which: dict[str, Any] = {"pk": pk} if pk else {}
    count = 0
    if kind in ("", "import"):
        count += retry_imports(contest, _imports(contest).filter(**which))
    if kind in ("", "fetch"):
        for submission in _fetches(contest).filter(**which).select_related("entry__track__contest"):
            with suppress(Refusal):  # someone else has just retried it
                retry_fetch(submission)
                count += 1
    if kind in ("", "review"):
        for review in _reviews(contest).filter(**(which or {"state": Review.State.FAILED})):
            with suppress(Refusal):
                retry_review(review)
                count += 1
    return count


def _imports(contest: Contest) -> QuerySet[ImportedEntry]:
    failed = ImportedEntry.objects.filter(track__contest=contest, state=ImportedEntry.State.FAILED)
    submitted_since = Entry.objects.filter(
        track=OuterRef("track"), team=OuterRef("team_id"), latest__arrived_at__gt=OuterRef("imported_at")
    )
    return failed.exclude(Exists(submitted_since))


def _fetches(contest: Contest) -> QuerySet[Submission]:
    return Submission.objects.filter(
        entry__track__contest=contest, entry__latest=F("pk"), state=Submission.State.FAILED
    )


def _reviews(contest: Contest) -> QuerySet[Review]:
    return reviews_in(contest).filter(standing=True, state__in=[Review.State.FAILED, Review.State.CANCELLED])
