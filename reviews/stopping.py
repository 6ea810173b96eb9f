"""Ending a review without a report, and telling those who need to know."""

from accounts.mail import notify
from entries.teams import team_and_organisers
from reviews.models import Review
from values.messages import Text, say


def fail_review(review_id: int, reason: Text) -> None:
    for review in Review.objects.filter(pk=review_id):
        stop_review(review, Review.State.FAILED, reason)


def stop_review(review: Review, state: Review.State, reason: Text) -> None:
    Review.objects.filter(pk=review.pk).update(state=state, problem=reason)
    if review.standing:
        subject = say("The review of %(team)s has stopped", team=review.entry.team.name)
        body = say(
            "%(reason)s The submission still stands, and an organiser can start its review again.",
            reason=reason,
        )
        notify(team_and_organisers(review.entry.team), subject, body, review.entry.get_absolute_url())
