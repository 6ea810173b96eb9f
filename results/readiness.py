"""What stands in the way of publishing, and what an organiser should know before it."""

from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from contests.models import Contest, ImportedEntry, Track
from dashboard.failures import failures_in
from entries.deadlines import closed_by_results
from entries.models import Entry, Submission
from integrity.checking import coverage_of
from judging.models import Policy, Rereview
from judging.standings import Standing, Unranked, standings_of
from results.models import Publication
from standards.scoring import Range
from values.messages import Text, say

Standings = dict[Track, list[Standing]]
Outcome = tuple[int | None, Range | None]  # a rank and a total


class Obstacle(NamedTuple):
    entry_id: int | None  # None for an imported row that is not yet an entry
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
    return [*obstacles.values(), *_waiting_imports(contest)]


def _waiting_imports(contest: Contest) -> list[Obstacle]:
    rows = ImportedEntry.objects.filter(track__contest=contest, state=ImportedEntry.State.WAITING)
    reason = str(ImportedEntry.State.WAITING.label)
    return [
        Obstacle(None, team, track, reason) for team, track in rows.values_list("team_name", "track__name")
    ]


def cautions_of(contest: Contest, standings: Standings) -> list[Text]:
    cautions: list[Text] = []
    if _takes_submissions(contest):
        cautions.append(say("Teams can still submit. What arrives later is not in this version."))
    if lost := sum(failure.kind != "review" for failure in failures_in(contest)):
        cautions.append(say("Submissions that could not be imported or fetched: %(count)s.", count=lost))
    coverage = coverage_of(contest)
    if coverage.unchecked:
        cautions.append(say("Entries with no integrity check: %(count)s.", count=coverage.unchecked))
    if coverage.open_flags:
        cautions.append(say("Integrity flags that nobody has weighed: %(count)s.", count=coverage.open_flags))
    if Rereview.objects.filter(track__contest=contest, state=Rereview.State.STAGED).exists():
        cautions.append(say("A staged re-review is neither applied nor discarded."))
    has_final = Policy.of(contest.pk).finalists
    for track, rows in standings.items():
        if any(row.prize_tie for row in rows):
            cautions.append(say("In %(track)s, a tie runs across the prize line.", track=track.name))
        if has_final and rows and not any(row.finalist for row in rows):
            cautions.append(say("The final of %(track)s has not been held.", track=track.name))
    return cautions


def _takes_submissions(contest: Contest) -> bool:
    if closed_by_results(contest):
        return False
    extended = contest.teams.aggregate(last=Max("extended_until"))["last"]
    closes = contest.closes_at
    return not closes or timezone.now() <= max(closes, extended or closes) + contest.grace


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
