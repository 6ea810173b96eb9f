"""A saved file becomes a Standard's text. A sheet becomes a Markdown table, a line for each row."""

from pathlib import PurePath

from standards.limits import StandardLimits
from standards.problems import fault
from standards.tables import header_of
from values.messages import Refusal, say
from values.sheets import UNREADABLE, WORKBOOKS, BadCsv, open_rows, unpacked_size
from values.text import decode

_UNPACKED_PER_BYTE = 20  # a workbook's XML is this much larger than the text that it holds

NO_HEADER = say(
    "No header row was found. The table needs columns named Dimension, Criterion and Points"
    " (维度、评分项、分值)."
)


def source_of(name: str, data: bytes) -> str:
    limits = StandardLimits()
    limits.check_size(len(data))
    suffix = PurePath(name).suffix.lower()
    if suffix in UNREADABLE:
        raise fault(
            0, say("A %(suffix)s file cannot be read. Save it as Markdown, CSV or .xlsx.", suffix=suffix)
        )
    if suffix not in (*WORKBOOKS, ".csv", ".tsv"):
        return decode(data).lstrip("\ufeff")
    try:
        if suffix in WORKBOOKS:
            limits.check_size(unpacked_size(data) // _UNPACKED_PER_BYTE)
        with open_rows(suffix, data, lambda cells: bool(header_of(cells)), NO_HEADER) as rows:
            lines = {number: _as_line(cells) for number, cells in rows}
    except Refusal as refusal:
        raise fault(refusal.line if isinstance(refusal, BadCsv) else 0, refusal.message) from refusal
    return "".join(f"{lines.get(number, '')}\n" for number in range(1, max(lines, default=0) + 1))


def _as_line(row: list[str]) -> str:
    cells = ["<br>".join(cell.splitlines()).replace("|", "\\|") for cell in row]
    return f"| {' | '.join(cells)} |"
