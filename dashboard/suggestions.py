"""Advice on a Standard, gathered from its reviews as they finish."""

from typing import Any, NamedTuple

from django.db.models import Count
from django.dispatch import receiver

from contests.models import Contest
from dashboard.models import Remark
from reviews.models import Review
from reviews.signals import review_finished
from values.messages import Text, say

OFTEN = 0.3  # of a track's reviews
FEWEST_REVIEWS = 3  # for an open criterion to be a pattern
MOST_SUGGESTIONS = 10

OFTEN_OPEN = say(
    "This criterion is often left open. Say in the Standard what in a repository would show it, "
    "or plan for judges to score it."
)


class Suggestion(NamedTuple):
    track: str
    dimension: str
    criterion: str
    advice: Text
    reviews: int
    out_of: int


@receiver(review_finished)
def gather_remarks(review_id: int, **signal: Any) -> None:
    review = Review.objects.select_related("submission").get(pk=review_id)
    if review.submission.dry_run or not (report := review.report):
        return
    said = {(each.criterion or "", each.message) for each in report.run.suggestions}
    remarks = [Remark(review=review, criterion=criterion, advice=advice) for criterion, advice in said]
    if review.judged.exists():  # with no model, an open criterion says nothing about its wording
        remarks += [
            Remark(review=review, dimension=dimension.name, criterion=criterion.name)
            for dimension in report.dimensions
            for criterion in dimension.criteria
            if not criterion.settled
        ]
    Remark.objects.bulk_create(remarks)


def suggestions_for(contest: Contest) -> list[Suggestion]:
    reviews = Review.objects.filter(entry__track__contest=contest, standing=True, state=Review.State.DONE)
    totals = dict(reviews.order_by().values_list("entry__track__name").annotate(Count("pk")))
    remarks = Remark.objects.filter(review__entry__track__contest=contest, review__standing=True)
    groups = remarks.values_list("review__entry__track__name", "dimension", "criterion", "advice")
    suggestions = [
        Suggestion(track, dimension, criterion, advice or OFTEN_OPEN, count, totals.get(track, count))
        for track, dimension, criterion, advice, count in groups.annotate(count=Count("pk")).order_by(
            "-count"
        )
        if advice or count >= max(FEWEST_REVIEWS, OFTEN * totals.get(track, count))
    ]
    return suggestions[:MOST_SUGGESTIONS]
