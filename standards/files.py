"""A saved file becomes a Standard's text. A sheet becomes a Markdown table, a line for each row."""

import csv
import io
import warnings
import zipfile
from itertools import islice
from pathlib import PurePath
from typing import Any

from standards.limits import StandardLimits
from standards.problems import fault
from standards.tables import header_of
from values.messages import say
from values.text import decode

Sheet = list[list[str]]

_DOCUMENTS = {".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".zip"}
_UNPACKED_PER_BYTE = 20  # a workbook's XML is this much larger than the text that it holds
_MAX_COLUMNS = 50
_HEAD = 20_000  # characters in which to look for the header row

NO_HEADER = say(
    "No header row was found. The table needs columns named Dimension, Criterion and Points"
    " (维度、评分项、分值)."
)


def source_of(name: str, data: bytes) -> str:
    limits = StandardLimits()
    limits.check_size(len(data))
    suffix = PurePath(name).suffix.lower()
    if suffix in _DOCUMENTS:
        raise fault(
            0, say("A %(suffix)s file cannot be read. Save it as Markdown, CSV or .xlsx.", suffix=suffix)
        )
    if suffix in (".xlsx", ".xlsm"):
        return _as_table(_read_workbook(data, limits))
    text = decode(data).lstrip("\ufeff")
    return _as_table(_read_csv(text)) if suffix in (".csv", ".tsv") else text


def _read_csv(text: str) -> Sheet:
    """The separator is the one under which a header row appears."""
    for separator in ",;\t|，":
        if _has_header(list(_reader(text[:_HEAD], separator, strict=False))):
            # Strictly, or a quotation mark left open would swallow every row after it.
            reader = _reader(text, separator, strict=True)
            try:
                return [[] if row and row[0].startswith("sep=") else row for row in reader]
            except csv.Error as error:
                message = say(
                    "This is not valid CSV: %(reason)s. Check its quotation marks.", reason=str(error)
                )
                raise fault(reader.line_num, message) from error
    raise fault(0, NO_HEADER)


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _read_workbook(data: bytes, limits: StandardLimits) -> Sheet:
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limits.check_size(unpacked // _UNPACKED_PER_BYTE)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    except (zipfile.BadZipFile, InvalidFileException, KeyError, OSError, SyntaxError, ValueError) as error:
        raise fault(0, say("This is not an Excel workbook, or it is damaged or has a password.")) from error
    tables = {title: rows for title, rows in sheets.items() if _has_header(rows)}
    if len(tables) > 1:
        raise fault(0, say("Several sheets hold a Standard: %(names)s. Keep one.", names=", ".join(tables)))
    if not tables:
        raise fault(0, NO_HEADER)
    return tables.popitem()[1]


def _rows(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs write a size that is wrong
    return [[_as_shown(cell) for cell in row[:_MAX_COLUMNS]] for row in sheet.iter_rows()]


def _as_shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type != "n":
        return str(cell.value)
    return f"{cell.value * 100:.6g}%" if "%" in cell.number_format else f"{round(cell.value, 4):.10g}"


def _has_header(rows: Sheet) -> bool:
    return any(header_of(row) for row in islice(filter(any, rows), 50))


def _as_table(rows: Sheet) -> str:
    lines = []
    for row in rows:
        cells = ["<br>".join(cell.strip().splitlines()).replace("|", "\\|") for cell in row]
        lines.append(f"| {' | '.join(cells)} |" if any(cells) else "")
    return "\n".join(lines).rstrip() + "\n"
