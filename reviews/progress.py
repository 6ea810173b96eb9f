"""How far a review has come. Nothing here reveals a score, so the team may see it."""

from typing import NamedTuple

from reviews.models import Review, Stages


class DimensionProgress(NamedTuple):
    name: str
    done: bool


class ReviewProgress(NamedTuple):
    inspected: bool
    ran: bool
    dimensions: list[DimensionProgress]


def progress_of(review: Review) -> ReviewProgress:
    stages = Stages.objects.filter(review=review)
    judged = set(review.judged.values_list("position", flat=True))
    finished = review.state == Review.State.DONE
    return ReviewProgress(
        inspected=stages.filter(inspection__isnull=False).exists(),
        ran=stages.filter(run__isnull=False).exists(),
        dimensions=[
            DimensionProgress(dimension.name, finished or position in judged)
            for position, dimension in enumerate(review.version.rubric.dimensions)
        ],
    )
