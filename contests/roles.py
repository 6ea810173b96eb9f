"""Who is what in a contest."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from contests.models import Contest, Role
from values.messages import Refusal, say


def grant_role(contest: Contest, user: User, kind: str) -> None:
    Role.objects.get_or_create(contest=contest, user=user, kind=kind)
    if kind == Role.Kind.ORGANISER and not user.is_staff:
        user.is_staff = True
        user.save(update_fields=["is_staff"])


@transaction.atomic
def revoke_role(role: Role) -> None:
    contest, user = Contest.objects.select_for_update(no_key=True).get(pk=role.contest_id), role.user
    if role.kind == Role.Kind.ORGANISER and not people(contest, role.kind).exclude(pk=user.pk).exists():
        raise Refusal(say("A contest needs an organiser. Invite another one first."))
    role.delete()
    contest.invitations.filter(kind=role.kind, used_by=user).delete()
    if role.kind == Role.Kind.CONTESTANT:
        user.memberships.filter(contest=contest).delete()
    if role.kind == Role.Kind.ORGANISER:
        contest.invitations.open().filter(kind=role.kind).delete()  # they could have copied these links
        user.is_staff = user.is_superuser or user.roles.filter(kind=role.kind).exists()
        user.save(update_fields=["is_staff"])


def roles_of(user: User, contest: Contest) -> set[str]:
    kinds = set(contest.roles.filter(user=user).values_list("kind", flat=True))
    return kinds | {Role.Kind.ORGANISER} if user.is_superuser else kinds


def people(contest: Contest, kind: str) -> QuerySet[User]:
    return User.objects.filter(roles__contest=contest, roles__kind=kind)
