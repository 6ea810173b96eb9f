"""A team's published report: the frozen review, read in the light of the frozen rulings."""

from judging.arithmetic import Scale, exactly
from judging.criteria import Place
from judging.tallying import is_unknown
from results.models import Result
from reviews.report import Report
from standards.facts import NOT_ESTABLISHED, Citation
from standards.points import Points
from standards.scoring import Bounds, Range, add_up
from values.frozen import Frozen
from values.messages import Text

MOST_SOURCES = 3


class AppliedRule(Frozen):
    rule: str
    cap: Points | None
    floor: Points | None
    why: str
    remedy: str
    citations: tuple[Citation, ...]


class ScoredCriterion(Frozen):
    key: str
    name: str
    points: Points
    max: Points
    machine_reason: Text
    citations: tuple[Citation, ...]
    remarks: tuple[str, ...]
    correction: str
    rules: tuple[AppliedRule, ...]


class ScoredDimension(Frozen):
    name: str
    points: Points
    max: Points
    weight: Points
    before_caps: Points
    caps: tuple[AppliedRule, ...]
    criteria: tuple[ScoredCriterion, ...]

    @property
    def score(self) -> Range:
        return exactly(self.points)


class TeamReport(Frozen):
    contest: str
    track: str
    team: str
    version: int
    commit: str
    rank: int
    shared: bool
    total: Points
    max: Points
    dimensions: tuple[ScoredDimension, ...]
    remarks: tuple[str, ...]
    waivers: dict[str, str]

    @property
    def criteria(self) -> list[ScoredCriterion]:
        return [criterion for dimension in self.dimensions for criterion in dimension.criteria]


def team_report(result: Result) -> TeamReport:
    review = result.machine_report
    reading = _Reading(result, review)
    return TeamReport(
        contest=result.publication.contest_name,
        track=result.track_name,
        team=result.team_name,
        version=result.publication.number,
        commit=review.commit,
        rank=result.rank,
        shared=result.shared,
        total=result.total.low,
        max=result.out_of,
        dimensions=tuple(map(reading.dimension, range(len(review.dimensions)))),
        remarks=reading.remarks_on(None),
        waivers=result.rulings.waivers,
    )


class _Reading:
    def __init__(self, result: Result, review: Report) -> None:
        self.review, self.rulings = review, result.rulings
        settled = {name: fact for name, fact in self.rulings.facts.items() if is_unknown(review.facts, name)}
        self.facts = review.facts | settled
        self.scale = Scale(result.review.version.rubric, self.facts, self.rulings.waivers)

    def dimension(self, position: int) -> ScoredDimension:
        dimension, figures = self.scale.rubric.dimensions[position], self.rulings.figures
        places = [place for place in self.scale.places if place.position[0] == position]
        return ScoredDimension(
            name=dimension.name,
            points=figures.dimensions[position].low,
            max=dimension.max,
            weight=dimension.weight,
            before_caps=add_up(figures.criteria[position]).low,
            caps=self._applied(self.scale.caps[position]),
            criteria=tuple(map(self._criterion, places)),
        )

    def remarks_on(self, key: str | None) -> tuple[str, ...]:
        return tuple(remark.text for remark in self.rulings.remarks if remark.key == key)

    def _criterion(self, place: Place) -> ScoredCriterion:
        outer, inner = place.position
        machine = self.review.dimensions[outer].criteria[inner]
        return ScoredCriterion(
            key=place.key,
            name=place.criterion.name,
            points=self.rulings.figures.criteria[outer][inner].low,
            max=place.criterion.max,
            machine_reason=machine.reason if machine.award else "",
            citations=machine.citations if machine.award else (),
            remarks=self.remarks_on(place.key),
            correction=self.rulings.corrections.get(place.key, ""),
            rules=self._applied(self.scale.bounds[place.key]),
        )

    def _applied(self, bounds: Bounds) -> tuple[AppliedRule, ...]:
        applied = []
        for rule in bounds.fired:
            facts = [self.facts.get(condition.fact, NOT_ESTABLISHED) for condition in rule.when]
            sources = [source for fact in facts for source in fact.sources]
            applied.append(
                AppliedRule(
                    rule=rule.id,
                    cap=rule.at_most,
                    floor=rule.at_least,
                    why=rule.why or ", ".join(map(str, rule.when)),
                    remedy=rule.remedy,
                    citations=tuple(sources[:MOST_SOURCES]),
                )
            )
        return tuple(applied)
