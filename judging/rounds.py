"""Running the rounds: changing the settings, following progress, reminding judges, and the final."""

from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count
from django.urls import reverse

from accounts.mail import notify
from accounts.models import User
from contests.models import Contest, Role, Track
from contests.roles import people
from judging.assigning import assign_judges, fill_places, panel_of
from judging.models import Finalist, Mark, Policy, Sheet
from judging.recounting import recount
from judging.standings import judges_wanted, standings_of
from standards.scoring import Range
from values.messages import Refusal, say


class Workload(NamedTuple):
    judge: User
    assigned: int
    due: int

    @property
    def finished(self) -> int:
        return self.assigned - self.due

    @property
    def span(self) -> Range:
        return Range(low=Fraction(self.finished), high=Fraction(self.assigned))


class Progress(NamedTuple):
    track: Track
    entries: int
    ranked: int
    short_of_judges: int


@transaction.atomic
def save_policy(policy: Policy) -> None:
    before = Policy.of(policy.contest_id)
    policy.save()
    for track in policy.contest.tracks.all():
        if before.average != policy.average:
            finished = Sheet.objects.current().filter(entry__track=track, state=Sheet.State.FINISHED)
            # The median of one or two is their mean.
            crowded = finished.order_by().values("entry").annotate(judges=Count("pk")).filter(judges__gt=2)
            recount(track, crowded.values_list("entry", flat=True))
        if (before.judges_an_entry, before.machine_alone) != (policy.judges_an_entry, policy.machine_alone):
            assign_judges(track)


def workloads_of(contest: Contest) -> list[Workload]:
    sheets = Sheet.objects.filter(entry__track__contest=contest).order_by()
    assigned = dict(sheets.competing().values_list("judge").annotate(Count("pk")))
    due = dict(sheets.due().values_list("judge").annotate(Count("pk")))
    judges = people(contest, Role.Kind.JUDGE).order_by("username")
    return [Workload(judge, assigned.get(judge.pk, 0), due.get(judge.pk, 0)) for judge in judges]


def progress_of(track: Track) -> Progress:
    policy, standings, panel = Policy.of(track.contest_id), standings_of(track), panel_of(track).count()
    summaries = [standing.summary for standing in standings if standing.summary]
    short = sum(each.assigned < min(judges_wanted(policy, each), max(1, panel)) for each in summaries)
    return Progress(track, len(standings), sum(standing.rank is not None for standing in standings), short)


@transaction.atomic
def remind_judges(contest: Contest) -> int:
    """Mails each judge who has work left, and says how many there were."""
    behind = [workload for workload in workloads_of(contest) if workload.due and workload.judge.email]
    for judge, assigned, due in behind:
        subject = say("Entries are waiting for you in %(contest)s", contest=contest.name)
        body = say("Entries still to judge: %(due)s of %(assigned)s.", due=due, assigned=assigned)
        notify([judge], subject, body, reverse("judging-queue", args=[contest.pk]))
    return len(behind)


@transaction.atomic
def start_final(track: Track) -> None:
    """All who tie for the last place go through. Judges start from their own first-round marks."""
    Track.objects.select_for_update().get(pk=track.pk)
    places, standings = Policy.of(track.contest_id).finalists, standings_of(track)
    if not places:
        raise Refusal(say("Set the number of finalists in the judging settings first."))
    if Finalist.objects.filter(entry__track=track).exists():
        raise Refusal(say("This track's final has already begun."))
    if not standings or any(standing.unranked for standing in standings):
        raise Refusal(say("The final can begin once every entry in the track has a rank."))
    chosen = [standing.entry_id for standing in standings if standing.rank and standing.rank <= places]
    Finalist.objects.bulk_create(Finalist(entry_id=entry) for entry in chosen)
    fill_places(track, track.entries.filter(pk__in=chosen))
    for sheet in Sheet.objects.current().filter(entry__in=chosen, marks=None):
        _copy_first_round(sheet)
    recount(track, chosen)


@transaction.atomic
def cancel_final(track: Track) -> None:
    """The first round counts again. The final's sheets are kept, and return if the entry does."""
    finalists = Finalist.objects.filter(entry__track=track)
    entries = list(finalists.values_list("entry", flat=True))
    finalists.delete()
    recount(track, entries)


def _copy_first_round(sheet: Sheet) -> None:
    first = Mark.objects.filter(sheet__submission=sheet.submission_id, sheet__judge=sheet.judge_id)
    marks = list(first)
    for mark in marks:
        mark.pk, mark.sheet = None, sheet
    Mark.objects.bulk_create(marks)
