"""Fetching the commits that a submission pinned."""

from accounts.mail import notify
from entries.credentials import access_with, unseal_credential
from entries.models import Submission
from entries.sources.errors import Unreachable
from entries.sources.fetching import fetch
from entries.sources.limits import Limits
from entries.storing import mark_stored, save_snapshot
from entries.teams import team_and_organisers
from jobs.queueing import Lease, TryLater, task
from values.messages import Text, say


def fail_submission(submission_id: int, reason: Text) -> None:
    failed = Submission.objects.filter(pk=submission_id)
    failed.update(state=Submission.State.FAILED, problem=reason, sealed_credential="")
    for submission in failed.filter(dry_run=False):
        entry = submission.entry
        subject = say("The submission of %(team)s could not be fetched", team=entry.team.name)
        body = say(
            "%(reason)s It does not count against the team's submissions, and any earlier one still stands.",
            reason=reason,
        )
        notify(team_and_organisers(entry.team), subject, body, entry.get_absolute_url())


# The tries outlast half an hour of a git host's outage.
@task("fetch", tries=60, give_up=fail_submission)
def fetch_submission(lease: Lease) -> None:
    submission = Submission.objects.select_related("entry__team__contest", "entry__track").get(
        pk=lease.job.subject
    )
    assert submission.pin
    access = access_with(unseal_credential(submission.sealed_credential))
    history = submission.entry.team.contest.opens_at is not None  # to show work from before it opened
    try:
        with fetch(submission.pin, access, Limits(), history=history) as snapshot:
            save_snapshot(submission, snapshot)
    except Unreachable as refusal:
        raise TryLater(refusal.message) from refusal
    with lease.finishing():
        mark_stored(submission)
