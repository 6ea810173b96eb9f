"""The jobs of a check. They import `finding` as they run, which keeps numpy out of the web process."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from contests.models import Contest
from entries.credentials import access_with, unseal_credential
from entries.models import Entry, Submission
from entries.sources.errors import Unreachable
from entries.sources.fetching import fetch
from entries.sources.limits import Limits
from integrity.models import Check, Flag, Starter, Traits
from jobs.models import Job
from jobs.queueing import Lease, TryLater, task
from jobs.working import due_jobs
from values.messages import Text

GIVE_WAY = timedelta(seconds=3)


def competing(contest: Contest) -> QuerySet[Submission]:
    entries = Entry.objects.filter(track__contest=contest, withdrawn_at=None)
    return Submission.objects.filter(pk__in=entries.values("submission"))


def _fail_check(contest_id: int, reason: Text) -> None:
    Check.objects.filter(contest=contest_id).update(running=False, problem=reason)


@task("inspect", tries=3, give_up=_fail_check)
def check_contest(lease: Lease) -> None:
    """Reads one entry a turn, and takes no turn while any contest's review is waiting for this queue."""
    from integrity.finding import find_flags, traits_of

    if due_jobs().filter(queue="inspect").exclude(task=check_contest.name).exists():
        lease.row.update(state=Job.State.WAITING, holder="", tries=0, due_at=timezone.now() + GIVE_WAY)
        return
    contest = Contest.objects.get(pk=lease.job.subject)
    if unread := competing(contest).filter(traits=None).first():
        traits = traits_of(unread)
        with lease.finishing():
            traits.save()
            check_contest.enqueue(contest.pk, lane=contest.pk)
        return
    read = competing(contest).exclude(traits=None).select_related("traits", "entry")
    submissions = list(read.order_by("arrived_at", "pk"))
    flags = find_flags(contest, submissions)
    with lease.finishing():
        _replace_open_flags(contest, flags)
        Traits.objects.filter(submission__in=submissions).update(compared=True)
        Check.objects.filter(contest=contest).update(running=False, finished_at=timezone.now())


def _replace_open_flags(contest: Contest, found: list[Flag]) -> None:
    """What a person decided stays, and a flag that is found again keeps its address."""
    known = {(flag.kind, flag.submission_id, flag.other_id): flag for flag in contest.flags.all()}
    new, again = [], []
    for flag in found:
        earlier = known.pop((flag.kind, flag.submission_id, flag.other_id), None)
        if not earlier:
            new.append(flag)
        elif earlier.state == Flag.State.OPEN and earlier.detail != flag.detail:
            flag.pk = earlier.pk
            again.append(flag)
    contest.flags.filter(pk__in=[flag.pk for flag in known.values()], state=Flag.State.OPEN).delete()
    Flag.objects.bulk_update(again, ["detail", "share", "passages"])
    Flag.objects.bulk_create(new)


def _fail_starter(starter_id: int, reason: Text) -> None:
    Starter.objects.filter(pk=starter_id).update(fetching=False, problem=reason, sealed_credential="")


@task("fetch", tries=3, give_up=_fail_starter)
def fetch_starter(lease: Lease) -> None:
    from integrity.finding import stored_fingerprints

    starter = Starter.objects.get(pk=lease.job.subject)
    access = access_with(unseal_credential(starter.sealed_credential))
    try:
        with fetch(starter.pin, access, Limits()) as snapshot:
            fingerprints = stored_fingerprints(snapshot)
    except Unreachable as refusal:
        raise TryLater(refusal.message) from refusal
    with lease.finishing():
        fetched = Starter.objects.filter(pk=starter.pk)
        fetched.update(fingerprints=fingerprints, fetching=False, sealed_credential="")
