"""Tables as CSV and as an Excel workbook. In both, people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

from results.tables import Cell, Table

# What Excel takes for a formula, or turns into a number, a date or a truth value, when it opens a CSV.
NOT_READ_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|[\d.][\d\s.,:/%eE+-]*\Z|(?i:true|false)\Z")
LONGEST_CELL = 32_767  # Excel's limit


def as_csv(table: Table) -> bytes:
    """The byte order mark is what tells Excel that the file is UTF-8."""
    text = io.StringIO()
    rows: list[list[Cell]] = [list(table.headings), *table.rows]
    csv.writer(text).writerows(
        [_quoted(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_workbook(tables: Iterable[Table]) -> bytes:
    from rustpy_xlsxwriter import write_worksheets

    sheets = [(str(table.name), _records(table)) for table in tables]
    file = io.BytesIO()
    write_worksheets(
        list(sheets),
        file,
        bold_headers=True,
        freeze_panes={name: {"row": 1, "col": 2} for name, _ in sheets},
        column_width={name: 16 for name, _ in sheets},
    )
    return file.getvalue()


@lru_cache(maxsize=4096)
def _quoted(text: str) -> str:
    return f"'{text}" if NOT_READ_AS_TEXT.match(text) else text


def _records(table: Table) -> list[dict[str, Cell]]:
    """The writer takes its headings from the first record, so an empty table needs a blank one."""
    records = [dict(zip(table.headings, map(_fitted, row), strict=True)) for row in table.rows]
    return records or [dict.fromkeys(table.headings)]


def _fitted(cell: Cell) -> Cell:
    return f"{cell[: LONGEST_CELL - 1]}…" if isinstance(cell, str) and len(cell) > LONGEST_CELL else cell
