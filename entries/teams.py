"""Forming, joining and leaving teams."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from contests.invitations import use_invitation
from contests.models import Contest, Invitation, Role
from contests.roles import grant_role, people
from entries.models import Member, Team, new_code
from values.messages import Refusal, say


def team_of(user: User, contest: Contest) -> Team | None:
    return contest.teams.of(user).first()


@transaction.atomic
def create_team(contest: Contest, user: User, name: str) -> Team:
    team, created = Team.objects.get_or_create(contest=contest, name=name)
    if not created:
        raise Refusal(
            say("There is already a team named %(name)s. Ask it for its invitation link.", name=name)
        )
    join_team(team, user)
    return team


@transaction.atomic
def join_team(team: Team, user: User) -> None:
    member, _ = Member.objects.get_or_create(contest=team.contest, user=user, defaults={"team": team})
    if member.team != team:
        raise Refusal(say("You are already in the team %(name)s. Leave it first.", name=member.team.name))
    grant_role(team.contest, user, Role.Kind.CONTESTANT)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    use_invitation(invitation, user)
    for team in Team.objects.filter(pk=invitation.team_id or 0):
        join_team(team, user)


@transaction.atomic
def leave_team(team: Team, user: User) -> None:
    team.members.filter(user=user).delete()
    if team.members.exists():
        return
    if team.entries.exclude(latest=None).exists():
        raise Refusal(say("You are the last member of a team that has submitted, so you cannot leave it."))
    team.delete()


def renew_invitation(team: Team) -> None:
    """The old link stops working."""
    team.join_code = new_code()
    team.save(update_fields=["join_code"])


def members_of(team: Team) -> QuerySet[User]:
    return User.objects.filter(memberships__team=team)


def team_and_organisers(team: Team) -> set[User]:
    return {*members_of(team), *people(team.contest, Role.Kind.ORGANISER)}
