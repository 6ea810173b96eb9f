"""Saving what organisers set, from the admin and the API alike."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from contests.models import Contest, Role
from contests.roles import grant_role
from standards.models import StandardVersion


@transaction.atomic
def save_contest(contest: Contest, by: User, fields: Iterable[str]) -> None:
    """Only the given fields are written, since workers keep the spending and the pause on the same row."""
    if contest.pk:
        contest.save(update_fields=fields)
    else:
        contest.save()
        grant_role(contest, by, Role.Kind.ORGANISER)


def versions_for(user: User, contest: Contest | None) -> QuerySet[StandardVersion]:
    """What a track may use: the organiser's own, the presets, and what the contest already uses."""
    reachable = Q(pk__in=StandardVersion.objects.visible_to(user).values("pk"))
    if contest and contest.pk:
        reachable |= Q(pk__in=contest.tracks.values("version"))
    return StandardVersion.objects.filter(reachable).select_related("standard").defer("source", "rubric_json")
