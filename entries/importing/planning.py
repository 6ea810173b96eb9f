"""What importing a table would do, row by row. Nothing here writes or reaches a git server."""

from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from contests.models import Contest, ImportedEntry, Role, Track
from entries.credentials import access_with
from entries.deadlines import closed_by_results
from entries.importing.columns import Columns, EntryCells
from entries.models import Entry, Submission
from entries.sources.address import parse_address
from values.messages import Message, Refusal, say
from values.sheets import Table
from values.text import fold

LONGEST_NAME = 200


class Choices(NamedTuple):
    track: Track | None = None  # for rows that name none
    replace: bool = False  # whether a row may take the place of an entry that is already in
    vouched: bool = False  # whether the contest's git credential may read these repositories without proof
    mail: bool = False


class RowError(NamedTuple):
    row: int
    message: Message


class Arrival(NamedTuple):
    row: int
    track: Track
    cells: EntryCells


@dataclass
class Plan:
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0  # drafts, and rows that only repeat an earlier one
    errors: list[RowError] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    invitees: dict[str, str] = field(default_factory=dict)  # the name of each one's team, by mail address


def plan_judges(contest: Contest, table: Table) -> Plan:
    plan, columns = Plan(), Columns(table.header)
    invited = set(contest.invitations.filter(kind=Role.Kind.JUDGE).values_list("email", flat=True))
    for number, cells in table.rows.items():
        try:
            address = _judges_address(columns.emails(cells))
        except Refusal as refusal:
            plan.errors.append(RowError(number, refusal.message))
            continue
        if address in invited:
            plan.unchanged += 1
        elif address in plan.invitees:
            plan.skipped += 1
        else:
            plan.new += 1
            plan.invitees[address] = ""
    return plan


def _judges_address(addresses: list[str]) -> str:
    if len(addresses) != 1:
        raise Refusal(say("Each judge needs one mail address, and a row of their own."))
    return addresses[0]


def plan_entries(contest: Contest, table: Table, choices: Choices) -> Plan:
    if closed := closed_by_results(contest):
        raise Refusal(closed)
    columns = Columns(table.header)
    columns.check_distinct()
    planner = _EntryPlanner(contest, choices)
    own_hosts = {urlsplit(prefix).netloc for prefix in settings.GIT_ALLOW}
    own_hosts |= set(contest.git_credentials.values_list("host", flat=True))
    for number, cells in table.rows.items():
        try:
            if columns.is_draft(cells):
                planner.plan.skipped += 1
            else:
                planner.add(number, columns.entry(cells, own_hosts))
        except Refusal as refusal:
            planner.plan.errors.append(RowError(number, refusal.message))
    planner.plan.unused_columns = columns.unused()
    return planner.plan


class _Source(NamedTuple):
    """A repository, however its address was spelled."""

    url: str
    place: tuple[str, ...]
    ref: str
    base_branch: str


def _source(row: EntryCells | ImportedEntry) -> _Source:
    address = parse_address(row.url)
    if address.credential:
        raise Refusal(say("The address holds a token. Take it out, and give the contest a git credential."))
    return _Source(address.url.removesuffix(".git").casefold(), address.place, row.ref, row.base_branch)


class _EntryPlanner:
    """An entry is known by its track's id and its team's folded name."""

    def __init__(self, contest: Contest, choices: Choices) -> None:
        self.plan, self.choices, self.access = Plan(), choices, access_with(None)
        self.tracks = list(contest.tracks.select_related("version"))
        if not self.tracks:
            raise Refusal(say("Add a track to the contest before you import entries."))
        names = {pk: fold(name) for pk, name in contest.teams.values_list("pk", "name")}
        rows = [row for row in ImportedEntry.objects.filter(track__contest=contest) if row.team_id in names]
        self.imported = {(row.track_id, names[row.team_id]): _source(row) for row in rows}
        self.failed = {(row.track_id, names[row.team_id]) for row in rows if row.state == row.State.FAILED}
        self.owners = {
            (row.track_id, self.imported[row.track_id, names[row.team_id]]): row.team_name for row in rows
        }
        peopled = set(contest.teams.filter(members__isnull=False).values_list("pk", flat=True))
        self.self_made = {names[pk] for pk in peopled - {row.team_id for row in rows}}
        entries = Entry.objects.filter(track__contest=contest)
        entered = entries.exclude(submission=None) | entries.filter(latest__state=Submission.State.PINNED)
        self.entered = {(track, names[team]) for track, team in entered.values_list("track", "team")}
        invited = contest.invitations.filter(team_id__isnull=False).values_list("email", "team_id")
        self.invited = {(email, names.get(team or 0)) for email, team in invited}
        self.seen: dict[tuple[int, str], tuple[int, _Source]] = {}

    def add(self, number: int, cells: EntryCells) -> None:
        self._check_cells(cells)
        track, source, team = self._track(cells), _source(cells), fold(cells.team)
        self._check_source(cells, track, source)
        key = (track.pk, team)
        if key in self.seen:
            self._skip_repeat(key, source)
        elif self.imported.get(key) == source and key not in self.failed:
            self.plan.unchanged += 1
        else:
            self._admit(key, Arrival(number, track, cells))
        self.seen.setdefault(key, (number, source))
        self.owners[track.pk, source] = cells.team
        for email in cells.emails:
            if (email, team) not in self.invited:
                self.plan.invitees.setdefault(email, cells.team)

    def _check_cells(self, cells: EntryCells) -> None:
        if not cells.team:
            raise Refusal(say("This row names no team."))
        if len(cells.team) > LONGEST_NAME:
            raise Refusal(say("A team's name may have at most %(limit)s characters.", limit=LONGEST_NAME))
        if not cells.url:
            raise Refusal(say("%(team)s has no repository in its row.", team=cells.team))
        # Anyone can take a name, and must not be handed another team's repository for it.
        if fold(cells.team) in self.self_made:
            raise Refusal(
                say(
                    "Contestants have already made a team named %(team)s. "
                    "Let them submit, or give this row another name.",
                    team=cells.team,
                )
            )

    def _track(self, cells: EntryCells) -> Track:
        if wanted := fold(cells.track):
            found = [track for track in self.tracks if fold(track.name) == wanted]
            found = found or [track for track in self.tracks if fold(track.version.tag) == wanted]
        else:
            found = [self.choices.track] if self.choices.track else self.tracks
        if len(found) == 1:
            return found[0]
        if not wanted:
            raise Refusal(say("This row names no track. Choose one for such rows, or add a Track column."))
        names = ", ".join(track.name for track in self.tracks)
        raise Refusal(
            say("No track is named “%(name)s”. There are: %(names)s.", name=cells.track[:80], names=names)
        )

    def _check_source(self, cells: EntryCells, track: Track, source: _Source) -> None:
        if not (source.url.startswith("https://") or self.access.trusts(parse_address(cells.url).url)):
            raise Refusal(
                say("This address is not https://. To allow its server, name it in PROOFMARK_GIT_ALLOW.")
            )
        if track.version.rubric.needs_base and not cells.base_branch:
            raise Refusal(
                say("%(track)s judges upgrades, so this row needs a Base branch.", track=track.name)
            )
        owner = self.owners.get((track.pk, source), cells.team)
        if fold(owner) != fold(cells.team):
            raise Refusal(say("This repository is already the entry of %(team)s.", team=owner))

    def _skip_repeat(self, key: tuple[int, str], source: _Source) -> None:
        first_row, first_source = self.seen[key]
        if source != first_source:
            raise Refusal(
                say("Row %(row)s gives another repository for the same team and track.", row=first_row)
            )
        self.plan.skipped += 1

    def _admit(self, key: tuple[int, str], arrival: Arrival) -> None:
        if key in self.entered and not self.choices.replace:
            raise Refusal(
                say(
                    "%(team)s already has an entry in this track, which is kept with its scores. "
                    "To review this repository instead, choose to replace entries.",
                    team=arrival.cells.team,
                )
            )
        if key in self.entered or key in self.imported:
            self.plan.changed += 1
        else:
            self.plan.new += 1
        self.plan.arrivals.append(arrival)
