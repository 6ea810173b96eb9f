"""People's scores, from a table with a row for each score or a column for each thing scored."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from standards.points import show
from standards.rubric import Rubric
from values.messages import Message, Refusal, say
from values.text import decode, fold

MOST_ROWS = 20_000
MOST_BYTES = 20_000_000

COLUMNS = {
    "entry": r"entry|source|repo(sitory)?(url)?|url|作品|仓库(地址)?",
    "ref": r"ref|branch|commit|分支",
    "base_branch": r"base(branch)?|基线分支",
    "dimension": r"dimension|维度",
    "criterion": r"criterion|评分项",
    "score": r"score|points|met|得分|分数",
    "remark": r"judge|team|notes?|comments?|评委|队伍|备注",
}
TOTAL = ("total", "总分")
SHARES = {"true": 1, "yes": 1, "是": 1, "false": 0, "no": 0, "否": 0}
NOT_SCORED = ("", "-", "–", "—", "n/a", "na", "null", "none")
SCORE = re.compile(r"'?(\d{1,9}(?:[.,]\d{1,20})?)(?: ?/ ?([1-9]\d{0,8}))? ?(?:分|pts?|points?)?")
POINTS_IN_A_NAME = re.compile(r"\((?:满分|max)?[\d.]+(?:分|pts?|points?)?\)$")

Rows = list[list[str]]


class Entry(NamedTuple):
    source: str
    ref: str = ""
    base_branch: str = ""

    @property
    def label(self) -> str:
        """Without any token that the URL holds."""
        source = re.sub(r"(?<=://)[^/]*@", "", self.source)
        return f"{source} ({self.ref})" if self.ref else source


class Item(NamedTuple):
    """What was scored, by position: a criterion, a whole dimension, or with neither, the total."""

    dimension: int | None = None
    criterion: int | None = None


class PeoplesScores(NamedTuple):
    scores: dict[Entry, dict[Item, Fraction]]  # the mean, where several people scored one thing
    ignored_columns: tuple[str, ...]


def read_scores(path: Path, rubric: Rubric) -> PeoplesScores:
    rows, top = _find_table(path)
    names = Names(rubric)
    titles = rows[top]
    roles = [_role(title) for title in titles]
    others = (
        [] if "score" in roles else [title for title, role in zip(titles, roles, strict=True) if not role]
    )
    ignored = tuple(title for title in others if title and not names.knows(title))
    marks: dict[Entry, dict[Item, list[Fraction]]] = defaultdict(lambda: defaultdict(list))
    entry = Entry("")
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if row == titles:
            continue
        cells = dict(zip(roles, row, strict=False))
        # A spreadsheet's merged cells leave the entry blank on all rows but the first.
        if cells.get("entry") or "score" not in roles:
            entry = Entry(cells.get("entry", ""), cells.get("ref", ""), cells.get("base_branch", ""))
        try:
            for item, written in _scored_in(row, titles, roles, names):
                if not entry.source:
                    raise Refusal(say("It names no entry."))
                marks[entry][item].append(_points(written, most_for(item, rubric)))
        except Refusal as refusal:
            message = say(
                "%(file)s, row %(row)s: %(cause)s", file=path.name, row=number, cause=refusal.message
            )
            raise Refusal(message) from refusal
    if not marks:
        raise Refusal(
            say("%(file)s has no scores for this Standard's criteria or dimensions.", file=path.name)
        )
    means = {entry: {item: mean(all_) for item, all_ in items.items()} for entry, items in marks.items()}
    return PeoplesScores(means, ignored)


def most_for(item: Item, rubric: Rubric) -> Fraction:
    if item.dimension is None:
        return rubric.max
    dimension = rubric.dimensions[item.dimension]
    return dimension.max if item.criterion is None else dimension.criteria[item.criterion].max


class Names:
    """A criterion goes by its own name, or by "dimension / criterion" where two share one."""

    def __init__(self, rubric: Rubric) -> None:
        self._items: dict[str, set[Item]] = defaultdict(set, {name: {Item()} for name in TOTAL})
        for position, dimension in enumerate(rubric.dimensions):
            is_one_criterion = [criterion.name for criterion in dimension.criteria] == [dimension.name]
            if not is_one_criterion:
                self._items[_key(dimension.name)].add(Item(position))
            for place, criterion in enumerate(dimension.criteria):
                for name in (criterion.name, f"{dimension.name}/{criterion.name}"):
                    self._items[_key(name)].add(Item(position, place))

    def knows(self, name: str) -> bool:
        return _key(name) in self._items

    def find(self, name: str) -> Item:
        items = self._items.get(_key(name), set())
        if len(items) > 1:
            raise Refusal(say("“%(name)s” is ambiguous. Write it as dimension / criterion.", name=name[:100]))
        if not items:
            raise Refusal(say("The Standard has nothing named “%(name)s”.", name=name[:100]))
        return next(iter(items))


def _scored_in(
    row: list[str], titles: list[str], roles: list[str], names: Names
) -> Iterator[tuple[Item, str]]:
    if any(row[len(titles) :]):
        raise Refusal(say("It has more cells than the header."))
    cells = dict(zip(roles, row, strict=False))
    for title, role, written in zip(titles, roles, row, strict=False):
        if fold(written) in NOT_SCORED:
            continue
        if role == "score":
            name = "/".join(filter(None, map(cells.get, ("dimension", "criterion"))))
            yield names.find(name if {"dimension", "criterion"} & set(roles) else TOTAL[0]), written
        elif "score" not in roles and role != "entry" and names.knows(title):
            yield names.find(title), written


def _points(written: str, most: Fraction) -> Fraction:
    if fold(written) in SHARES:
        return SHARES[fold(written)] * most
    found = SCORE.fullmatch(unicodedata.normalize("NFKC", written).lower())
    if found and int(found[2] or 0) in (0, most) and (points := Fraction(found[1].replace(",", "."))) <= most:
        return points
    raise Refusal(say("“%(text)s” is not a score from 0 to %(most)s.", text=written[:40], most=show(most)))


def _key(name: str) -> str:
    return POINTS_IN_A_NAME.sub("", fold(name))


def _role(title: str) -> str:
    name = re.sub(r"[\W_]", "", fold(title))
    return next((role for role, pattern in COLUMNS.items() if re.fullmatch(pattern, name)), "")


def _find_table(path: Path) -> tuple[Rows, int]:
    """The rows, and the place of their header: the first row that has an entry column and another."""
    for sheet in _readings(path):
        if len(sheet) > MOST_ROWS:
            raise Refusal(_too_large(path))
        rows = [[cell.strip() for cell in row] for row in sheet]
        for top, row in enumerate(rows[:50]):
            if len(row) > 1 and "entry" in map(_role, row):
                return rows, top
    raise Refusal(say("%(file)s needs a header row with a column named entry (作品).", file=path.name))


def _readings(path: Path) -> Iterator[Rows]:
    """Each sheet of a workbook, or a text file under each separator."""
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(_too_large(path))
    data = path.read_bytes()
    try:
        if data.startswith(b"PK\x03\x04"):
            from openpyxl import load_workbook

            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                yield [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
        else:
            text = decode(data).lstrip("\ufeff")
            for separator in ",;\t|":
                yield list(
                    csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
                )
    except (csv.Error, zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise Refusal(say("%(file)s is neither a CSV file nor an .xlsx workbook.", file=path.name)) from error


def _too_large(path: Path) -> Message:
    return say("%(file)s has more than 20,000 rows or 20 MB.", file=path.name)
