"""An imported CSV file or workbook, as rows of text under a header."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from pydantic import PositiveInt
from pydantic_settings import SettingsConfigDict

from entries.sources.limits import MEGABYTE
from standards.files import _DOCUMENTS, _as_shown
from values.messages import Message, Refusal, say
from values.options import Options
from values.text import decode

ROWS_ABOVE_THE_HEADER = 50
MOST_COLUMNS = 200
UNPACKED_PER_BYTE = 5

IsHeader = Callable[[list[str]], bool]


class ImportLimits(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_IMPORT_")

    max_rows: PositiveInt = 20_000
    max_mb: PositiveInt = 50

    def check_size(self, size: int) -> None:
        if size > self.max_mb * MEGABYTE:
            raise Refusal(
                say("An import may take at most %(limit)s MB (PROOFMARK_IMPORT_MAX_MB).", limit=self.max_mb)
            )

    def check_rows(self, count: int) -> None:
        if count > self.max_rows:
            raise Refusal(
                say(
                    "An import may have at most %(limit)s rows (PROOFMARK_IMPORT_MAX_ROWS).",
                    limit=self.max_rows,
                )
            )


class Table(NamedTuple):
    header: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows, without the empty ones


def read_table(name: str, file: IO[bytes], is_header: IsHeader, no_header: Message) -> Table:
    limits, suffix = ImportLimits(), PurePath(name).suffix.lower()
    if suffix in _DOCUMENTS:
        raise Refusal(say("A %(suffix)s file cannot be read. Save it as CSV or .xlsx.", suffix=suffix))
    data = file.read(limits.max_mb * MEGABYTE + 1)
    limits.check_size(len(data))
    read = _from_workbook if suffix in (".xlsx", ".xlsm") else _from_csv
    if table := read(data, is_header, limits):
        return table
    raise Refusal(no_header)


def _from_csv(data: bytes, is_header: IsHeader, limits: ImportLimits) -> Table | None:
    """The separator is the one under which a header row appears."""
    text = decode(data).lstrip("\ufeff")
    for separator in ",;\t|，":
        if not any(map(is_header, islice(_reader(text[:100_000], separator), ROWS_ABOVE_THE_HEADER))):
            continue
        # Strictly, or a quotation mark left open would swallow every row after it.
        reader = _reader(text, separator, strict=True)
        try:
            return _table(reader, is_header, limits)
        except csv.Error as error:
            message = say(
                "This is not valid CSV at or before line %(line)s: %(reason)s. Check its quotation marks.",
                line=reader.line_num,
                reason=str(error),
            )
            raise Refusal(message) from error
    return None


def _reader(text: str, separator: str, strict: bool = False) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _from_workbook(data: bytes, is_header: IsHeader, limits: ImportLimits) -> Table | None:
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limits.check_size(unpacked // UNPACKED_PER_BYTE)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            tables = {
                each.title: table for each in visible if (table := _table(_rows(each), is_header, limits))
            }
    except (zipfile.BadZipFile, InvalidFileException, KeyError, OSError, SyntaxError, ValueError) as error:
        raise Refusal(say("This is not an Excel workbook, or it is damaged or has a password.")) from error
    if len(tables) > 1:
        raise Refusal(say("Several sheets could be imported: %(names)s. Keep one.", names=", ".join(tables)))
    return next(iter(tables.values()), None)


def _rows(sheet: Any) -> Iterable[list[str]]:
    sheet.reset_dimensions()  # some programs write a size that is wrong
    return ([_as_shown(cell) for cell in row[:MOST_COLUMNS]] for row in sheet.iter_rows())


def _table(lines: Iterable[list[str]], is_header: IsHeader, limits: ImportLimits) -> Table | None:
    numbered = enumerate(([cell.replace("\0", "").strip() for cell in line] for line in lines), 1)
    header = next((cells for _, cells in islice(numbered, ROWS_ABOVE_THE_HEADER) if is_header(cells)), None)
    if header is None:
        return None
    filled = ((number, cells) for number, cells in numbered if any(cells) and cells != header)
    rows = dict(islice(filled, limits.max_rows + 1))
    limits.check_rows(len(rows))
    return Table(header, rows)
