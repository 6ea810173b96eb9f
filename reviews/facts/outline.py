"""A document as headings, list items, table rows and text.

People write `#标题`, full-width bars and tables with no rule under the header. A CommonMark parser
reads all of those as plain paragraphs, so lines are classified here, leniently.
"""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from reviews.facts.citing import cite
from standards.facts import Citation

LONGEST_LINE = 2000  # the rest of a line is not read, which bounds the work of every pattern
BOLD_DEPTH = 7  # a line in bold is a heading below all of Markdown's six

UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|〔填写[^〕\n]{0,200}〕", re.S)
EMPHASIS = re.compile(r"(?<![/*])\*\*(?![/*])|</?(?:b|strong|em|u|summary|details)>|[\ufeff\u200b\ufe0f]")
HEADING = re.compile(r"(#{1,6})(?![#!])(?!\d+\b[^.、])\s*(.*)")
BOLD = re.compile(r"\*\*[^*]{1,60}(?<!:)\*\*|[一二三四五六七八九十]、[^:。]{1,30}|【[^】]{1,30}】")
BULLET = re.compile(r"[-*+]\s+|[•·●▪]\s*|-(?=[一-鿿])|[-*+]$")
NUMBER = re.compile(r"\(?\d{1,3}(?:[)、]|\.(?!\d))\s*|\d{1,2}\s+(?=[一-鿿])")
UNDERLINE = re.compile(r"([-=*_~])\1{2,}")
TABLE_RULE = re.compile(r"[-|:+\s—]+")
PASTED = re.compile(r"`{3,}(?:markdown|md)")  # a whole document copied from a chat, fence and all
BAR = re.compile(r"(?<!\\)\|")

Kind = Literal["heading", "bullet", "numbered", "header", "row", "text", "code"]


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str  # in NFKC, without the marks of its kind, emphasis, comments or placeholders
    depth: int = 0  # a heading's level, or an item's indent
    cells: tuple[str, ...] = ()

    @property
    def is_item(self) -> bool:
        return self.kind in ("bullet", "numbered")


class Table(NamedTuple):
    header: Line
    rows: list[Line]

    def column(self, title: re.Pattern[str]) -> int | None:
        return next((index for index, cell in enumerate(self.header.cells) if title.search(cell)), None)


@dataclass(frozen=True)
class Passage:
    """A whole document, or one section of it with its subsections. Blank lines are left out."""

    path: str
    written: Sequence[str]  # every line of the file, as it stands
    lines: Sequence[Line]
    heading: Line | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def cite(self, line: Line) -> Citation:
        return cite(self.path, line.number, self.written[line.number - 1])

    def cite_start(self) -> tuple[Citation, ...]:
        first = [self.heading] if self.heading else self.lines[:1]
        return tuple(self.cite(line) for line in first)

    def sections(self, title: re.Pattern[str]) -> Iterator["Passage"]:
        """Every section whose heading matches, nested ones too, in order."""
        for start, heading in enumerate(self.lines):
            if heading.kind == "heading" and title.search(heading.text):
                end = start + 1
                while end < len(self.lines) and not _closes(self.lines[end], heading):
                    end += 1
                yield Passage(self.path, self.written, self.lines[start + 1 : end], heading)

    def without(self, title: re.Pattern[str]) -> "Passage":
        """The passage less the sections whose headings match. A document's own title is spared."""
        dropped: set[int] = set()
        for section in self.sections(title):
            if section.heading and (self.heading or section.heading is not self.lines[0]):
                dropped.update(line.number for line in (section.heading, *section.lines))
        kept = [line for line in self.lines if line.number not in dropped]
        return Passage(self.path, self.written, kept, self.heading)

    def tables(self) -> list[Table]:
        tables: list[Table] = []
        for line in self.lines:
            if line.kind == "header":
                tables.append(Table(line, []))
            elif line.kind == "row" and tables:
                tables[-1].rows.append(line)
        return tables


def cell(row: Line, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def read_outline(path: str, text: str) -> Passage:
    seen = UNSEEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    lines = [unicodedata.normalize("NFKC", line[:LONGEST_LINE]) for line in seen.split("\n")]
    if PASTED.fullmatch(lines[0].strip()):
        lines[0] = ""
    is_sheet = path.lower().endswith((".csv", ".tsv"))
    return Passage(path, text.split("\n"), _read_sheet(lines) if is_sheet else _read_markdown(lines))


def _closes(line: Line, heading: Line) -> bool:
    return line.kind == "heading" and line.depth <= heading.depth


def _read_markdown(written: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    fenced = False
    for number, raw in enumerate(written, 1):
        text = raw.strip().lstrip("> \ufeff")
        if not text:
            continue
        if text.startswith(("```", "~~~")) and "`" not in text.lstrip("`") and not text.startswith("~~~~"):
            fenced = not fenced
        elif fenced:
            lines.append(Line(number, "code", text))
        elif TABLE_RULE.fullmatch(text) or UNDERLINE.fullmatch(text):
            if lines and lines[-1].number == number - 1:
                lines[-1] = _underlined(lines[-1], text)
        else:
            indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
            lines.append(_classify(number, text, indent, lines[-1] if lines else None))
    return lines


def _underlined(line: Line, rule: str) -> Line:
    if "|" in rule and "|" in line.text and set(rule) & set("-—"):
        return line._replace(kind="header", cells=_cells(line.text))
    if line.kind == "text" and UNDERLINE.fullmatch(rule) and ":" not in line.text and len(line.text) < 60:
        return line._replace(kind="heading", depth=1 if "=" in rule else 2)
    return line


def _classify(number: int, marked: str, indent: int, previous: Line | None) -> Line:
    text = EMPHASIS.sub("", marked).strip()
    in_table = previous is not None and bool(previous.cells)
    if heading := HEADING.match(text):
        return Line(number, "heading", heading[2].rstrip("# "), len(heading[1]))
    if text.startswith("|") or text.count("\t") >= 2:
        return Line(number, "row" if in_table else "header", text, cells=_cells(text))
    if "|" in text and previous and in_table and previous.number >= number - 2:
        return Line(number, "row", text, cells=_cells(text))
    if BOLD.fullmatch(marked) and ":" not in marked:
        return Line(number, "heading", text, BOLD_DEPTH)
    if mark := BULLET.match(text):
        return Line(number, "bullet", text[mark.end() :], indent)
    if mark := NUMBER.match(text):
        return Line(number, "numbered", text[mark.end() :], indent)
    return Line(number, "text", text, indent)


def _cells(row: str) -> tuple[str, ...]:
    cells = BAR.split(row.removeprefix("|").removesuffix("|")) if "|" in row else row.split("\t")
    return tuple(cell.strip() for cell in cells)


def _read_sheet(written: Sequence[str]) -> list[Line]:
    """Rows of one cell, such as a title above the header, are text."""
    opening = [line for line in written if line.strip()][:3]
    separator = max(",;\t|", key=lambda mark: sum(mark in line for line in opening) + (mark != ",") / 2)
    reader = csv.reader((line.replace("\r", " ") + "\n" for line in written), delimiter=separator)
    lines: list[Line] = []
    number, kind = 1, "header"
    try:
        for row in reader:
            cells = tuple(cell.strip(" \n\ufeff")[:LONGEST_LINE] for cell in row)
            filled = [cell for cell in cells if cell]
            if len(filled) > (2 if kind == "header" and len(cells) > 3 else 1):
                lines.append(Line(number, "row" if kind == "row" else "header", " | ".join(cells), 0, cells))
                kind = "row"
            elif filled:
                lines.append(Line(number, "text", " ".join(filled)))
            number = reader.line_num + 1
    except csv.Error:
        return [Line(number, "text", written[number - 1])]
    return lines
