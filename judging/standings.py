"""Where a track's eligible entries stand. Pages, the API, exports and publishing all read this.

    standings_of(track)           every eligible entry, best first, from small stored summaries
    details_of(track, entry_ids)  the final, the machine's and each judge's figures, down to the criterion

Figures follow the order of `track.version.rubric`; `judging.criteria.places_of` gives each criterion's
key and position. Judges' words are on `Sheet.objects.current()` and its `marks`. Nothing here asks who is
looking: that is for `web.visibility`.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from contests.models import Track
from entries.models import Entry
from judging.arithmetic import Rank, rank
from judging.figures import Detail, Summary
from judging.models import Finalist, Policy, Rereview, Tally


class Unranked(TextChoices):
    NOT_REVIEWED = "not_reviewed", _("Its review has not finished")
    OTHER_VERSION = "other_version", _("Reviewed under another version of the Standard")
    RECOUNTING = "recounting", _("Its score is being recounted")
    NO_JUDGE = "no_judge", _("No judge is assigned")
    AWAITING_JUDGES = "awaiting_judges", _("Waiting for judges")
    NEEDS_LOOK = "needs_look", _("A judge's sheet needs another look")
    OPEN_POINTS = "open_points", _("An unknown fact leaves points open")


class Standing(NamedTuple):
    entry_id: int
    team: str
    review_id: int | None  # None, like `summary`, until there is a report under the track's version
    summary: Summary | None  # with no finished sheet, its total is the machine's
    finalist: bool  # finalists rank above the rest, on the final round's sheets alone
    unranked: Unranked | None  # None exactly when there is a rank
    rank: int | None = None
    shared: bool = False  # another entry has the same rank
    prize_tie: bool = False  # the tie runs across the last prize place


def standings_of(track: Track, rereview: Rereview | None = None) -> list[Standing]:
    """The unranked come last. With a re-review, these are the standings that applying it would give."""
    policy = Policy.of(track.contest_id)
    standings = _unranked_standings(track, rereview, policy)
    merits = _merits(track, standings, policy)
    finalists = {standing.entry_id for standing in standings if standing.finalist}
    ranks = rank({entry: merit for entry, merit in merits.items() if entry in finalists})
    ranks |= rank({entry: merit for entry, merit in merits.items() if entry not in finalists}, len(finalists))
    placed = [_place(standing, ranks.get(standing.entry_id), policy) for standing in standings]
    return sorted(placed, key=lambda standing: (standing.rank is None, standing.rank or 0))


def details_of(track: Track, entry_ids: Iterable[int] | None = None) -> dict[int, Detail]:
    """By entry, for those reviewed under the track's version. With no ids, for all that are eligible."""
    wanted = Entry.objects.eligible().filter(track=track) if entry_ids is None else list(entry_ids)
    tallies = _tallies(track, None).filter(review__entry__in=wanted, review__version=track.version_id)
    return dict(tallies.filter(stale=False).values_list("review__entry", "detail"))


def judges_wanted(policy: Policy, summary: Summary) -> int:
    """How many judges an entry should have in the first round."""
    return 0 if policy.machine_alone and summary.machine.settled else policy.judges_an_entry


def _tallies(track: Track, rereview: Rereview | None) -> QuerySet[Tally]:
    if rereview:
        return Tally.objects.filter(review__rereviews=rereview)
    return Tally.objects.filter(review__entry__track=track, review__standing=True)


def _unranked_standings(track: Track, rereview: Rereview | None, policy: Policy) -> list[Standing]:
    version = (rereview or track).version_id
    tallies = _tallies(track, rereview)
    rows = tallies.values_list("review__submission", "review__version", "review", "summary")
    stale = set(tallies.filter(stale=True).values_list("review", flat=True))
    tallied = {row[0]: row[1:] for row in rows}
    finalists = set(Finalist.objects.filter(entry__track=track).values_list("entry", flat=True))
    entries = Entry.objects.eligible().filter(track=track).values_list("pk", "team__name", "submission")
    standings = []
    for entry, team, submission in entries:
        finalist = entry in finalists
        reviewed_under, review, summary = tallied.get(submission, (None, None, None))
        if summary is None or reviewed_under != version:
            why = Unranked.OTHER_VERSION if summary else Unranked.NOT_REVIEWED
            standings.append(Standing(entry, team, None, None, finalist, why))
        elif review in stale:
            standings.append(Standing(entry, team, None, None, finalist, Unranked.RECOUNTING))
        else:
            standings.append(
                Standing(entry, team, review, summary, finalist, _why(summary, finalist, policy))
            )
    return standings


def _why(summary: Summary, finalist: bool, policy: Policy) -> Unranked | None:
    wanted = max(1, summary.assigned) if finalist else judges_wanted(policy, summary)
    if wanted and not summary.assigned:
        return Unranked.NO_JUDGE
    if len(summary.judges) < min(wanted, summary.assigned):
        return Unranked.AWAITING_JUDGES
    if summary.needs_look:
        return Unranked.NEEDS_LOOK
    return None if summary.total.settled else Unranked.OPEN_POINTS


def _merits(track: Track, standings: list[Standing], policy: Policy) -> dict[int, tuple[float, ...]]:
    """Each exact score is rounded once, to the nearest float, so equal scores stay equal."""
    arrivals: dict[int, datetime] = {}
    if policy.tie_break == Policy.TieBreak.EARLIER:
        arrivals = dict(track.entries.eligible().values_list("pk", "submission__arrived_at"))
    merits = {}
    for standing in standings:
        if standing.summary and not standing.unranked:
            merit = [float(standing.summary.total.low)]
            if policy.tie_break == Policy.TieBreak.DIMENSIONS:
                merit += (float(score.low) for score in standing.summary.dimensions)
            if arrived := arrivals.get(standing.entry_id):
                merit.append(-arrived.timestamp())
            merits[standing.entry_id] = tuple(merit)
    return merits


def _place(standing: Standing, found: Rank | None, policy: Policy) -> Standing:
    if found is None:
        return standing
    prize_tie = found.straddles(policy.prize_places)
    return standing._replace(rank=found.number, shared=found.shared_by > 1, prize_tie=prize_tie)
