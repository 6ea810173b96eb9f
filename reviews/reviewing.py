"""Starting, cancelling and retrying reviews."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import User
from entries.models import Submission
from entries.signals import snapshot_stored
from reviews.models import Review, Stages
from reviews.progress import progress_of
from reviews.signals import standing_changed
from reviews.stopping import stop_review
from reviews.tasks import TASKS, advance
from standards.models import StandardVersion
from values.messages import Refusal, Text, say


@receiver(snapshot_stored)
def review_stored_snapshot(submission: Submission, **signal: Any) -> None:
    entry = submission.entry
    if submission.dry_run:
        start_review(submission, entry.track.version)
    elif entry.submission_id == submission.pk:
        make_standing(start_review(submission, entry.track.version))


@transaction.atomic
def start_review(submission: Submission, version: StandardVersion, model: str = "") -> Review:
    """The new review counts for nothing until it is made the standing one."""
    review = Review.objects.create(
        entry=submission.entry, submission=submission, version=version, model=model
    )
    Stages.objects.create(review=review)
    advance(review, Review.State.INSPECTING)
    return review


@transaction.atomic
def make_standing(review: Review) -> None:
    replaced = review.entry.reviews.filter(standing=True).exclude(pk=review.pk)
    for unfinished in replaced.filter(state__in=Review.UNFINISHED):
        unfinished.standing = False
        _cancel(unfinished, say("A newer review took its place."))
    replaced.update(standing=False)
    Review.objects.filter(pk=review.pk).update(standing=True)
    review.standing = True
    standing_changed.send(Review, review=review)


@transaction.atomic
def cancel_review(review: Review, by: User) -> None:
    _cancel(review, say("%(name)s cancelled the review.", name=str(by)))


@transaction.atomic
def retry_review(review: Review) -> None:
    """Go on from the last stage that was stored. Calls that the model has answered are not paid for again."""
    state = Review.objects.select_for_update(no_key=True).values_list("state", flat=True).get(pk=review.pk)
    if state not in (Review.State.FAILED, Review.State.CANCELLED):
        raise Refusal(say("Only a review that failed or was cancelled can be retried."))
    progress = progress_of(review)
    if progress.ran:
        advance(review, Review.State.JUDGING)
    elif progress.inspected:
        advance(review, Review.State.RUNNING)
    else:
        advance(review, Review.State.INSPECTING)


def _cancel(review: Review, reason: Text) -> None:
    """Jobs go first: a worker that is storing a stage holds its job's row, and may queue the next."""
    for stage in TASKS.values():
        stage.cancel(review.pk)
    if Review.objects.filter(pk=review.pk, state__in=Review.UNFINISHED).exists():
        stop_review(review, Review.State.CANCELLED, reason)
