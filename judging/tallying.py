"""Keeping each review's stored figures in step with the judges' work, the facts and the waivers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from contests.models import Track
from entries.models import Entry
from judging.arithmetic import Awards, Scale, exactly, mean_of, median_of
from judging.criteria import places_of, rules_of
from judging.figures import Basis, Detail, Summary
from judging.models import Correction, Mark, Policy, Rereview, Sheet, Tally, Waiver
from reviews.models import Review
from reviews.report import Report
from standards.facts import NOT_ESTABLISHED, Fact, Facts
from standards.rubric import Rubric

LIVE = Q(review__standing=True) | Q(review__rereviews__state=Rereview.State.STAGED)


class Counted(NamedTuple):
    summary: Summary
    detail: Detail
    outdated: list[int]  # the finished sheets that need another look


def open_tally(review: Review) -> None:
    """The one time that a review's report is read."""
    report = review.report
    assert report
    basis = _basis_of(report, review.version.rubric)
    machine = Scale(review.version.rubric, basis.facts).score(basis.awards)
    detail = Detail(final=machine, machine=machine, judges={})
    figures = {"summary": Summary.of(detail, 0, False), "detail": detail, "updated_at": timezone.now()}
    Tally.objects.update_or_create(review=review, defaults={"basis": basis, **figures})
    retally_entry(review.entry)


def retally_entry(entry: Entry) -> None:
    retally(entry.track, [entry.pk])


@transaction.atomic
def retally(track: Track, entry_ids: Iterable[int]) -> None:
    """Count these entries again: under their standing reviews, and under those of a staged re-review."""
    entry_ids = list(entry_ids)
    lock_entries(entry_ids)
    policy, waivers = Policy.of(track.contest_id), list(Waiver.objects.filter(track=track))
    sheets = _sheets_by_entry(entry_ids)
    outdated = []
    for tally in _live_tallies(entry_ids):
        review = tally.review
        counted = _count(review, tally.basis, sheets[review.entry_id], policy, waivers)
        Tally.objects.filter(pk=tally.pk).update(
            summary=counted.summary, detail=counted.detail, stale=False, updated_at=timezone.now()
        )
        outdated += counted.outdated if review.standing else []
    Sheet.objects.filter(entry__in=entry_ids, needs_look=True).update(needs_look=False)
    Sheet.objects.filter(pk__in=outdated).update(needs_look=True)


def recount_judges(entry_ids: Iterable[int]) -> None:
    """The quick way, for when only unfinished sheets have come or gone."""
    entry_ids = list(entry_ids)
    lock_entries(entry_ids)
    sheets = Sheet.objects.current().filter(entry__in=entry_ids)
    assigned = Counter(sheets.values_list("submission", flat=True))
    tallies = Tally.objects.filter(LIVE, review__entry__in=entry_ids)
    for pk, submission, summary in tallies.values_list("pk", "review__submission", "summary"):
        if summary.assigned != assigned[submission]:
            recounted = summary.model_copy(update={"assigned": assigned[submission]})
            Tally.objects.filter(pk=pk).update(summary=recounted, updated_at=timezone.now())


def facts_of(review: Review, established: Facts) -> dict[str, Fact]:
    """People fill in what programs left unknown, and never overrule them."""
    settled = review.submission.settled_facts.all()
    filled = {each.name: each.fact for each in settled if is_unknown(established, each.name)}
    return {**established, **filled}


def is_unknown(facts: Facts, name: str) -> bool:
    fact = facts.get(name, NOT_ESTABLISHED)
    return fact.applicable and fact.value is None


def scale_of(review: Review, basis: Basis, waivers: Iterable[Waiver]) -> Scale:
    """`waivers` are those of the entry's track."""
    waived = {waiver.rule for waiver in waivers if waiver.entry_id in (None, review.entry_id)}
    return Scale(review.version.rubric, facts_of(review, basis.facts), waived)


def awards_of(marks: Iterable[Mark | Correction], scale: Scale) -> Awards:
    """The marks that fit this version of the Standard. The others are kept, and count for nothing."""
    places = {place.key: place for place in scale.places}
    return {
        mark.key: exactly(mark.points)
        for mark in marks
        if mark.points is not None
        and (place := places.get(mark.key))
        and mark.out_of == place.criterion.max
        and scale.is_choice(place, mark.points)
    }


def _count(
    review: Review, basis: Basis, sheets: list[Sheet], policy: Policy, waivers: list[Waiver]
) -> Counted:
    scale = scale_of(review, basis, waivers)
    held = [sheet for sheet in sheets if sheet.submission_id == review.submission_id]
    awards = {sheet: awards_of(sheet.marks.all(), scale) for sheet in held if sheet.finished}
    machine = scale.score(basis.awards)
    judges = {sheet.judge_id: scale.score(awarded) for sheet, awarded in awards.items()}
    opinions = list(judges.values()) or [machine]
    if corrections := awards_of(review.submission.corrections.all(), scale):
        opinions = [scale.score({**each, **corrections}) for each in list(awards.values()) or [basis.awards]]
    average = median_of if policy.average == Policy.Average.MEDIAN else mean_of
    detail = Detail(final=average(opinions), machine=machine, judges=judges)
    outdated = [sheet.pk for sheet, awarded in awards.items() if scale.unmarked({**awarded, **corrections})]
    return Counted(Summary.of(detail, len(held), bool(outdated)), detail, outdated)


def _basis_of(report: Report, rubric: Rubric) -> Basis:
    criteria = (criterion for dimension in report.dimensions for criterion in dimension.criteria)
    pairs = zip(places_of(rubric), criteria, strict=True)
    named = {condition.fact for rule in rules_of(rubric) for condition in rule.when}
    return Basis(
        awards={place.key: criterion.award for place, criterion in pairs if criterion.award},
        facts={
            name: Fact(value=fact.value, applicable=fact.applicable)
            for name, fact in report.facts.items()
            if name in named
        },
    )


def _live_tallies(entry_ids: list[int]) -> QuerySet[Tally]:
    tallies = Tally.objects.filter(LIVE, review__entry__in=entry_ids).select_related("review__submission")
    return tallies.defer("summary", "detail", "review__spending").prefetch_related(
        "review__version", "review__submission__settled_facts", "review__submission__corrections"
    )


def _sheets_by_entry(entry_ids: list[int]) -> dict[int, list[Sheet]]:
    sheets = defaultdict(list)
    for sheet in Sheet.objects.current().filter(entry__in=entry_ids).prefetch_related("marks"):
        sheets[sheet.entry_id].append(sheet)
    return sheets


def lock_entries(entry_ids: list[int]) -> None:
    """Two judges who save at once must each count the other's marks."""
    list(Entry.objects.filter(pk__in=entry_ids).select_for_update().values_list("pk"))
