"""Times as an organiser types them: on the clock of the contest's own zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from contests.models import Contest
from values.messages import Message, Refusal, say

YEARS = range(1970, 3000)


def in_zone(typed: datetime, zone: str) -> datetime:
    """A time that states its own offset keeps it."""
    if typed.year not in YEARS:
        raise Refusal(say("Check the year: it reads %(year)s.", year=typed.year))
    if typed.tzinfo:
        return typed
    first, second = (typed.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1))
    time = f"{typed:%Y-%m-%d %H:%M}"
    if first > second:
        raise Refusal(
            say("%(time)s does not exist in %(zone)s, as the clocks go forward then.", time=time, zone=zone)
        )
    if first < second:
        raise Refusal(
            say("%(time)s comes twice in %(zone)s, as the clocks go back then.", time=time, zone=zone)
        )
    return first


def useless_extension(contest: Contest, until: datetime | None) -> Message | None:
    """Why an extension to this time would do nothing, if so."""
    if until is None:
        return None
    if contest.closes_at is None:
        return say("The contest has no deadline to extend.")
    return say("An extension must end after the contest closes.") if until <= contest.closes_at else None
