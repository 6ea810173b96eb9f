"""A judge's work on a sheet: scoring, commenting and finishing."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple, Self

from django.db import transaction
from django.utils import timezone

from entries.models import Entry
from judging.arithmetic import Scale
from judging.criteria import Place, place_of
from judging.figures import Basis
from judging.models import Mark, Sheet, Tally
from judging.tallying import awards_of, retally_entry, scale_of
from reviews.models import Review
from reviews.report import Report
from standards.points import show
from values.messages import Refusal, say


class Outdated(Refusal):
    """The save was made on something that has changed since it was read."""


class Case(NamedTuple):
    """An entry as it stands to be judged."""

    review: Review
    basis: Basis
    scale: Scale

    @classmethod
    def of(cls, entry: Entry) -> Self:
        tallies = Tally.objects.filter(review__entry=entry, review__standing=True).defer("summary", "detail")
        tally = tallies.select_related("review__version", "review__submission").first()
        if tally is None:
            raise Refusal(say("This entry cannot be judged until its review has finished."))
        return cls(tally.review, tally.basis, scale_of(tally.review, tally.basis, entry.track.waivers.all()))

    def report(self) -> Report:
        report = self.review.report
        assert report
        return report

    def proposal(self, place: Place) -> Fraction | None:
        """The model's points within the rules that fired, if it named one number."""
        award, room = self.basis.awards.get(place.key), self.scale.room(place)
        if award is None or not award.settled or self.scale.bounds[place.key].conflict:
            return None
        return min(max(award.low, room.low), room.high)

    def accepts(self, place: Place, marks: list[Mark], sees_machine: bool) -> bool:
        """Whether finishing would take the machine's points. It never replaces the judge's own."""
        scored = any(mark.key == place.key and mark.points is not None for mark in marks)
        return sees_machine and not scored and self.proposal(place) is not None

    def check_points(self, place: Place, points: Fraction) -> None:
        room, most = self.scale.room(place), place.criterion.max
        if not 0 <= points <= most:
            raise Refusal(say("Give from 0 to %(most)s points.", most=show(most)))
        if not room.low <= points <= room.high:
            raise Refusal(
                say(
                    "A rule keeps this between %(low)s and %(high)s. Only an organiser can waive it.",
                    low=show(room.low),
                    high=show(room.high),
                )
            )
        if not self.scale.is_choice(place, points):
            raise Refusal(
                say(
                    "Give a multiple of %(step)s that lies within one of the criterion's levels.",
                    step=show(self.scale.rubric.step),
                )
            )


class Marking(NamedTuple):
    """What a judge says on one criterion. With no points, it is a comment alone."""

    points: Fraction | None = None
    reason: str = ""
    comment: str = ""


def mark_criterion(sheet: Sheet, revision: int, key: str, marking: Marking, sees_machine: bool) -> None:
    """A judge who cannot see the machine is never asked why they differ: the question would tell them."""
    with _working_on(sheet, revision) as case:
        place = place_of(case.scale.rubric, key)
        earlier = sheet.marks.filter(key=key, out_of=place.criterion.max).first()
        if (marking.points, marking.reason) != ((earlier.points, earlier.reason) if earlier else (None, "")):
            _check_marking(case, place, marking, sees_machine, finished=sheet.finished)
        sheet.marks.update_or_create(
            key=key, out_of=place.criterion.max, defaults=names_of(place) | marking._asdict()
        )


def comment_on(sheet: Sheet, revision: int, comment: str) -> None:
    with _working_on(sheet, revision):
        sheet.comment = comment


def finish_sheet(sheet: Sheet, revision: int, sees_machine: bool) -> None:
    with _working_on(sheet, revision) as case:
        marks = list(sheet.marks.all())
        unmarked = case.scale.unmarked(awards_of(marks, case.scale))
        if left := [place for place in unmarked if not case.accepts(place, marks, sees_machine)]:
            raise Refusal(
                say(
                    "Criteria still to score: %(count)s. The first is “%(name)s”.",
                    count=len(left),
                    name=left[0].criterion.name,
                )
            )
        for place in unmarked:
            accepted = names_of(place) | {"points": case.proposal(place), "reason": ""}
            Mark.objects.update_or_create(
                sheet=sheet, key=place.key, out_of=place.criterion.max, defaults=accepted
            )
        sheet.state, sheet.finished_at = Sheet.State.FINISHED, sheet.finished_at or timezone.now()


def names_of(place: Place) -> dict[str, Any]:
    return {"dimension": place.dimension.name, "criterion": place.criterion.name}


def check_current(sheet: Sheet) -> None:
    if sheet.stale:
        raise Outdated(say("The team has submitted again. This sheet is kept, but no longer counts."))
    if not Sheet.objects.current().filter(pk=sheet.pk).exists():
        raise Outdated(say("This sheet is closed: you were taken off the entry, or its round has ended."))


@contextmanager
def _working_on(sheet: Sheet, revision: int) -> Iterator[Case]:
    with transaction.atomic():
        entry = Entry.objects.select_for_update().get(pk=sheet.entry_id)
        sheet.refresh_from_db()
        sheet.entry = entry
        check_current(sheet)
        if revision != sheet.revision:
            raise Outdated(
                say(
                    "This sheet has changed elsewhere, such as in another tab. Reload to see it as it is now."
                )
            )
        yield Case.of(entry)
        sheet.revision += 1
        sheet.save()
        if sheet.finished:
            retally_entry(entry)
            sheet.refresh_from_db(fields=["needs_look"])


def _check_marking(case: Case, place: Place, marking: Marking, sees_machine: bool, finished: bool) -> None:
    if marking.points is None:
        if finished:
            raise Refusal(say("A finished sheet needs points on this criterion."))
        return
    case.check_points(place, marking.points)
    if sees_machine and case.proposal(place) not in (None, marking.points) and not marking.reason.strip():
        raise Refusal(say("Give a reason for changing the machine's score."))
