"""When a team may submit."""

from datetime import datetime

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
    return None
