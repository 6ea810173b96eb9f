"""People's scores, from a table with a row for each score or a column for each thing scored."""

import re
import unicodedata
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from standards.points import show
from standards.rubric import Rubric
from values.messages import Refusal, say
from values.sheets import read_table
from values.text import fold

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
SCORE = re.compile(
    r"'?(\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?\d\d?)?)(?: ?/ ?([1-9]\d{0,8}))? ?(?:分|pts?|points?)?"
)
POINTS_IN_A_NAME = re.compile(r"\((?:满分|max)?[\d.]+(?:分|pts?|points?)?\)$")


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
    no_header = say("%(file)s needs a header row with a column named entry (作品).", file=path.name)
    with path.open("rb") as file:
        titles, rows = read_table(path.name, file, _is_header, no_header)
    columns = Columns(titles, rubric)
    marks: dict[Entry, dict[Item, list[Fraction]]] = defaultdict(lambda: defaultdict(list))
    entry = Entry("")
    for number, row in rows.items():
        entry = columns.entry_of(row, above=entry)
        try:
            for item, written in columns.scores_in(row):
                if not entry.source:
                    raise Refusal(say("It names no entry."))
                marks[entry][item].append(_points(written, _most_for(item, rubric)))
        except Refusal as refusal:
            where = say("%(file)s, row %(row)s: %(cause)s", file=path.name, row=number, cause=refusal.message)
            raise Refusal(where) from refusal
    if not marks:
        raise Refusal(
            say("%(file)s has no scores for this Standard's criteria or dimensions.", file=path.name)
        )
    means = {entry: {item: mean(given) for item, given in items.items()} for entry, items in marks.items()}
    return PeoplesScores(means, columns.ignored)


def _most_for(item: Item, rubric: Rubric) -> Fraction:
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


class Columns:
    def __init__(self, titles: list[str], rubric: Rubric) -> None:
        self._titles = titles
        self._roles = [_role(title) for title in titles]
        self._names = Names(rubric)
        self._one_score_a_row = "score" in self._roles

    @property
    def ignored(self) -> tuple[str, ...]:
        others = (title for title in self._titles if title and not _role(title))
        return (
            () if self._one_score_a_row else tuple(title for title in others if not self._names.knows(title))
        )

    def entry_of(self, row: list[str], above: Entry) -> Entry:
        cells = dict(zip(self._roles, row, strict=False))
        # Merged cells leave the entry blank on all of its rows but the first.
        if self._one_score_a_row and not cells.get("entry"):
            return above
        return Entry(cells.get("entry", ""), cells.get("ref", ""), cells.get("base_branch", ""))

    def scores_in(self, row: list[str]) -> list[tuple[Item, str]]:
        if any(row[len(self._titles) :]):
            raise Refusal(say("It has more cells than the header."))
        if self._one_score_a_row:
            cells = dict(zip(self._roles, row, strict=False))
            parts = [cells.get(role, "") for role in ("dimension", "criterion") if role in self._roles]
            named = [("/".join(filter(None, parts or TOTAL[:1])), cells.get("score", ""))]
        else:
            named = [pair for pair in zip(self._titles, row, strict=False) if self._names.knows(pair[0])]
        return [(self._names.find(name), text) for name, text in named if fold(text) not in NOT_SCORED]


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


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and "entry" in map(_role, cells)
