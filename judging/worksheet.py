"""A sheet laid out for its judge: what to decide, in what order, and with what evidence."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from judging.arithmetic import exactly
from judging.criteria import Place, rules_of
from judging.figures import Figures
from judging.marking import Case
from judging.models import Mark, SettledFact, Sheet
from judging.rulings import NOT_APPLICABLE, answers_to, conditions_on
from judging.tallying import awards_of, is_unknown
from reviews.findings import Excerpt
from reviews.report import CriterionReport, Report
from standards.facts import NOT_ESTABLISHED, Fact
from standards.points import as_number
from standards.rubric import Dimension, Rule
from standards.scoring import Bounds, Range


class Attention(TextChoices):
    """Why a criterion comes where it does. The order here is the page's."""

    LOOK = "look", _("Needs another look")
    OPEN = "open", _("Open")
    SPLIT = "split", _("Votes split")
    FLAGGED = "flagged", _("Flagged")
    PROPOSED = "proposed", _("By the model")
    RULED = "ruled", _("By rule")


class Item(NamedTuple):
    place: Place
    attention: Attention
    room: Range
    bounds: Bounds
    evidence: tuple[Excerpt, ...]  # found by search, and so no hint of the machine's score
    machine: CriterionReport | None  # None while it is hidden
    proposal: Fraction | None
    mark: Mark | None
    points: Fraction | None  # the mark's, if they count
    due: bool  # the sheet cannot be finished without it
    others: list[Mark]

    @property
    def score(self) -> Range:
        points = self.points if self.points is not None or self.due else self.proposal
        return self.room if points is None or self.room.settled else exactly(points)

    @property
    def leads(self) -> tuple[Excerpt, ...]:
        """Where to look, unless the machine's own account lists it."""
        return () if self.explained and self.machine and not self.machine.settled else self.evidence

    @property
    def explained(self) -> bool:
        return bool(self.machine and (self.machine.award or self.machine.citations or self.machine.searched))

    @property
    def points_in_full(self) -> str:
        return _in_full(self.points)

    @property
    def proposal_in_full(self) -> str:
        return _in_full(self.proposal)


class Question(NamedTuple):
    """A fact that programs left unknown, and that rules need."""

    name: str
    answers: tuple[str, ...]  # to choose from; none where it is typed
    unknown: Fact
    rules: list[Rule]
    settled: SettledFact | None

    @property
    def due(self) -> bool:
        return self.settled is None

    @property
    def answer(self) -> str:
        """The settled value, as `settle_fact` takes it."""
        if self.settled is None:
            return ""
        value = self.settled.fact.value
        if isinstance(value, bool):
            return "yes" if value else "no"
        return NOT_APPLICABLE if value is None else str(value)


class Subtotal(NamedTuple):
    dimension: Dimension
    score: Range
    caps: Bounds


class Worksheet(NamedTuple):
    case: Case
    report: Report  # it holds the machine's scores, so hand out only its facts, flags and run
    sees_machine: bool
    questions: list[Question]
    items: list[Item]
    figures: Figures  # as the sheet would count if it were finished now
    misfits: list[Mark]  # made under another version of the Standard

    @property
    def subtotals(self) -> list[Subtotal]:
        scale = self.case.scale
        return list(map(Subtotal, scale.rubric.dimensions, self.figures.dimensions, scale.caps))

    @property
    def due(self) -> int:
        return sum(item.due for item in self.items) + sum(question.due for question in self.questions)


def worksheet_of(sheet: Sheet, sees_machine: bool, others: Iterable[Mark]) -> Worksheet:
    """`others` are the marks of other judges that this one may see."""
    case, marks, others = Case.of(sheet.entry), list(sheet.marks.all()), list(others)
    report = case.report()
    items = [_item(case, report, place, marks, others, sees_machine) for place in case.scale.places]
    awards = dict(awards_of(marks, case.scale))
    for item in items:
        if item.points is None and not item.due and item.proposal is not None:
            awards[item.place.key] = exactly(item.proposal)
    shown = {item.mark for item in items if item.attention != Attention.LOOK}
    return Worksheet(
        case=case,
        report=report,
        sees_machine=sees_machine,
        questions=questions_of(case, report),
        items=sorted(items, key=lambda item: Attention.values.index(item.attention)),
        figures=case.scale.score(awards),
        misfits=[mark for mark in marks if mark not in shown and (mark.points is not None or mark.comment)],
    )


def questions_of(case: Case, report: Report) -> list[Question]:
    scale = case.scale
    undecided = [rule for bounds in (*scale.caps, *scale.bounds.values()) for rule in bounds.undecided]
    needed = {condition.fact for rule in undecided for condition in rule.when}
    settled = {each.name: each for each in case.review.submission.settled_facts.select_related("by")}
    rules = rules_of(scale.rubric)
    named = dict.fromkeys(condition.fact for rule in rules for condition in rule.when)
    return [
        Question(
            name=name,
            answers=answers_to(conditions_on(scale.rubric, name)),
            unknown=report.facts.get(name, NOT_ESTABLISHED),
            rules=[rule for rule in rules if any(condition.fact == name for condition in rule.when)],
            settled=settled.get(name),
        )
        for name in named
        if is_unknown(case.basis.facts, name) and (name in needed or name in settled)
    ]


def _item(
    case: Case, report: Report, place: Place, marks: list[Mark], others: list[Mark], sees_machine: bool
) -> Item:
    reported = report.dimensions[place.position[0]].criteria[place.position[1]]
    own = [mark for mark in marks if mark.key == place.key]
    mark = next((mark for mark in own if mark.out_of == place.criterion.max), None)
    points = mark.points if mark and awards_of([mark], case.scale) else None
    room, proposal = case.scale.room(place), case.proposal(place) if sees_machine else None
    if room.settled:
        attention = Attention.RULED
    elif points is None and any(mark.points is not None for mark in own):
        attention = Attention.LOOK
    else:
        attention = _attention(reported, report, proposal) if sees_machine else Attention.OPEN
    return Item(
        place=place,
        attention=attention,
        room=room,
        bounds=case.scale.bounds[place.key],
        evidence=reported.evidence,
        machine=reported if sees_machine else None,
        proposal=proposal,
        mark=mark,
        points=points,
        due=points is None and not room.settled and not case.accepts(place, own, sees_machine),
        others=[other for other in others if (other.key, other.out_of) == (place.key, place.criterion.max)],
    )


def _attention(reported: CriterionReport, report: Report, proposal: Fraction | None) -> Attention:
    if len(set(reported.votes)) > 1:
        return Attention.SPLIT
    if proposal is None:
        return Attention.OPEN
    cited = {citation.path for citation in reported.citations}
    named = any(finding.criterion == reported.name for finding in report.run.findings)
    return Attention.FLAGGED if named or cited & {flag.path for flag in report.flags} else Attention.PROPOSED


def _in_full(points: Fraction | None) -> str:
    """Unrounded, for a field that will be sent back."""
    return "" if points is None else str(as_number(points))
