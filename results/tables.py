"""Today's results as three tables. A final score exists only where there is a rank; elsewhere it is None."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from accounts.models import User
from contests.models import Contest, Track
from entries.models import Entry
from judging.criteria import places_of
from judging.models import Mark, Sheet
from judging.standings import Standing, details_of
from results.readiness import standings_by_track
from standards.points import as_number
from standards.scoring import Range
from values.messages import Text, say

Cell = str | int | float | None

WHO = (say("Entry"), say("Team"), say("Track"))
SO_FAR = (say("So far, at least"), say("So far, at most"))


class Table(NamedTuple):
    name: Text
    headings: list[str]
    rows: list[list[Cell]]


def by_entry(contest: Contest) -> Table:
    standings = standings_by_track(contest)
    titles = {track: _distinct(each.name for each in track.version.rubric.dimensions) for track in standings}
    parts = _union(titles.values())
    entries = Entry.objects.filter(track__contest=contest, submission__isnull=False)
    commits = dict(entries.values_list("pk", "submission__commit"))
    rows: list[list[Cell]] = []
    for track, standing_rows in standings.items():
        out_of, standard = as_number(track.version.rubric.max), str(track.version)
        for row in standing_rows:
            summary = row.summary
            finals = dict(zip(titles[track], summary.dimensions, strict=True)) if summary and row.rank else {}
            rows.append(
                [
                    *(row.entry_id, row.team, track.name, status_of(row), row.rank),
                    _settled(summary.total if summary and row.rank else None),
                    out_of,
                    *(_settled(finals.get(part)) for part in parts),
                    *_ends(summary.total if summary else None),
                    _settled(summary.machine if summary else None),
                    len(summary.judges) if summary else 0,
                    commits.get(row.entry_id),
                    standard,
                ]
            )
    before = (*WHO, say("Status"), say("Rank"), say("Total"), say("Out of"))
    after = (*SO_FAR, say("Machine"), say("Judges"), say("Commit"), say("Standard"))
    headings = _distinct([*before, *parts, *after])
    for entry in entries.exclude(pk__in=entries.eligible()).select_related("team", "track"):
        status = say("Disqualified") if entry.disqualified_because else say("Withdrawn")
        rows.append([entry.pk, entry.team.name, entry.track.name, str(status), *[None] * (len(headings) - 4)])
    return Table(say("By entry"), headings, rows)


def by_criterion(contest: Contest) -> Table:
    rows = [row for track, rows in standings_by_track(contest).items() for row in _criteria(track, rows)]
    names = (*WHO, say("Dimension"), say("Criterion"), say("Points"), say("Out of"), *SO_FAR, say("Machine"))
    return Table(say("By criterion"), _distinct(names), rows)


def by_judge(contest: Contest) -> Table:
    """A row for each finished sheet that counts, with a column for each criterion."""
    standings = standings_by_track(contest)
    titles = {
        track: _distinct(f"{p.dimension.name} / {p.criterion.name}" for p in places_of(track.version.rubric))
        for track in standings
    }
    parts = _union(titles.values())
    judges, words = judges_of(contest), _words_of(contest)
    rows: list[list[Cell]] = []
    for track, standing_rows in standings.items():
        details = details_of(track)
        for row in standing_rows:
            for judge, sheet in details[row.entry_id].judges.items() if row.summary else ():
                scores = (score for dimension in sheet.criteria for score in dimension)
                marks = dict(zip(titles[track], scores, strict=True))
                rows.append(
                    [
                        *(row.entry_id, row.team, track.name, str(judges[judge]), judges[judge].username),
                        _settled(sheet.total),
                        *(_settled(marks.get(part)) for part in parts),
                        "\n".join(words[row.entry_id, judge]),
                    ]
                )
    names: list[Text] = [
        *WHO,
        say("Judge"),
        say("Account"),
        say("Total"),
        *parts,
        say("Reasons and comments"),
    ]
    return Table(say("By judge"), _distinct(names), rows)


TABLES = {"entries": by_entry, "criteria": by_criterion, "judges": by_judge}


def status_of(row: Standing) -> str:
    if row.unranked:
        return str(row.unranked.label)
    if row.prize_tie:
        return str(say("Tied across the prize line"))
    return str(say("Finalist") if row.finalist else say("Ranked"))


def judges_of(contest: Contest) -> dict[int, User]:
    sheets = Sheet.objects.filter(entry__track__contest=contest)
    return User.objects.filter(pk__in=sheets.values("judge")).in_bulk()


def _criteria(track: Track, standings: list[Standing]) -> Iterator[list[Cell]]:
    details = details_of(track)
    places = [
        (place.position, place.dimension.name, place.criterion.name, as_number(place.criterion.max))
        for place in places_of(track.version.rubric)
    ]
    for row in standings:
        detail = details.get(row.entry_id)
        for (outer, inner), dimension, criterion, out_of in places:
            low, high = _ends(detail.final.criteria[outer][inner] if detail else None)
            machine = _settled(detail.machine.criteria[outer][inner] if detail else None)
            points = low if row.rank and low == high else None
            yield [
                row.entry_id,
                row.team,
                track.name,
                dimension,
                criterion,
                points,
                out_of,
                low,
                high,
                machine,
            ]


def _words_of(contest: Contest) -> dict[tuple[int, int], list[str]]:
    """By entry and judge."""
    sheets = Sheet.objects.current().filter(entry__track__contest=contest, state=Sheet.State.FINISHED)
    marks = Mark.objects.filter(sheet__in=sheets).exclude(reason="", comment="")
    words = defaultdict(list)
    for entry, judge, comment in sheets.exclude(comment="").values_list("entry", "judge", "comment"):
        words[entry, judge].append(comment)
    for entry, judge, name, *texts in marks.values_list(
        "sheet__entry", "sheet__judge", "criterion", "reason", "comment"
    ):
        words[entry, judge] += (f"{name}: {text}" for text in texts if text)
    return words


def _ends(score: Range | None) -> tuple[Cell, Cell]:
    return (as_number(score.low), as_number(score.high)) if score else (None, None)


def _settled(score: Range | None) -> Cell:
    return as_number(score.low) if score and score.settled else None


def _union(titles: Iterable[list[str]]) -> list[str]:
    return list(dict.fromkeys(title for of_a_track in titles for title in of_a_track))


def _distinct(names: Iterable[Text]) -> list[str]:
    """An organiser may call a dimension "Rank", and columns are told apart by name."""
    seen = Counter[str]()
    headings = []
    for name in map(str, names):
        seen[name] += 1
        headings.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return headings
