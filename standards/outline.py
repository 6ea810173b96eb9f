"""The prose of a Standard, read as dimensions, criteria and levels."""

from fractions import Fraction
from typing import NamedTuple

from standards.limits import StandardLimits
from standards.marks import read_levels
from standards.nesting import Kind, Node, NumberedLines, nest
from standards.points import show
from standards.problems import Faulty, Problem, brief, fault
from standards.rubric import Criterion, Dimension, Level
from standards.structure import (
    criterion_nodes,
    dimension_nodes,
    find_top,
    points_of,
    stray_nodes,
    take_totals,
)
from values.messages import say
from values.text import fold


class Outline(NamedTuple):
    title: str
    dimensions: list[Dimension]
    lines: list[int]  # where each dimension starts


def read_outline(lines: NumberedLines, limits: StandardLimits) -> Outline:
    root = nest(lines)
    totals = take_totals(root)
    title, top = find_top(root)
    problems: list[Problem] = []
    nodes = list(dimension_nodes(top))
    if not nodes:
        raise fault(
            0, say("No dimension was found. Write each as a heading, like “## Code quality (20 pts)”.")
        )
    parts = [criterion_nodes(node) for node in nodes]
    limits.check_criteria(sum(len(criteria) or 1 for criteria in parts))
    problems += [_stray(node) for node in stray_nodes(top, nodes)]
    dimensions = [_dimension(node, criteria, problems) for node, criteria in zip(nodes, parts, strict=True)]
    problems += _repeated(nodes)
    if not problems:
        problems += _check_totals([top, *totals], dimensions) + _check_percentages(nodes)
    if problems:
        raise Faulty(problems)
    return Outline(title, dimensions, [node.line for node in nodes])


def _dimension(node: Node, parts: list[Node], problems: list[Problem]) -> Dimension:
    name, points = node.name, node.mark.points if node.mark else points_of(parts)
    weight = node.mark.weight if node.mark and node.mark.weight is not None else Fraction(1)
    if not points:
        problems.append(_no_points(node))
    if not parts:
        criterion = _criterion(node, points, list(node.below()), problems)
        return Dimension(name=name, max=points, weight=weight, criteria=(criterion,))
    unmarked = [part for part in parts if not (part.mark and part.mark.points)]
    problems += [_no_points(part) for part in unmarked] + _repeated(parts)
    are_shares = points_of(parts) == 100 and all(part.mark and part.mark.unit == "percent" for part in parts)
    scale = points / 100 if are_shares else 1
    if not unmarked and points_of(parts) * scale != points:
        message = say(
            "“%(name)s” is worth %(points)s points, but its criteria add up to %(sum)s.",
            name=brief(name),
            points=show(points),
            sum=show(points_of(parts)),
        )
        problems.append(Problem(node.line, message))
    _release_closing_remarks(parts[-1], node)
    criteria = [_criterion(part, points_of([part]) * scale, list(part.below()), problems) for part in parts]
    taken = {below for part in parts for below in (part, *part.below())}
    remarks = [
        node.mark.rest if node.mark else "",
        *(rest.text for rest in node.below() if rest not in taken),
    ]
    description = "\n".join(filter(None, remarks))
    return Dimension(name=name, max=points, weight=weight, description=description, criteria=tuple(criteria))


def _release_closing_remarks(last: Node, dimension: Node) -> None:
    """An unindented paragraph after a list speaks of the whole dimension, not of the list's last item."""
    if last.kind <= Kind.LABEL or any(child.mark for child in last.children if child.depth <= last.depth):
        return
    for place, child in enumerate(last.children):
        if child.kind == Kind.TEXT and child.after_gap and child.depth <= last.depth:
            dimension.children += last.children[place:]
            del last.children[place:]
            return


def _criterion(node: Node, points: Fraction, body: list[Node], problems: list[Problem]) -> Criterion:
    lines = [(node.line, node.mark.rest if node.mark else ""), *((part.line, part.text) for part in body)]
    readings = [(line, text, *read_levels(text)) for line, text in lines if text]
    levels = [level for _, _, found, _ in readings for level in found]
    if not points or not _is_a_scale_of(levels, points):
        return Criterion(name=node.name, max=points, description="\n".join(text for _, text, *_ in readings))
    for line, _, found, _ in readings:
        if too_high := [level.high for level in found if level.high > points]:
            message = say(
                "A level of “%(name)s” gives %(level)s points, but the criterion is worth only %(points)s.",
                name=brief(node.name),
                level=show(too_high[0]),
                points=show(points),
            )
            problems.append(Problem(line, message))
    description = "\n".join(text for _, text, found, whole in readings if not (found and whole))
    return Criterion(name=node.name, max=points, description=description, levels=tuple(levels))


def _is_a_scale_of(levels: list[Level], points: Fraction) -> bool:
    """One mention of points, as in "the plot has 100 points", is no scale, unless it says what earns none."""
    if len(levels) == 1:
        return levels[0].high == 0
    return any(level.high <= points for level in levels)


def _check_totals(totals: list[Node], dimensions: list[Dimension]) -> list[Problem]:
    plain = sum((dimension.max for dimension in dimensions), Fraction(0))
    weighted = sum(dimension.max * dimension.weight for dimension in dimensions)
    subtotals = {dimension.max for dimension in dimensions}
    subtotals |= {criterion.max for dimension in dimensions for criterion in dimension.criteria}
    problems = []
    for place, node in enumerate(totals):
        if not node.mark or node.mark.unit == "none" or node.mark.points in (plain, weighted):
            continue
        if not place or node.mark.points not in subtotals:
            message = say(
                "The total is given as %(points)s points, but the dimensions add up to %(sum)s.",
                points=show(node.mark.points),
                sum=show(plain),
            )
            problems.append(Problem(node.line, message))
    return problems


def _check_percentages(nodes: list[Node]) -> list[Problem]:
    shares = [node for node in nodes if node.mark and node.mark.unit == "percent"]
    if shares and len(shares) < len(nodes):
        message = say("Some dimensions are in percent and others in points. Use one or the other.")
    elif shares and points_of(shares) != 100:
        message = say("The dimensions' percentages add up to %(sum)s, not 100.", sum=show(points_of(shares)))
    else:
        return []
    return [Problem(shares[0].line, message)]


def _repeated(nodes: list[Node]) -> list[Problem]:
    first_lines: dict[str, Node] = {}
    problems = []
    for node in nodes:
        first = first_lines.setdefault(fold(node.name), node)
        if first is not node:
            message = say(
                "“%(name)s” is already on line %(line)s. Give each its own name.",
                name=brief(node.name),
                line=first.line,
            )
            problems.append(Problem(node.line, message))
    return problems


def _stray(node: Node) -> Problem:
    message = say(
        "“%(name)s” has points, but is neither a dimension nor a criterion of one. Put it under a heading,"
        " or make it a heading with “##”.",
        name=brief(node.name),
    )
    return Problem(node.line, message)


def _no_points(node: Node) -> Problem:
    message = say(
        "“%(name)s” has no points. Add them, like “(5 pts)”, or make it plain text if it is not scored.",
        name=brief(node.name),
    )
    return Problem(node.line, message)
