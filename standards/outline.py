"""The prose of a Standard, read as dimensions, criteria and levels."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from standards.limits import StandardLimits
from standards.marks import Mark, read_levels
from standards.nesting import Kind, Node, NumberedLines, nest
from standards.points import show
from standards.problems import Faulty, Problem, brief, fault
from standards.rubric import Criterion, Dimension, Level
from values.messages import say
from values.text import fold

TOTAL = re.compile(r"合计|总计|小计|总分|满分|共计?|(?:grand|sub)?total(?:points|score)?|sum")
_NOTES = re.compile(
    r".{0,4}(?:说明|备注|须知|注意事项|概述|简介|附录|汇总|总则)|notes?|intro(?:duction)?|overview|about|summary"
    r"|appendix|background|instructions|howwejudge"
)


class Outline(NamedTuple):
    title: str
    dimensions: list[Dimension]
    lines: list[int]  # where each dimension starts


def read_outline(lines: NumberedLines, limits: StandardLimits) -> Outline:
    root = nest(lines)
    totals = _take_totals(root)
    title, top = _find_top(root)
    problems: list[Problem] = []
    nodes = list(_dimension_nodes(top, problems))
    if not nodes:
        raise fault(
            0, say("No dimension was found. Write each as a heading, like “## Code quality (20 pts)”.")
        )
    parts = [_criterion_nodes(node) for node in nodes]
    limits.check_criteria(sum(len(criteria) or 1 for criteria in parts))
    dimensions = [_dimension(node, criteria, problems) for node, criteria in zip(nodes, parts, strict=True)]
    problems += _repeated(nodes)
    if not problems:
        problems += _check_totals([top, *totals], dimensions) + _check_percentages(nodes)
    if problems:
        raise Faulty(problems)
    return Outline(title, dimensions, [node.line for node in nodes])


def _take_totals(root: Node) -> list[Node]:
    """Lines such as "Total: 100 points" are checked against the sum, and are not themselves scored."""
    totals = []
    for parent in [root, *root.below()]:
        for node in list(parent.children):
            if node.mark and TOTAL.fullmatch(fold(node.mark.name)) and not node.mark.rest:
                place = parent.children.index(node)
                parent.children[place : place + 1] = node.children
                totals.append(node)
    return totals


def _is_scored(node: Node) -> bool:
    return bool(node.mark) or any(below.mark and below.kind != Kind.TEXT for below in node.below())


def _find_top(root: Node) -> tuple[str, Node]:
    """Go down through titles to the node whose children are the dimensions."""
    first = root.children[0] if root.children else root
    title = "" if _is_scored(first) or first.kind not in (Kind.HEADING, Kind.TEXT) else first.text
    top = root
    while True:
        scored = [node for node in top.children if node.kind <= Kind.LABEL and _is_scored(node)]
        if len(scored) != 1 or not _is_title(scored[0]):
            return title, top
        top = scored[0]
        title = title or _name(top)


def _is_title(node: Node) -> bool:
    scored = [child for child in node.children if child.kind != Kind.TEXT and _is_scored(child)]
    sections = any(child.kind <= Kind.LABEL for child in scored)
    if node.mark is None or node.mark.unit == "none":
        return sections or (node.depth == 1 and bool(scored))
    return (sections and node.depth == 1) or any(
        _adds_up(child) for child in scored if child.kind <= Kind.LABEL
    )


def _adds_up(node: Node) -> bool:
    parts = _criterion_nodes(node)
    return bool(parts) and node.mark is not None and _sum(parts) == node.mark.points


def _dimension_nodes(top: Node, problems: list[Problem]) -> Iterator[Node]:
    scored = [node for node in top.children if _is_scored(node)]
    kind = min((node.kind for node in scored), default=None)
    for place, node in enumerate(top.children):
        if node.kind != kind:
            if node.mark and node.kind == Kind.LABEL:
                yield node
        elif not node.mark and (inner := [child for child in node.children if _adds_up(child)]):
            yield from _dimension_nodes(node, problems) if inner[0].kind <= Kind.LABEL else [node]
        elif node.mark or (_is_scored(node) and not _NOTES.fullmatch(fold(node.text))):
            yield node
        elif kind != Kind.TEXT and not _NOTES.fullmatch(fold(node.text)) and (place or top.line):
            problems.append(_no_points(node))


def _criterion_nodes(dimension: Node) -> list[Node]:
    """The lines that share out a dimension's points. With none, the dimension is its own one criterion."""
    children = list(_ungrouped(dimension))
    marked = [child for child in children if child.mark and not _is_caption(child)]
    if any(child.mark and child.mark.unit == "points" and child.kind != Kind.TEXT for child in marked):
        marked = [child for child in marked if child.mark and child.mark.unit == "points"]
    if not marked:
        return []
    kind = min(child.kind for child in marked)
    marked = [child for child in marked if child.kind == kind]
    if dimension.mark and _is_scale(marked, dimension.mark):
        return []
    must_have_points = kind in (Kind.NUMBER, Kind.SUBNUMBER)
    return [child for child in children if child.kind == kind and (child.mark or must_have_points)]


def _ungrouped(parent: Node) -> Iterator[Node]:
    for child in parent.children:
        if child.kind <= Kind.LABEL and not child.mark and _is_scored(child):
            yield from _ungrouped(child)
        else:
            yield child


def _is_caption(node: Node) -> bool:
    return node.kind == Kind.TEXT and node.text.endswith((":", "："))


def _is_scale(nodes: list[Node], whole: Mark) -> bool:
    """Whether these lines are levels to choose from, or plain remarks, rather than parts to add up."""
    marks = [node.mark for node in nodes if node.mark]
    kind, total = nodes[0].kind, _sum(nodes)
    if all(mark.unit != "points" for mark in marks):
        return total not in (whole.points, 100) and (kind >= Kind.BULLET or whole.unit == "points")
    if kind >= Kind.BULLET and any(
        len(read_levels(node.text)[0]) > 1 and not _has_rest(node) for node in nodes
    ):
        return True
    if any(mark.points == 0 or mark.low for mark in marks):
        return kind >= Kind.BULLET or max(mark.points for mark in marks) == whole.points
    if total == whole.points:
        return kind >= Kind.BULLET and len(marks) == 1
    reaches_the_top = max(mark.points for mark in marks) == whole.points
    is_tiers = all(mark.low is not None for mark in marks) or (kind == Kind.BULLET and len(marks) > 2)
    return (reaches_the_top and is_tiers) or kind == Kind.TEXT


def _has_rest(node: Node) -> bool:
    return bool(node.mark and node.mark.rest)


def _dimension(node: Node, parts: list[Node], problems: list[Problem]) -> Dimension:
    name, points = _name(node), node.mark.points if node.mark else _sum(parts)
    weight = node.mark.weight if node.mark and node.mark.weight is not None else Fraction(1)
    if not points:
        problems.append(_no_points(node))
    if not parts:
        criterion = _criterion(node, points, list(node.below()), problems)
        return Dimension(name=name, max=points, weight=weight, criteria=(criterion,))
    unmarked = [part for part in parts if not (part.mark and part.mark.points)]
    problems += [_no_points(part) for part in unmarked] + _repeated(parts)
    are_shares = _sum(parts) == 100 and all(part.mark and part.mark.unit == "percent" for part in parts)
    scale = points / 100 if are_shares else 1
    if not unmarked and _sum(parts) * scale != points:
        message = say(
            "“%(name)s” is worth %(points)s points, but its criteria add up to %(sum)s.",
            name=brief(name),
            points=show(points),
            sum=show(_sum(parts)),
        )
        problems.append(Problem(node.line, message))
    _release_closing_remarks(parts[-1], node)
    criteria = [_criterion(part, _sum([part]) * scale, list(part.below()), problems) for part in parts]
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
    if not _is_a_scale_of(levels, points):
        return Criterion(
            name=_name(node), max=points, description="\n".join(text for _, text, *_ in readings)
        )
    for line, _, found, _ in readings:
        if too_high := [level.high for level in found if level.high > points]:
            message = say(
                "A level of “%(name)s” gives %(level)s points, but the criterion is worth only %(points)s.",
                name=brief(_name(node)),
                level=show(too_high[0]),
                points=show(points),
            )
            problems.append(Problem(line, message))
    description = "\n".join(text for _, text, found, whole in readings if not (found and whole))
    return Criterion(name=_name(node), max=points, description=description, levels=tuple(levels))


def _is_a_scale_of(levels: list[Level], points: Fraction) -> bool:
    """One mention of points, as in "the plot has 100 points", is no scale, unless it says what earns none."""
    if len(levels) == 1:
        return levels[0].high == 0
    return any(level.high <= points for level in levels)


def _check_totals(totals: list[Node], dimensions: list[Dimension]) -> list[Problem]:
    plain = sum((dimension.max for dimension in dimensions), Fraction(0))
    weighted = sum(dimension.max * dimension.weight for dimension in dimensions)
    subtotals = {dimension.max for dimension in dimensions}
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
    elif shares and _sum(shares) != 100:
        message = say("The dimensions' percentages add up to %(sum)s, not 100.", sum=show(_sum(shares)))
    else:
        return []
    return [Problem(shares[0].line, message)]


def _repeated(nodes: list[Node]) -> list[Problem]:
    first_lines: dict[str, Node] = {}
    problems = []
    for node in nodes:
        first = first_lines.setdefault(fold(_name(node)), node)
        if first is not node:
            message = say(
                "“%(name)s” is already on line %(line)s. Give each its own name.",
                name=brief(_name(node)),
                line=first.line,
            )
            problems.append(Problem(node.line, message))
    return problems


def _no_points(node: Node) -> Problem:
    message = say(
        "“%(name)s” has no points. Add them, like “(5 pts)”, or write it as plain text if it is not scored.",
        name=brief(_name(node)),
    )
    return Problem(node.line, message)


def _name(node: Node) -> str:
    return node.mark.name if node.mark else node.text


def _sum(nodes: Sequence[Node]) -> Fraction:
    return sum((node.mark.points for node in nodes if node.mark), Fraction(0))
