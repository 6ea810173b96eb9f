"""Sample judging for the demo. The marks are made up, and each says so."""

from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction

from accounts.models import User
from contests.models import Contest
from judging.assigning import assign_judges
from judging.marking import Marking, comment_on, finish_sheet, mark_criterion
from judging.models import Mark, Sheet
from judging.rulings import NOT_APPLICABLE, settle_fact
from judging.worksheet import Item, Worksheet, worksheet_of

LABEL = "Sample score, made up for the demo."
LEFT_TO_TRY = ("Sample: strong", "Sample: weak", "Sample: upgrade")
# How much a sample entry is given of each open criterion, and of the first in each dimension.
SHARES = {
    "Sample: strong": 0.9,
    "Sample: web-app": 0.85,
    "Sample: weak": 0.25,
    "Sample: overclaiming": 0.45,
    "Sample: broken-start": 0.4,
}
USUAL_SHARE = 0.7
STERNNESS = 0.1  # each judge marks this much lower than the one before, so that there is a bias to show


@transaction.atomic
def add_sample_judging(contest: Contest, judges: Sequence[User]) -> None:
    """Does nothing once anyone has marked anything. The first judge is left a few entries to try."""
    if Mark.objects.filter(sheet__entry__track__contest=contest).exists():
        return
    for track in contest.tracks.all():
        assign_judges(track)
    samples = Sheet.objects.due().filter(
        entry__track__contest=contest, entry__team__name__startswith="Sample: "
    )
    for position, judge in enumerate(judges):
        for sheet in samples.filter(judge=judge):
            name = sheet.entry.team.name
            if position or name not in LEFT_TO_TRY:
                share = SHARES.get(name, USUAL_SHARE) - position * STERNNESS
                _fill_in(sheet, share, settles_facts=name not in LEFT_TO_TRY)


def _fill_in(sheet: Sheet, share: float, settles_facts: bool) -> None:
    for question in worksheet_of(sheet, True, ()).questions:
        if settles_facts and question.due:
            settle_fact(
                sheet.entry,
                question.name,
                NOT_APPLICABLE,
                "Sample answer, made up for the demo.",
                sheet.judge,
            )
    work = worksheet_of(sheet, True, ())
    for item in work.items:
        if item.due or (item.proposal is not None and item.place.position[1] == 0):
            mark_criterion(
                sheet, sheet.revision, item.place.key, Marking(_near(share, item, work), LABEL), True
            )
    comment_on(sheet, sheet.revision, "Sample sheet: no person judged this entry.")
    finish_sheet(sheet, sheet.revision, True)


def _near(share: float, item: Item, work: Worksheet) -> Fraction:
    scale, room = work.case.scale, item.room
    steps = (step * scale.rubric.step for step in range(int(room.high / scale.rubric.step) + 1))
    choices = [points for points in steps if points >= room.low and scale.is_choice(item.place, points)]
    return min([*choices, room.high], key=lambda points: abs(points - share * item.place.criterion.max))
