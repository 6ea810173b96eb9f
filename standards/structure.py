"""Which lines are the title, the dimensions and the criteria, whatever marks their author chose."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from standards.marks import Mark, read_levels
from standards.nesting import Kind, Node
from values.text import fold

TOTAL = re.compile(r"合计|总计|小计|总分|满分|共计?|(?:grand|sub)?total(?:points|score)?")
_NOTES = re.compile(
    r".{0,4}(?:说明|备注|须知|注意事项|概述|简介|附录|汇总|总则)|notes?|intro(?:duction)?|overview|about"
    r"|summary|appendix|background|instructions|howwejudge"
)
_TITLE = re.compile(
    r"标准|细则|评[审分]|赛|维度|standard|rubric|criteria|judging|scoring|hackathon|contest", re.I
)


def points_of(nodes: Iterable[Node]) -> Fraction:
    return sum((node.mark.points for node in nodes if node.mark), Fraction(0))


def take_totals(root: Node) -> list[Node]:
    """Removes lines such as "Total: 100 points", which are checked against the sum but not scored."""
    totals = []
    for parent in [root, *root.below()]:
        kept = []
        for node in parent.children:
            if node.mark and not node.mark.rest and TOTAL.fullmatch(fold(node.name)):
                totals.append(node)
                kept += node.children
            else:
                kept.append(node)
        parent.children = kept
    return totals


def find_top(root: Node) -> tuple[str, Node]:
    """The title, and the node below all titles, whose children are the dimensions."""
    first = root.children[0] if root.children else root
    title = "" if _is_scored(first) or first.kind not in (Kind.HEADING, Kind.TEXT) else first.text
    top = root
    while True:
        sections = _sections(top)
        if len(sections) != 1 or not _is_title(sections[0]):
            return title, top
        top = sections[0]
        title = title or (top.name if top.mark and top.mark.unit != "none" else top.text)


def _is_scored(node: Node) -> bool:
    return bool(node.mark) or any(below.mark and below.kind != Kind.TEXT for below in node.below())


def _sections(parent: Node) -> list[Node]:
    return [node for node in parent.children if node.kind <= Kind.LABEL and _is_scored(node)]


def _is_title(node: Node) -> bool:
    if node.mark is None or node.mark.unit == "none":
        return bool(_sections(node)) or (node.depth == 1 and any(map(_is_scored, node.children)))
    return (node.depth == 1 and bool(_sections(node))) or _holds_dimensions(node)


def _holds_dimensions(node: Node) -> bool:
    return any(
        section.mark and points_of(criterion_nodes(section)) == section.mark.points
        for section in _sections(node)
    )


def dimension_nodes(top: Node) -> Iterator[Node]:
    """Those without points are yielded too, to be reported: a dimension must never vanish silently."""
    kind = min((node.kind for node in top.children if _is_scored(node)), default=None)
    are_parts = any(not node.mark and _holds_dimensions(node) for node in top.children)
    for node in top.children:
        if node.mark:
            if node.kind in (kind, Kind.LABEL):
                yield node
        elif node.kind != kind or kind == Kind.TEXT or _NOTES.fullmatch(fold(node.text)):
            continue
        elif are_parts and _sections(node):
            yield from dimension_nodes(node)
        elif _is_scored(node) or not _opens_the_text(node, top):
            yield node


def _opens_the_text(node: Node, top: Node) -> bool:
    is_first = not top.line and node is top.children[0]
    return is_first and (not node.children or bool(_TITLE.search(node.text)))


def stray_nodes(top: Node, dimensions: list[Node]) -> Iterator[Node]:
    """Lines whose points would otherwise be lost, as when a heading has lost its mark."""
    names = {fold(node.name) for node in dimensions}
    title_line = top.line or (top.children[0].line if _TITLE.search(top.children[0].text) else 0)
    for node in top.children:
        is_scorable = node.kind in (Kind.NUMBER, Kind.SUBNUMBER) or _looks_like_a_heading(node)
        if node.has_points and is_scorable and fold(node.name) not in names and node.line > title_line:
            yield node
    for dimension in dimensions:
        parts = criterion_nodes(dimension)
        for body in [list(part.below()) for part in parts] or [list(dimension.below())[1:]]:
            lookalikes = [node for node in body if _looks_like_a_heading(node)]
            if len(lookalikes) == 1 and lookalikes[0].after_gap:  # several are the levels of a scale
                yield lookalikes[0]


def _looks_like_a_heading(node: Node) -> bool:
    stands_out = node.kind == Kind.TEXT and not node.depth and node.text.endswith((")", "）"))
    return (
        stands_out and node.has_points and bool(node.mark and node.mark.points and not _is_whole_scale(node))
    )


def criterion_nodes(dimension: Node) -> list[Node]:
    """The lines that share out a dimension's points. With none, the dimension is its own one criterion."""
    children = list(_ungrouped(dimension))
    marked = [child for child in children if child.mark and not _is_caption(child)]
    if any(child.has_points and child.kind != Kind.TEXT for child in marked):
        marked = [child for child in marked if child.has_points]
    if not marked:
        return []
    kind = min(child.kind for child in marked)
    numbered = kind in (Kind.NUMBER, Kind.SUBNUMBER)  # in a numbered list, every item must have points
    nodes = [child for child in children if child.kind == kind and (child.mark or numbered)]
    nodes = [node for node in nodes if not _is_caption(node)]
    return nodes if dimension.mark is None or _are_parts(nodes, dimension.mark) else []


def _ungrouped(parent: Node) -> Iterator[Node]:
    for child in parent.children:
        if child.kind <= Kind.LABEL and not child.mark and _is_scored(child):
            yield from _ungrouped(child)
        else:
            yield child


def _is_caption(node: Node) -> bool:
    return node.kind == Kind.TEXT and node.text.endswith((":", "："))


def _are_parts(nodes: list[Node], whole: Mark) -> bool:
    """Whether these lines add up, as against levels to choose from, or remarks that hold a number."""
    marks = [node.mark for node in nodes if node.mark]
    kind, total = nodes[0].kind, points_of(nodes)
    loose = kind >= Kind.BULLET
    if not any(node.has_points for node in nodes):
        return len(marks) == len(nodes) > 1 and (total in (whole.points, 100) or not loose)
    if loose and (len(marks) == 1 or any(_is_whole_scale(node) for node in nodes)):
        return False
    reach_the_top = max(mark.points for mark in marks) == whole.points
    if any(mark.points == 0 or mark.low for mark in marks):
        return not (loose or (reach_the_top and len(marks) > 2))
    if total == whole.points:
        return True
    are_tiers = all(mark.low is not None for mark in marks) or (kind == Kind.BULLET and len(marks) > 2)
    return kind != Kind.TEXT and not (reach_the_top and are_tiers)


def _is_whole_scale(node: Node) -> bool:
    return node.mark is not None and not node.mark.rest and len(read_levels(node.text)[0]) > 1
