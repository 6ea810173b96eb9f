"""Who may see what, where the answer spans several apps. Pages, the API and exports all ask here."""

from django.http import HttpRequest

from accounts.models import User
from entries.models import Team
from reviews.models import Review, ReviewQuerySet


class SignedInRequest(HttpRequest):
    """Every view gets one, unless it is marked `login_not_required`."""

    user: User


def reviews_with_source(user: User) -> ReviewQuerySet:
    """Reviews whose files, diff and screenshots the user may open. A team may open its own."""
    return Review.objects.visible_to(user) | Review.objects.filter(entry__team__in=Team.objects.of(user))


def reviews_with_scores(user: User) -> ReviewQuerySet:
    """Reviews whose machine scores, reasons and transcripts the user may read."""
    return Review.objects.visible_to(user)
