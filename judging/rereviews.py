"""Staged re-review: try another version or model on a track, see what would move, then apply or discard."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from contests.models import Track
from entries.models import Entry
from judging.models import Rereview, Sheet
from judging.recounting import recount
from judging.standings import Standing, standings_of
from reviews.model.endpoint import Endpoint
from reviews.models import Review
from reviews.reviewing import cancel_review, make_standing, retry_review, start_review
from standards.models import StandardVersion
from values.messages import Refusal, say

STOPPED = (Review.State.FAILED, Review.State.CANCELLED)


class Move(NamedTuple):
    before: Standing
    after: Standing

    @property
    def moves(self) -> bool:
        before, after = self
        if after.summary is None:
            return False
        if before.summary is None or (before.rank, before.unranked) != (after.rank, after.unranked):
            return True
        return (before.summary.total, before.summary.machine) != (after.summary.total, after.summary.machine)


@transaction.atomic
def stage_rereview(track: Track, version: StandardVersion, model: str, by: User) -> Rereview:
    """Entries that are out are reviewed too, so that one that comes back is under the same version."""
    if model and not Endpoint().configured:
        raise Refusal(say("No model is connected, so there is none to try. Leave the model's name empty."))
    Track.objects.select_for_update().get(pk=track.pk)
    if track.rereviews.filter(state=Rereview.State.STAGED).exists():
        raise Refusal(say("This track already has a staged re-review. Apply or discard it first."))
    rereview = Rereview.objects.create(track=track, version=version, model=model, by=by)
    entries = track.entries.exclude(submission=None).select_related("submission__entry__track__contest")
    submissions = [entry.submission for entry in entries if entry.submission]
    rereview.reviews.add(*(start_review(submission, version, model) for submission in submissions))
    return rereview


def reviews_of(rereview: Rereview) -> QuerySet[Review]:
    """Without those of submissions that teams have since replaced."""
    return rereview.reviews.filter(submission=F("entry__submission"))


def moves_of(rereview: Rereview) -> list[Move]:
    """Every eligible entry, in the order that applying the re-review would give."""
    if rereview.state != Rereview.State.STAGED:
        return []
    before = {standing.entry_id: standing for standing in standings_of(rereview.track)}
    after = standings_of(rereview.track, rereview)
    return [Move(before[each.entry_id], each) for each in after if each.entry_id in before]


@transaction.atomic
def apply_rereview(rereview: Rereview) -> None:
    _lock_staged(rereview)
    track = rereview.track
    reviewed = reviews_of(rereview).filter(state=Review.State.DONE).values("entry")
    if left := Entry.objects.eligible().filter(track=track).exclude(pk__in=reviewed).count():
        raise Refusal(say("Entries whose new review has not finished: %(count)s.", count=left))
    track.version = rereview.version
    track.save(update_fields=["version"])
    for review in reviews_of(rereview).select_related("entry"):
        make_standing(review)
    _close(rereview, Rereview.State.APPLIED)
    recount(track, track.entries.values_list("pk", flat=True))
    # A tab that is still open shows the old criteria, and the old proposals.
    Sheet.objects.current().filter(entry__track=track).update(revision=F("revision") + 1)


@transaction.atomic
def retry_rereview(rereview: Rereview) -> None:
    _lock_staged(rereview)
    for review in reviews_of(rereview).filter(state__in=STOPPED):
        retry_review(review)


@transaction.atomic
def discard_rereview(rereview: Rereview, by: User) -> None:
    _lock_staged(rereview)
    for review in rereview.reviews.filter(state__in=Review.UNFINISHED):
        cancel_review(review, by)
    _close(rereview, Rereview.State.DISCARDED)


def model_of(track: Track) -> str:
    """The model that the track was last moved to, or nothing for the usual one."""
    return track.rereviews.filter(state=Rereview.State.APPLIED).values_list("model", flat=True).first() or ""


def follow_submission(review: Review) -> None:
    """A new submission gets its track's model, and a place in any staged re-review."""
    track = review.entry.track
    if model := model_of(track):
        Review.objects.filter(pk=review.pk, model="", state=Review.State.INSPECTING).update(model=model)
    for rereview in track.rereviews.filter(state=Rereview.State.STAGED).exclude(
        reviews__submission=review.submission
    ):
        rereview.reviews.add(start_review(review.submission, rereview.version, rereview.model))


def _lock_staged(rereview: Rereview) -> None:
    if not Rereview.objects.select_for_update().filter(pk=rereview.pk, state=Rereview.State.STAGED).first():
        raise Refusal(say("This re-review has already been applied or discarded."))


def _close(rereview: Rereview, state: Rereview.State) -> None:
    rereview.state = state
    rereview.save(update_fields=["state"])
