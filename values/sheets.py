"""A CSV file or a workbook, as people save them, read as rows of text."""

import csv
import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from pydantic import PositiveInt
from pydantic_settings import SettingsConfigDict

from values.messages import Message, Refusal, say
from values.options import Options
from values.text import decode

WORKBOOKS = (".xlsx", ".xlsm")
UNREADABLE = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".zip")
MEGABYTE = 1024 * 1024
UNPACKED_PER_BYTE = 5  # a workbook may unpack to so many times an import's limit
HEAD_ROWS, HEAD_CHARACTERS = 50, 100_000  # in which to look for the header
MOST_COLUMNS = 200
LAST_ROW = 1_048_576  # Excel's

_DAMAGED = say("This is not an Excel workbook, or it is damaged or has a password.")
# openpyxl has no error of its own for damage: it lets through whatever the zip or the XML raises.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(SyntaxError, LookupError, ValueError, TypeError, AttributeError),
)

Rows = Iterator[tuple[int, list[str]]]  # each with the number that a spreadsheet shows; none is empty
IsHeader = Callable[[list[str]], bool]


class BadCsv(Refusal):
    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        super().__init__(
            say(
                "This is not valid CSV at or before line %(line)s: %(reason)s. Check its quotation marks.",
                line=line,
                reason=reason,
            )
        )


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
    rows: dict[int, list[str]]  # those under the header, by number


def read_table(name: str, file: IO[bytes], is_header: IsHeader, no_header: Message) -> Table:
    """A list of records, within the limits of an import."""
    limits, suffix = ImportLimits(), PurePath(name).suffix.lower()
    if suffix in UNREADABLE:
        raise Refusal(say("A %(suffix)s file cannot be read. Save it as CSV or .xlsx.", suffix=suffix))
    data = file.read(limits.max_mb * MEGABYTE + 1)
    limits.check_size(len(data))
    if suffix in WORKBOOKS:
        limits.check_size(unpacked_size(data) // UNPACKED_PER_BYTE)
    with open_rows(suffix, data, is_header, no_header) as rows:
        header = next((cells for _, cells in rows if is_header(cells)), None)
        if header is None:
            raise Refusal(no_header)
        records = dict(
            islice(((number, cells) for number, cells in rows if cells != header), limits.max_rows + 1)
        )
    limits.check_rows(len(records))
    return Table(header, records)


def unpacked_size(workbook: bytes) -> int:
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(workbook)).infolist())
    except _DAMAGE as error:
        raise Refusal(_DAMAGED) from error


@contextmanager
def open_rows(suffix: str, data: bytes, is_header: IsHeader, no_header: Message) -> Iterator[Rows]:
    """The rows of the one sheet that has a header, from its top. They are read as they are asked for."""
    with (_open_workbook if suffix in WORKBOOKS else _open_csv)(data, is_header) as rows:
        if rows is None:
            raise Refusal(no_header)
        yield rows


@contextmanager
def _open_csv(data: bytes, is_header: IsHeader) -> Iterator[Rows | None]:
    """The separator is the one under which a header row appears."""
    text = decode(data).lstrip("\ufeff")
    for separator in ",;\t|，":
        if _has_header(_reader(text[:HEAD_CHARACTERS], separator), is_header):
            # Strictly, or a quotation mark left open would swallow every row after it.
            reader = _reader(text, separator, strict=True)
            try:
                yield islice(_numbered(reader), 1 if text.startswith(("sep=", '"sep=')) else 0, None)
            except csv.Error as error:
                raise BadCsv(reader.line_num, str(error)) from error
            return
    yield None


def _reader(text: str, separator: str, strict: bool = False) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


@contextmanager
def _open_workbook(data: bytes, is_header: IsHeader) -> Iterator[Rows | None]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            found = [sheet for sheet in visible if _has_header(_lines(sheet), is_header)]
            if len(found) > 1:
                names = ", ".join(sheet.title for sheet in found)
                raise Refusal(say("Several sheets could be imported: %(names)s. Keep one.", names=names))
            yield _numbered(_lines(found[0])) if found else None
    except _DAMAGE as error:
        raise Refusal(_DAMAGED) from error


def _lines(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs write a size that is wrong
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > LAST_ROW:
            raise Refusal(_DAMAGED)
        yield [_as_shown(cell) for cell in row[:MOST_COLUMNS]]


def _as_shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type != "n":
        return str(cell.value)
    if "%" in cell.number_format:
        return f"{cell.value * 100:.6g}%"
    return str(cell.value) if isinstance(cell.value, int) else f"{round(cell.value, 4):.15g}"


def _numbered(lines: Iterable[list[str]]) -> Rows:
    for number, line in enumerate(lines, 1):
        if any(cells := [cell.replace("\0", "").strip() for cell in line]):
            yield number, cells


def _has_header(lines: Iterable[list[str]], is_header: IsHeader) -> bool:
    return any(is_header(cells) for _, cells in islice(_numbered(lines), HEAD_ROWS))
