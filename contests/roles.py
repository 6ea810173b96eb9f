"""Who is what in a contest."""

from django.db.models import QuerySet

from accounts.models import User
from contests.models import Contest, Role


def grant_role(contest: Contest, user: User, kind: str) -> None:
    Role.objects.get_or_create(contest=contest, user=user, kind=kind)
    if kind == Role.Kind.ORGANISER and not user.is_staff:
        user.is_staff = True
        user.save(update_fields=["is_staff"])


def roles_of(user: User, contest: Contest) -> set[str]:
    kinds = set(contest.roles.filter(user=user).values_list("kind", flat=True))
    return kinds | {Role.Kind.ORGANISER} if user.is_superuser else kinds


def people(contest: Contest, kind: str) -> QuerySet[User]:
    return User.objects.filter(roles__contest=contest, roles__kind=kind)
