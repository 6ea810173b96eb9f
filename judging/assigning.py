"""Who judges what: panels, conflicts, balanced assignment, and assignment by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from contests.models import Role, Track
from contests.roles import people
from entries.models import Entry, Member, Team
from judging.models import Conflict, Finalist, Policy, Seat, Sheet, Tally
from judging.standings import judges_wanted
from judging.tallying import lock_entries, recount_judges, retally_entry
from values.messages import Refusal, say


def panel_of(track: Track) -> QuerySet[User]:
    judges = people(track.contest, Role.Kind.JUDGE).filter(is_active=True).order_by("pk")
    seated = judges.filter(pk__in=track.seats.values("judge"))
    return seated if seated.exists() else judges


@transaction.atomic
def seat_judges(track: Track, judges: Iterable[User]) -> None:
    """With nobody seated, every judge of the contest sits on the track."""
    track.seats.all().delete()
    for judge in set(judges):
        _check_judge(track, judge)
        Seat.objects.create(track=track, judge=judge)
    assign_judges(track)


@transaction.atomic
def assign_judges(track: Track) -> None:
    """Give every entry its judges, evenly. Sheets that were begun, or given by hand, stay where they are."""
    untouched = Sheet.objects.current().filter(entry__track=track, state=Sheet.State.OPEN, by_hand=False)
    fill_places(track, track.entries.all(), movable=untouched.filter(marks=None, comment=""))


def fill_places(track: Track, entries: QuerySet[Entry], movable: Iterable[Sheet] = ()) -> None:
    """Add the least busy judges who are free to judge, until each of these entries has enough."""
    loose = {(sheet.submission_id, sheet.judge_id, sheet.final): sheet for sheet in movable}
    dealt = _Dealer(track, entries, loose.values()).deal()
    places = {(sheet.submission_id, sheet.judge_id, sheet.final): sheet for sheet in dealt}
    added = [sheet for place, sheet in places.items() if place not in loose]
    dropped = [sheet for place, sheet in loose.items() if place not in places]
    Sheet.objects.filter(pk__in=[sheet.pk for sheet in dropped]).delete()
    Sheet.objects.bulk_create(added, ignore_conflicts=True)
    recount_judges({sheet.entry_id for sheet in added + dropped})


@transaction.atomic
def assign_by_hand(entry: Entry, judge: User) -> Sheet:
    _check_judge(entry.track, judge)
    if entry.submission is None:
        raise Refusal(say("This entry has no submission to judge."))
    if judge.pk in _barred(Team.objects.filter(pk=entry.team_id))[entry.team_id]:
        raise Refusal(
            say("%(judge)s has a conflict of interest with %(team)s.", judge=str(judge), team=entry.team.name)
        )
    lock_entries([entry.pk])
    final = Finalist.objects.filter(entry=entry).exists()
    sheet, _ = Sheet.objects.get_or_create(entry=entry, submission=entry.submission, judge=judge, final=final)
    sheet.by_hand, sheet.state = True, Sheet.State.FINISHED if sheet.finished_at else Sheet.State.OPEN
    sheet.save(update_fields=["by_hand", "state"])
    retally_entry(entry)
    return sheet


@transaction.atomic
def unassign(sheet: Sheet) -> None:
    """The work is kept, and counts again if the judge is put back. Only a last judge is replaced at once."""
    if sheet.state not in Sheet.HELD:
        raise Refusal(say("This judge is already off the entry."))
    _set_aside(sheet, Sheet.State.REMOVED)
    if not sheet.entry.sheets.current().exists():
        refill(sheet.entry)


@transaction.atomic
def declare_conflict(team: Team, judge: User, reason: str) -> Conflict:
    """Recusal is this too. The judge's sheets on the team stop counting, and others take their place."""
    conflict, _ = Conflict.objects.update_or_create(team=team, judge=judge, defaults={"reason": reason})
    for sheet in Sheet.objects.filter(entry__team=team, judge=judge, state__in=Sheet.HELD):
        _set_aside(sheet, Sheet.State.RECUSED)
        refill(sheet.entry)
    return conflict


@transaction.atomic
def lift_conflict(conflict: Conflict) -> None:
    """The judge's old sheets stay set aside until an organiser assigns them again by hand."""
    conflict.delete()
    for entry in conflict.team.entries.all():
        refill(entry)


def refill(entry: Entry) -> None:
    fill_places(entry.track, Entry.objects.filter(pk=entry.pk))


def _set_aside(sheet: Sheet, state: Sheet.State) -> None:
    lock_entries([sheet.entry_id])
    sheet.state = state
    sheet.save(update_fields=["state"])
    retally_entry(sheet.entry)


def _check_judge(track: Track, judge: User) -> None:
    if not people(track.contest, Role.Kind.JUDGE).filter(pk=judge.pk).exists():
        raise Refusal(say("%(name)s is not a judge of this contest.", name=str(judge)))


def _barred(teams: Iterable[object]) -> dict[int, set[int]]:
    barred = defaultdict(set)
    members = Member.objects.filter(team__in=teams).values_list("team", "user")
    for team, person in [*members, *Conflict.objects.filter(team__in=teams).values_list("team", "judge")]:
        barred[team].add(person)
    return barred


class _Dealer:
    """Deals out judges to entries, as though the `loose` sheets did not exist."""

    def __init__(self, track: Track, entries: QuerySet[Entry], loose: Iterable[Sheet]) -> None:
        self.policy = Policy.of(track.contest_id)
        self.panel = list(panel_of(track).values_list("pk", flat=True))
        self.entries = entries
        self.barred = _barred(entries.values("team"))
        self.finalists = set(Finalist.objects.filter(entry__in=entries).values_list("entry", flat=True))
        fixed = Sheet.objects.exclude(pk__in=[sheet.pk for sheet in loose])
        self.states: dict[tuple[int, bool], dict[int, str]] = defaultdict(dict)
        on_entries = fixed.filter(entry__in=entries).values_list("submission", "final", "judge", "state")
        for submission, final, judge, state in on_entries:
            self.states[submission, final][judge] = state
        benches = defaultdict(list)
        in_contest = fixed.held().filter(entry__track__contest=track.contest_id)
        for submission, judge in in_contest.values_list("submission", "judge"):
            benches[submission].append(judge)
        self.load = Counter(judge for bench in benches.values() for judge in bench)
        self.met = Counter(pair for bench in benches.values() for pair in permutations(bench, 2))

    def deal(self) -> list[Sheet]:
        eligible = Entry.objects.eligible().filter(pk__in=self.entries)
        tallies = Tally.objects.filter(review__standing=True, review__entry__in=eligible).order_by("pk")
        rows = tallies.values_list("review__entry", "review__entry__team", "review__submission", "summary")
        sheets = []
        # Entries with the most conflicts choose first, while the loads can still be evened out after them.
        for entry, team, submission, summary in sorted(rows, key=lambda row: -len(self._barred_from(row[1]))):
            final = entry in self.finalists
            wanted = len(self.panel) if final else judges_wanted(self.policy, summary)
            for judge in self._choose(team, self.states[submission, final], wanted):
                sheets.append(Sheet(entry_id=entry, submission_id=submission, judge_id=judge, final=final))
        return sheets

    def _barred_from(self, team: int) -> set[int]:
        return self.barred[team].intersection(self.panel)

    def _choose(self, team: int, states: dict[int, str], wanted: int) -> list[int]:
        """Among the least busy, those who have shared the fewest entries, so that judges can be compared."""
        seated = [judge for judge, state in states.items() if state in Sheet.HELD]
        free = [judge for judge in self.panel if judge not in states and judge not in self.barred[team]]
        while free and len(seated) < wanted:
            least = min(self.load[judge] for judge in free)
            idle = [judge for judge in free if self.load[judge] == least]
            chosen = min(idle, key=lambda judge: sum(self.met[judge, other] for other in seated))
            self.met.update(pair for other in seated for pair in ((chosen, other), (other, chosen)))
            self.load[chosen] += 1
            free.remove(chosen)
            seated.append(chosen)
        return [judge for judge in seated if judge not in states]
