"""Inviting people to a contest, by a link or by mail."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts.mail import post_all
from accounts.models import Letter, User
from contests.models import Contest, Invitation, Role
from contests.roles import grant_role
from values.messages import Refusal, say
from values.text import fold

LONGEST_ADDRESS = 254
_BETWEEN_ADDRESSES = re.compile(r"[\s,;，；、<>()\"]+")


def addresses_in(text: str) -> list[str]:
    """Mail addresses as they are pasted: in any list, with or without names before them."""
    words = (fold(word).removeprefix("mailto:") for word in _BETWEEN_ADDRESSES.split(text))
    addresses = list(dict.fromkeys(word for word in words if "@" in word))
    for line in text.splitlines():
        if line.strip() and "@" not in fold(line):
            raise _not_an_address(line)
    for address in addresses:
        try:
            validate_email(address)
        except ValidationError:
            raise _not_an_address(address) from None
        if len(address) > LONGEST_ADDRESS:
            raise _not_an_address(address)
    return addresses


def _not_an_address(text: str) -> Refusal:
    return Refusal(say("“%(text)s” is not a mail address.", text=text.strip()[:80]))


@transaction.atomic
def invite(contest: Contest, kind: str, addresses: list[str]) -> list[Invitation]:
    """Without addresses, a link to pass on. An address that is still invited is mailed its link again."""
    if not addresses:
        return [contest.invitations.create(kind=kind)]
    waiting = {each.email: each for each in contest.invitations.open().filter(kind=kind)}
    new = [Invitation(contest=contest, kind=kind, email=each) for each in addresses if each not in waiting]
    invitations = Invitation.objects.bulk_create(new) + [
        waiting[each] for each in addresses if each in waiting
    ]
    mail_invitations(contest, invitations)
    return invitations


def mail_invitations(contest: Contest, invitations: list[Invitation]) -> None:
    subject = str(say("You are invited to %(contest)s", contest=contest.name))
    letters = [Letter(to=each.email, subject=subject, body=_body(contest, each)) for each in invitations]
    post_all(letters, contest.bulk_lane)


def _body(contest: Contest, invitation: Invitation) -> str:
    return (
        f"{describe_invitation(contest, invitation)}\n{say('This link works once.')}\n\n{invitation.link}\n"
    )


def describe_invitation(contest: Contest, invitation: Invitation) -> str:
    if invitation.kind == Role.Kind.ORGANISER:
        return str(say("You are invited to organise %(contest)s.", contest=contest.name))
    if invitation.kind == Role.Kind.JUDGE:
        return str(say("You are invited to judge %(contest)s.", contest=contest.name))
    if team := invitation.team_name:
        return str(say("You are invited to %(team)s, in %(contest)s.", team=team, contest=contest.name))
    return str(say("You are invited to enter %(contest)s.", contest=contest.name))


@transaction.atomic
def use_invitation(invitation: Invitation, user: User) -> None:
    still_open = Invitation.objects.open().filter(pk=invitation.pk)
    if not still_open.update(used_by=user if invitation.single_use else None):
        raise Refusal(say("This invitation has been used or revoked. Ask the organiser for a new one."))
    grant_role(invitation.contest, user, invitation.kind)
