"""A table of dimension, criterion and points, rewritten as the headings and lists that it stands for."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from standards.marks import Mark, narrow, read_mark
from standards.nesting import NumberedLines
from standards.points import as_number
from standards.problems import brief, fault
from standards.structure import TOTAL
from values.messages import say
from values.text import fold

_JUDGING = "(?:评[分审价估]|考核|检查|judging|scoring|evaluation)?"
_DIMENSION = rf"{_JUDGING}(?:dimensions?|category|section|area|group|维度|一级指标|类别|大项)"
_POINTS = r"(?:max(?:imum)?)?(?:points?|pts|score|marks?)(?:possible)?|max(?:imum)?|分值|满分|分数|最高分"
_CRITERION = rf"{_JUDGING}(?:criteri(?:on|a)|item|requirement|check|子?项目?|评分点|二级指标|指标)"
_COLUMNS = {
    "dimension": re.compile(rf"{_DIMENSION}(?:name|名称)?"),
    "dimension_points": re.compile(rf"{_DIMENSION}(?:{_POINTS}|total|总分)"),
    "criterion": re.compile(rf"{_CRITERION}(?:name|名称)?"),
    "points": re.compile(rf"(?:{_CRITERION})?(?:{_POINTS})"),
    "weight": re.compile(rf"(?:{_DIMENSION})?(?:weight(?:ing)?|权重|占比)"),
    "numbering": re.compile(r"|no|id|index|number|row|序号|编号|unnamed\d*"),
    "description": re.compile(
        r"descriptions?|details?|notes?|levels?|scale|.{0,2}(?:说明|描述|标准|细则|档位|备注)"
    ),
}
_SCIENTIFIC = re.compile(r"\d(\.\d+)?E[+-]\d\d", re.I)
_RULER = re.compile(r"[|:\s-]+")


class Header(NamedTuple):
    titles: Sequence[str]
    roles: list[str]  # of each column: a key of _COLUMNS, or "" for any other


class Row(NamedTuple):
    line: int
    dimension: str
    dimension_points: str
    criterion: str
    points: str
    weight: str
    remarks: list[str]


def header_of(cells: Sequence[str]) -> Header | None:
    roles = [_role(cell) for cell in cells]
    if "points" not in roles and (
        stand_in := next((r for r in ("dimension_points", "weight") if r in roles), "")
    ):
        roles[roles.index(stand_in)] = "points"
    if "points" in roles and ("dimension" in roles or "criterion" in roles):
        return Header(cells, roles)
    return None


def _role(title: str) -> str:
    name = re.sub(r"\(.*\)|[\W_]", "", fold(title[:40]))
    return next((role for role, pattern in _COLUMNS.items() if pattern.fullmatch(name)), "")


def expand_tables(lines: NumberedLines) -> NumberedLines:
    has_dimensions = any(line.startswith("##") and read_mark(line) for _, line in lines)
    expanded: list[tuple[int, str]] = []
    header, rows = None, list[Row]()
    for number, line in [*lines, (0, "the end")]:
        cells = _cells(line, inside=header is not None)
        if cells is not None and (_RULER.fullmatch(line) or not any(cells)):
            continue
        if cells and (found := _header_at(number, cells)):
            header = found
        elif cells and header:
            rows.append(_row(number, cells, header))
        elif line.strip() or not header:
            # Below headings with points, a table of dimensions alone only sums them up.
            if header and ("criterion" in header.roles or not has_dimensions):
                expanded += _as_markdown(rows, header)
            header, rows = None, []
            expanded.append((number, " | ".join(filter(None, cells)) if cells and "|" in line else line))
    return expanded[:-1]


def _cells(line: str, inside: bool) -> list[str] | None:
    """The cells of a Markdown table's row, or of a row pasted from a spreadsheet."""
    if line.lstrip().startswith("|"):
        cells = re.split(r"(?<!\\)\|", line.strip().removesuffix("|"))[1:]
        return [cell.replace("\\|", "|").strip().strip("*") for cell in cells]
    if "\t" in (line if inside else line.strip()):
        return [cell.strip() for cell in line.split("\t")]
    return None


def _header_at(number: int, cells: list[str]) -> Header | None:
    header = header_of(cells)
    for role in ("dimension", "criterion", "points"):
        if header and header.roles.count(role) > 1:
            first, second, *_ = (title for title, its in zip(*header, strict=True) if its == role)
            message = say(
                "The columns “%(first)s” and “%(second)s” mean the same. Rename or remove one.",
                first=first,
                second=second,
            )
            raise fault(number, message)
    return header


def _row(number: int, cells: list[str], header: Header) -> Row:
    if any(cells[len(header.roles) :]):
        raise fault(number, say("This row has more cells than the table has columns."))
    values, remarks = {}, []
    for title, role, cell in zip(header.titles, header.roles, cells, strict=False):
        pieces = [piece.strip() for piece in re.split(r"<br ?/?>", cell) if piece.strip()]
        values[role] = " ".join(pieces)
        if role == "description":
            remarks += pieces
        elif pieces and not role:
            level = read_mark(title)
            remarks.append(
                f"{level.name} {_written(level)}: {values[role]}" if level else f"{title}: {values[role]}"
            )
    dimension, dimension_points, criterion, points, weight = (
        values.get(role, "") for role in Row._fields[1:6]
    )
    return Row(number, dimension, dimension_points, criterion, points, weight, remarks)


def _as_markdown(rows: list[Row], header: Header) -> Iterator[tuple[int, str]]:
    groups: dict[str, list[Row]] = {}
    totals, name = [], ""
    for row in rows:
        if TOTAL.fullmatch(fold(row.criterion or row.dimension).rstrip(":")):
            totals += [(row.line, f"Total {_written(_mark(row, row.points))}")] if row.points else []
        elif row.criterion or row.points or row.dimension:
            name = row.dimension or name  # a merged cell is empty in all but its first row
            groups.setdefault(fold(name), []).append(row)
        elif groups:
            groups[fold(name)][-1].remarks.extend(row.remarks)
    for key, group in groups.items():
        if key:
            yield from _dimension(group)
        elif "dimension" in header.roles:
            raise fault(group[0].line, say("This row names no dimension."))
        else:
            yield from _criteria(group)
    yield from totals


def _dimension(rows: list[Row]) -> Iterator[tuple[int, str]]:
    first = rows[0]
    criteria = rows if first.criterion else rows[1:]
    in_name = read_mark(first.dimension)
    in_name = in_name if in_name and in_name.unit != "none" else None
    if stated := first.dimension_points or ("" if first.criterion else first.points):
        mark = _mark(first, stated)
    elif in_name:
        mark = in_name
    else:
        marks = [_mark(row, row.points) for row in criteria or rows]
        mark = marks[0]._replace(points=sum((each.points for each in marks), Fraction(0)))
    name = in_name.name if in_name else first.dimension
    yield first.line, f"## {name} {_written(mark._replace(low=None, weight=_weight(rows) or mark.weight))}"
    if not first.criterion:
        yield from ((first.line, remark) for remark in first.remarks)
    yield from _criteria(criteria)


def _weight(rows: list[Row]) -> Fraction | None:
    marks = {_mark(row, row.weight) for row in rows if row.weight}
    if len(marks) > 1:
        raise fault(rows[0].line, say("A dimension has one weight, but its rows give several."))
    return next((mark.points / (100 if mark.unit == "percent" else 1) for mark in marks), None)


def _criteria(rows: list[Row]) -> Iterator[tuple[int, str]]:
    for number, row in enumerate(rows, 1):
        if not row.criterion:
            raise fault(row.line, say("This row names no criterion."))
        yield row.line, f"{number}. {row.criterion} {_written(_mark(row, row.points)._replace(low=None))}"
        yield from ((row.line, f"   - {remark.removeprefix('- ')}") for remark in row.remarks)


def _mark(row: Row, cell: str) -> Mark:
    name = brief(row.criterion or row.dimension)
    if not cell:
        raise fault(row.line, say("“%(name)s” has no points in its row.", name=name))
    number = f"{float(cell):g}" if _SCIENTIFIC.fullmatch(cell) else narrow(cell)
    mark = read_mark(f"cell ({number})")
    if mark is None or mark.name != "cell":
        raise fault(
            row.line, say("“%(name)s” has “%(cell)s” where a number belongs.", name=name, cell=brief(cell))
        )
    return mark


def _written(mark: Mark) -> str:
    low = "" if mark.low is None else f"{as_number(mark.low)}-"
    weight = "" if mark.weight is None else f", weight {as_number(mark.weight)}"
    return f"({low}{as_number(mark.points)}{'%' if mark.unit == 'percent' else ' pts'}{weight})"
