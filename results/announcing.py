"""Mailing teams once a version is out. The mail holds a link, and never a score."""

import logging

from accounts.mail import notify
from entries.teams import members_of
from jobs.models import Job
from jobs.queueing import Lease, TryLater, task
from results.models import Publication, Result
from values.messages import Text, say

log = logging.getLogger(__name__)

TEAMS_A_TURN = 50  # so that no transaction is long


def schedule_announcement(publication: Publication) -> None:
    announce.enqueue(publication.pk, lane=publication.contest_id)
    Job.objects.filter(task=announce.name, subject=publication.pk).update(due_at=publication.released_at)


def _give_up(publication_id: int, reason: Text) -> None:
    log.error("Publication %s could not be announced: %s", publication_id, reason)


@task("fetch", tries=20, give_up=_give_up)
def announce(lease: Lease) -> None:
    publication = Publication.objects.select_related("contest").get(pk=lease.job.subject)
    if publication.embargoed:
        raise TryLater(say("The embargo has not ended."))
    waiting = publication.results.filter(to_announce=True)
    with lease.finishing():
        turn = list(waiting.select_related("entry__team").defer("rulings")[:TEAMS_A_TURN])
        for result in turn:
            notify(members_of(result.entry.team), *_letter(publication, result), result.get_absolute_url())
        waiting.filter(pk__in=[result.pk for result in turn]).update(to_announce=False)
        if waiting.exists():
            announce.enqueue(publication.pk, lane=publication.contest_id)


def _letter(publication: Publication, result: Result) -> tuple[Text, Text]:
    if publication.number == 1:
        subject = say("The results of %(contest)s are out", contest=publication.contest_name)
    else:
        subject = say("Your result in %(contest)s has changed", contest=publication.contest_name)
    if not publication.appeals_until:
        return subject, say("Your report for %(track)s is ready.", track=result.track_name)
    until = publication.contest.local_time(publication.appeals_until)
    return subject, say(
        "Your report for %(track)s is ready. You can appeal until %(time)s.",
        track=result.track_name,
        time=until,
    )
