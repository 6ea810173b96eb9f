"""The score stage: facts and the model's verdicts become a report, by the Standard's arithmetic."""

from collections.abc import Iterable, Mapping

from reviews.findings import Excerpt, Flag, Judgement, Leads, Verdict
from reviews.inspection import Inspection
from reviews.model.ledger import Spending
from reviews.report import CriterionReport, DimensionReport, Matched, Report, RuleTrace, StandardSummary
from reviews.running.result import Run
from standards.facts import NOT_ESTABLISHED, Citation, Facts
from standards.rubric import Criterion, Dimension, Rubric, Rule
from standards.scoring import Bounds, add_up, bounds_of, score_criterion
from values.messages import Text, say

MOST_CITATIONS = 8

NO_MODEL = Flag(
    kind="no-model",
    message=say(
        "No model is connected, so what programs cannot settle is left open for a judge. To connect one, "
        "set PROOFMARK_LLM_BASE_URL, PROOFMARK_LLM_MODEL and PROOFMARK_LLM_API_KEY, "
        "then run “proofmark doctor”."
    ),
)


def score(
    rubric: Rubric,
    inspection: Inspection,
    run: Run,
    judgements: Mapping[int, Judgement],
    spending: Spending,
    seconds: Mapping[str, float],
) -> Report:
    """`judgements` is by the dimension's position, and is empty where there is no model."""
    facts = inspection.facts | run.facts
    dimensions = tuple(
        _score_dimension(dimension, facts, inspection.leads[position], judgements.get(position))
        for position, dimension in enumerate(rubric.dimensions)
    )
    total = add_up(dimensions, [dimension.weight for dimension in dimensions])
    notices = () if judgements or total.settled else (NO_MODEL,)
    return Report(
        commit=inspection.commit,
        standard=StandardSummary(tag=rubric.tag, version=rubric.version, title=rubric.title, max=rubric.max),
        total=total,
        diff=inspection.diff,
        facts=facts,
        flags=notices + inspection.flags + run.flags,
        usage=spending.usage,
        usage_by_stage=spending.stages,
        models=spending.models,
        fingerprints=spending.fingerprints,
        seconds={stage: round(took, 2) for stage, took in {"inspect": inspection.seconds, **seconds}.items()},
        dimensions=dimensions,
        not_read=inspection.not_read,
        run=run,
    )


def _score_dimension(
    dimension: Dimension, facts: Facts, leads: Leads, judgement: Judgement | None
) -> DimensionReport:
    judgement = judgement or Judgement(verdicts=(None,) * len(dimension.criteria))
    criteria = tuple(
        _score_criterion(criterion, facts, evidence, verdict)
        for criterion, evidence, verdict in zip(
            dimension.criteria, leads.evidence, judgement.verdicts, strict=True
        )
    )
    before_caps = add_up(criteria)
    bounds = bounds_of(dimension, facts)
    capped = bounds.apply(before_caps)
    return DimensionReport(
        name=dimension.name,
        max=dimension.max,
        weight=dimension.weight,
        low=capped.low,
        high=capped.high,
        before_caps=before_caps,
        guideline=Matched(key=dimension.guideline.key, match=dimension.guideline.match),
        filter=Matched(key=dimension.filter.key, match=dimension.filter.match),
        files=leads.files,
        files_read=judgement.files_read,
        caps=_traces(bounds.fired),
        undecided_caps=_traces(bounds.undecided),
        criteria=criteria,
    )


def _score_criterion(
    criterion: Criterion, facts: Facts, evidence: tuple[Excerpt, ...], verdict: Verdict | None
) -> CriterionReport:
    bounds = bounds_of(criterion, facts)
    by_model = verdict is not None
    verdict = verdict or Verdict(reason=_reason_without_model(bounds), citations=_sources(bounds, facts))
    points = score_criterion(criterion, bounds, verdict.award)
    return CriterionReport(
        name=criterion.name,
        max=criterion.max,
        low=points.low,
        high=points.high,
        decided_by=("model" if by_model else "program") if points.settled else None,
        reason=verdict.reason,
        evidence=evidence,
        citations=verdict.citations,
        award=verdict.award,
        rules=_traces(bounds.fired),
        undecided_rules=_traces(bounds.undecided),
        searched=verdict.searched,
        chain=verdict.chain,
        votes=verdict.votes,
    )


def _reason_without_model(bounds: Bounds) -> Text:
    if bounds.conflict:
        return say("The rules that fired contradict each other, so a judge decides.")
    if bounds.open:
        return say("Open: programs cannot settle this, and no model was asked.")
    return " ".join(rule.why or ", ".join(map(str, rule.when)) for rule in bounds.fired)


def _sources(bounds: Bounds, facts: Facts) -> tuple[Citation, ...]:
    """The lines behind the facts that made the rules fire."""
    named = (facts.get(condition.fact, NOT_ESTABLISHED) for rule in bounds.fired for condition in rule.when)
    return tuple(dict.fromkeys(source for fact in named for source in fact.sources))[:MOST_CITATIONS]


def _traces(rules: Iterable[Rule]) -> tuple[RuleTrace, ...]:
    return tuple(
        RuleTrace(
            rule=rule.id,
            cap=rule.at_most,
            floor=rule.at_least,
            when=tuple(map(str, rule.when)),
            facts=tuple(dict.fromkeys(condition.fact for condition in rule.when)),
            why=rule.why,
            remedy=rule.remedy,
        )
        for rule in rules
    )
