"""Pausing a contest's calls to the model, and going on again."""

from django.db import transaction

from accounts.mail import notify
from accounts.models import User
from contests.models import Contest, Role
from contests.roles import people
from jobs.queueing import release
from values.messages import Text, say


@transaction.atomic
def pause_reviews(contest: Contest, reason: Text) -> None:
    if Contest.objects.filter(pk=contest.pk, paused_because=None).update(paused_because=reason):
        subject = say("Reviews are paused in %(contest)s", contest=contest.name)
        body = say("%(reason)s Nothing is lost. Resume the reviews when this is mended.", reason=reason)
        notify(people(contest, Role.Kind.ORGANISER), subject, body, contest.get_absolute_url())


def pause_by_hand(contest: Contest, by: User) -> None:
    """Nothing has gone wrong, so nobody is mailed."""
    reason = say("%(name)s paused them.", name=str(by))
    Contest.objects.filter(pk=contest.pk, paused_because=None).update(paused_because=reason)


@transaction.atomic
def resume_reviews(contest: Contest) -> None:
    Contest.objects.filter(pk=contest.pk).update(paused_because=None)
    release(contest.pk)
