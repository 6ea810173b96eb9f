"""Asking for a check, naming starter code, and deciding on flags."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from contests.models import Contest
from entries.credentials import access_with, seal_credential
from entries.sources.address import parse_address
from entries.sources.limits import Limits
from entries.sources.pinning import locate
from integrity.models import Check, Flag, Starter
from integrity.tasks import check_contest, competing, fetch_starter
from values.messages import Refusal, Text, say


class Coverage(NamedTuple):
    """How far the checks have come. An entry that was not compared is not a clean one."""

    running: bool
    finished_at: datetime | None
    problem: Text | None
    entries: int
    read: int
    unchecked: int
    open_flags: int


def coverage_of(contest: Contest) -> Coverage:
    check = Check.objects.filter(contest=contest).first() or Check()
    submissions = competing(contest)
    return Coverage(
        running=check.running,
        finished_at=check.finished_at,
        problem=check.problem,
        entries=submissions.count(),
        read=submissions.exclude(traits=None).count(),
        unchecked=submissions.exclude(traits__compared=True).count(),
        open_flags=contest.flags.filter(state=Flag.State.OPEN).count(),
    )


@transaction.atomic
def start_check(contest: Contest) -> None:
    if contest.starters.filter(fetching=True).exists():
        raise Refusal(say("A starter repository is still being fetched. Check again when it is ready."))
    Check.objects.update_or_create(contest=contest, defaults={"running": True, "problem": None})
    check_contest.enqueue(contest.pk, lane=contest.pk)


def add_starter(contest: Contest, url: str) -> Starter:
    pin = locate(url, access_with(None), Limits())
    sealed = seal_credential(parse_address(url).credential)
    with transaction.atomic():
        starter = Starter.objects.create(contest=contest, pin=pin, sealed_credential=sealed)
        fetch_starter.enqueue(starter.pk, lane=contest.pk)
    return starter


@transaction.atomic
def remove_starter(starter: Starter) -> None:
    fetch_starter.cancel(starter.pk)
    starter.delete()


def decide_flag(flag: Flag, state: str, note: str, by: User) -> None:
    if not note.strip():
        raise Refusal(say("Write a note that says why. It is the record of this decision."))
    flag.state, flag.note, flag.decided_by, flag.decided_at = state, note.strip(), by, timezone.now()
    flag.save()
