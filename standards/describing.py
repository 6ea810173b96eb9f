"""A rubric in words and as plain data, for previews, differences and `standard check`."""

from collections.abc import Iterator
from typing import Any

from standards.points import as_number, show
from standards.rubric import Dimension, Filter, Guideline, Level, Rubric, Rule
from values.messages import Message, say


def describe_level(level: Level) -> str:
    return show(level.high) if level.low == level.high else f"{show(level.low)}–{show(level.high)}"


def describe_rule(rule: Rule) -> Message:
    when = ", ".join(map(str, rule.when))
    least, most = (None if bound is None else show(bound) for bound in (rule.at_least, rule.at_most))
    if least is None:
        return say("at most %(most)s when %(when)s", most=str(most), when=when)
    if most is None:
        return say("at least %(least)s when %(when)s", least=least, when=when)
    if least == most:
        return say("exactly %(most)s when %(when)s", most=most, when=when)
    return say("%(least)s to %(most)s when %(when)s", least=least, most=most, when=when)


def describe_match(item: Guideline | Filter) -> Message:
    if item.match == "exact":
        return say("%(key)s (exact)", key=str(item.key))
    if item.match == "contains":
        return say("%(key)s (contains)", key=str(item.key))
    return say("none")


def as_data(rubric: Rubric) -> dict[str, Any]:
    """The report's shape, without scores."""
    data = rubric.model_dump(mode="json", by_alias=True)
    dimensions = data.pop("dimensions")
    for fields, dimension in zip(dimensions, rubric.dimensions, strict=True):
        caps = [(rule.id, rule.at_most) for rule in dimension.rules if rule.at_most is not None]
        fields["caps"] = [{"rule": name, "cap": as_number(cap)} for name, cap in caps]
    return {"standard": data | {"max": as_number(rubric.max)}, "dimensions": dimensions}


def as_lines(rubric: Rubric) -> list[str]:
    """Everything that bears on a score, a line for each thing, so that two versions can be compared."""
    settings = rubric.model_dump(mode="json", include={"title", "language", "step", "needs_base"})
    lines = [f"{name}: {value}" for name, value in settings.items()]
    for dimension in rubric.dimensions:
        lines += _dimension_lines(dimension)
    lines += [f"fact: {fact.model_dump_json()}" for fact in rubric.declared_facts]
    lines += [f"journey: {journey.model_dump_json(by_alias=True)}" for journey in rubric.journeys]
    return lines + [f"homeless: {name}" for name in rubric.homeless_rules]


def _dimension_lines(dimension: Dimension) -> Iterator[str]:
    yield f"{dimension.name} ({show(dimension.max)} × {as_number(dimension.weight)})"
    yield from (f"  {line}" for line in dimension.description.splitlines())
    yield from (f"  guideline: {line}" for line in dimension.guideline.text.splitlines())
    yield from (f"  filter: {pattern}" for pattern in dimension.filter.patterns)
    yield from (f"  {_rule_line(rule)}" for rule in dimension.rules)
    for criterion in dimension.criteria:
        yield f"  {criterion.name} ({show(criterion.max)})"
        yield from (f"    {line}" for line in criterion.description.splitlines())
        yield from (f"    {level.label}: {describe_level(level)}" for level in criterion.levels)
        yield f"    proof: {criterion.proof}"
        for name, words in (("terms", criterion.terms), ("facts", criterion.facts)):
            if words:
                yield f"    {name}: {', '.join(words)}"
        yield from (f"    {_rule_line(rule)}" for rule in criterion.rules)


def _rule_line(rule: Rule) -> str:
    return f"{rule.id}: {describe_rule(rule)}  {rule.why} {rule.remedy}".rstrip()
