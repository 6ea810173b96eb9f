"""What stands in the way of publishing, and what an organiser should know before it."""

from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from contests.models import Contest, Track
from entries.models import Entry, Submission
from integrity.checking import coverage_of
from judging.models import Policy, Trial
from judging.standings import Standing, Unranked, standings_of
from results.models import Publication
from standards.scoring import Range
from values.messages import Text, say

Standings = dict[Track, list[Standing]]
Outcome = tuple[int | None, Range | None]  # a rank and a total


class Obstacle(NamedTuple):
    entry_id: int
    team: str
    track: str
    reason: Text


def standings_by_track(contest: Contest) -> Standings:
    return {track: standings_of(track) for track in contest.tracks.select_related("version")}


def obstacles_of(contest: Contest, standings: Standings) -> list[Obstacle]:
    fetching = Entry.objects.filter(
        track__contest=contest, latest__state=Submission.State.PINNED, disqualified_because=""
    )
    reason = say("Its newest submission is still being fetched")
    obstacles = {
        entry: Obstacle(entry, team, track, reason)
        for entry, team, track in fetching.values_list("pk", "team__name", "track__name")
    }
    labels = {why: str(why.label) for why in Unranked}
    for track, rows in standings.items():
        for row in rows:
            if row.unranked and row.entry_id not in obstacles:
                obstacles[row.entry_id] = Obstacle(row.entry_id, row.team, track.name, labels[row.unranked])
    return list(obstacles.values())


def cautions_of(contest: Contest, standings: Standings) -> list[Text]:
    cautions: list[Text] = []
    extended = contest.teams.aggregate(last=Max("extended_until"))["last"]
    closes = contest.closes_at
    if not closes or timezone.now() <= max(closes, extended or closes) + contest.grace:
        cautions.append(say("Teams can still submit. What arrives later is not in this version."))
    coverage = coverage_of(contest)
    if coverage.unchecked:
        cautions.append(say("Entries with no integrity check: %(count)s.", count=coverage.unchecked))
    if coverage.open_flags:
        cautions.append(say("Integrity flags that nobody has weighed: %(count)s.", count=coverage.open_flags))
    if Trial.objects.filter(track__contest=contest, state=Trial.State.STAGED).exists():
        cautions.append(say("A staged re-review is neither applied nor discarded."))
    has_final = Policy.of(contest.pk).finalists
    for track, rows in standings.items():
        if any(row.prize_tie for row in rows):
            cautions.append(say("In %(track)s, a tie runs across the prize line.", track=track.name))
        if has_final and rows and not any(row.finalist for row in rows):
            cautions.append(say("The final of %(track)s has not been held.", track=track.name))
    return cautions


def changed_since(publication: Publication | None, standings: Standings) -> set[int]:
    """The entries whose rank or total is not as it was published, and those that came or went."""
    rows = publication.results.values_list("entry", "rank", "total") if publication else ()
    then: dict[int, Outcome] = {entry: (rank, total) for entry, rank, total in rows}
    now: dict[int, Outcome] = {
        row.entry_id: (row.rank, row.summary.total if row.summary else None)
        for rows in standings.values()
        for row in rows
    }
    return {entry for entry in then.keys() | now.keys() if then.get(entry) != now.get(entry)}
