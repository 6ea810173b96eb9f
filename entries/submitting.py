"""Submitting and withdrawing. The form, the API, imports and the demo all come through here."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import IO

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from contests.models import Track
from entries.credentials import contests_credential, pin_for, seal_credential
from entries.deadlines import closed_because
from entries.models import Entry, Submission, Team
from entries.snapshot import Commands
from entries.sources.access import Credential
from entries.sources.archives import open_zip
from entries.sources.limits import Limits
from entries.storing import mark_stored, save_snapshot
from entries.tasks import fetch_submission
from values.messages import Refusal, say

MOST_DRY_RUNS = 50


@dataclass(frozen=True)
class Offer:
    """What a team hands in: a repository's URL or a zip."""

    url: str = ""
    ref: str = ""
    base_branch: str = ""
    credential: Credential | None = None
    upload: IO[bytes] | None = None
    commands: Commands = field(default_factory=Commands)
    dry_run: bool = False
    imported: bool = False  # by an organiser, whom neither the deadline nor the quota binds


def submit_entry(
    team: Team, track: Track, offer: Offer, by: User | None, arrived_at: datetime | None = None
) -> Submission:
    """Freeze what is offered. A refused attempt is recorded, and leaves the earlier submission standing."""
    entry, _ = Entry.objects.get_or_create(team=team, track=track)
    submission = Submission.objects.create(
        entry=entry,
        by=by,
        arrived_at=arrived_at or timezone.now(),
        dry_run=offer.dry_run,
        commands=offer.commands,
    )
    try:
        _check_offer(submission, offer)
        _freeze(submission, offer)
        return _accept(submission, offer)
    except Refusal as refusal:
        submission.snapshot.delete(save=False)
        Submission.objects.filter(pk=submission.pk).update(
            state=Submission.State.REFUSED, problem=refusal.message
        )
        raise


def withdraw_entry(entry: Entry) -> None:
    now = timezone.now()
    if closed := closed_because(entry.team, now):
        raise Refusal(closed)
    Entry.objects.filter(pk=entry.pk).update(withdrawn_at=now)


@transaction.atomic
def retry_fetch(submission: Submission) -> None:
    """The same commits, as of the same arrival. The team's token is gone, so the organiser's stands in."""
    failed = Submission.objects.filter(pk=submission.pk, state=Submission.State.FAILED)
    contest = submission.entry.track.contest
    credential = contests_credential(contest, submission.pin.url) if submission.pin else None
    sealed = seal_credential(credential)
    if not failed.update(state=Submission.State.PINNED, problem=None, sealed_credential=sealed):
        raise Refusal(say("Only a submission that could not be fetched can be fetched again."))
    fetch_submission.enqueue(submission.pk, lane=contest.pk)


def _check_open(submission: Submission) -> None:
    if closed := closed_because(submission.entry.team, submission.arrived_at):
        raise Refusal(closed)


def _check_offer(submission: Submission, offer: Offer) -> None:
    if not offer.imported:
        _check_open(submission)
    if bool(offer.url) == (offer.upload is not None):
        raise Refusal(say("Give either the repository's address or a zip, and not both."))
    if submission.entry.track.version.rubric.needs_base and not (offer.url and offer.base_branch):
        raise Refusal(
            say("This track judges an upgrade. Give a repository, and the base branch that it started from.")
        )


def _freeze(submission: Submission, offer: Offer) -> None:
    if offer.upload is not None:
        with open_zip(offer.upload, Limits()) as snapshot:
            save_snapshot(submission, snapshot)
        return
    pin, credential = pin_for(
        submission.entry.team, offer.url, offer.ref, offer.base_branch, offer.credential
    )
    submission.pin, submission.commit = pin, pin.commit
    submission.sealed_credential = seal_credential(credential)


@transaction.atomic
def _accept(submission: Submission, offer: Offer) -> Submission:
    entry = submission.entry = Entry.objects.select_for_update().get(pk=submission.entry_id)
    if entry.latest and not entry.withdrawn_at and _repeats(submission, entry.latest):
        submission.snapshot.delete(save=False)
        submission.delete()
        return entry.latest
    if not offer.imported:
        _check_open(submission)  # results may have come out while the repository was being reached
        _check_quota(submission)
    submission.state = Submission.State.PINNED
    submission.save()
    if not submission.dry_run and (not entry.latest or entry.latest.arrived_at <= submission.arrived_at):
        Entry.objects.filter(pk=entry.pk).update(latest=submission)
    if submission.snapshot:
        mark_stored(submission)
    else:
        fetch_submission.enqueue(submission.pk, lane=entry.track.contest_id)
    return submission


def _repeats(submission: Submission, latest: Submission) -> bool:
    """A second click, or the same thing sent again, costs the team nothing."""
    if submission.dry_run or latest.state == Submission.State.FAILED:
        return False
    return (submission.commit, submission.pin, submission.commands) == (
        latest.commit,
        latest.pin,
        latest.commands,
    )


def _check_quota(submission: Submission) -> None:
    earlier, quota = submission.entry.submissions, submission.entry.team.contest.quota
    if submission.dry_run:
        if earlier.filter(dry_run=True).exclude(commit="").count() >= MOST_DRY_RUNS:
            raise Refusal(say("This entry has had all %(count)s of its dry runs.", count=MOST_DRY_RUNS))
    elif earlier.counted().count() >= quota:
        raise Refusal(say("This entry has used all %(count)s of its submissions.", count=quota))
