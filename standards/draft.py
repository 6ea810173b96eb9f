"""A Standard as its author wrote it, before the library has had its say."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from standards.front_matter import Header, read_header, split
from standards.journey_import import import_journeys, read_journeys
from standards.journeys import Journey
from standards.limits import StandardLimits
from standards.outline import Outline, read_outline
from standards.problems import fault
from standards.tables import expand_tables
from values.messages import Refusal, say

_COMMENT = re.compile(r"^[ \t]*<!--.*?(?:-->|\Z)|<!--[^\n]{0,500}?-->", re.S | re.M)


class Draft(NamedTuple):
    header: Header
    outline: Outline
    journeys: Sequence[Journey]


def tidy(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source).lstrip("\ufeff")


def read_draft(source: str, folder: Path | None = None) -> Draft:
    """`folder` is where a file of journeys may be found; text that came from no file can name none."""
    limits = StandardLimits()
    source = tidy(source)
    limits.check_size(len(source.encode(errors="replace")))
    parts = split(source)
    header = read_header(parts.header)
    prose = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), parts.prose)
    lines = expand_tables(list(enumerate(prose.split("\n"), parts.prose_line)))
    return Draft(header, read_outline(lines, limits), _journeys(header, folder, limits))


def _journeys(header: Header, folder: Path | None, limits: StandardLimits) -> list[Journey]:
    cases, line = header.matter.journeys, header.lines.get(("journeys",), 0)
    try:
        if not isinstance(cases, str):
            return read_journeys(cases)
        if folder is None:
            raise Refusal(
                say("The editor cannot open “%(name)s”. Remove this line and import the file.", name=cases)
            )
        return import_journeys(read_file(folder / cases, limits))
    except Refusal as refusal:
        raise fault(line, refusal.message) from refusal


def read_file(path: Path, limits: StandardLimits) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.max_bytes + 1)
    except OSError as error:
        message = say("“%(name)s” cannot be read: %(reason)s.", name=path.name, reason=str(error.strerror))
        raise fault(0, message) from error
    limits.check_size(len(data))
    return data
