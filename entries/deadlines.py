"""When a team may submit."""

from datetime import datetime

from django.utils import timezone

from contests.models import Contest
from entries.models import Team
from values.messages import Message, say


def closed_because(team: Team, moment: datetime) -> Message | None:
    """A deadline of 23:59:00 includes the whole of that second."""
    contest = team.contest
    now = contest.local_time(moment)
    if contest.opens_at and moment < contest.opens_at:
        opens = contest.local_time(contest.opens_at)
        return say("Submissions open at %(opens)s. It is now %(now)s.", opens=opens, now=now)
    if team.deadline and moment.replace(microsecond=0) > team.deadline + contest.grace:
        closed = contest.local_time(team.deadline + contest.grace)
        return say("Submissions closed at %(closed)s. It is now %(now)s.", closed=closed, now=now)
    return closed_by_results(contest)


def closed_by_results(contest: Contest) -> Message | None:
    """A version under embargo closes nothing, since teams must not learn of it."""
    if contest.publications.filter(released_at__lte=timezone.now()).exists():
        return say("The results are out, so the contest's entries can no longer change.")
    return None
