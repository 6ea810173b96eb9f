"""Points as people write them: after a name, as in `Tests (5 pts)`, and in the clauses of a scale."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from standards.rubric import Level

# One character for one, so that a place found in the narrow text is the same place in the original.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "【】〔〕–—−〜。\u3000\u00a0", "[][]---~.  "
)

UNIT = r"(?:分(?![钟鐘])|(?:pts?|points?|marks?)\b\.?)"
_NUMBER = r"\d{1,6}(?:\.\d{1,4}|,\d{1,2})?"
_AMOUNT = rf"(?:(?P<low>{_NUMBER}) ?分? ?(?:-|~|至|到|to) ?)?(?P<high>{_NUMBER}) ?"
_LEAD_IN = r"(?:满分|总分|分值|权重|共计?|最高|占|max(?:imum)?\.?|up to|total|worth|weight) ?:? ?"
_WEIGHT = rf"(?: ?[,;]? ?(?:weight|权重|×|x) ?[:=]? ?(?P<weight>{_NUMBER}))?"

_DIGIT = re.compile(r"\d")
_BRACKETED = re.compile(rf"[(\[] ?(?:{_LEAD_IN})?{_AMOUNT}(?P<unit>{UNIT}|%)?{_WEIGHT} ?[)\]]", re.I)
_BARE = re.compile(rf"(?<![\d.,-]){_AMOUNT}(?P<unit>{UNIT}|%){_WEIGHT}(?= ?(?:$|\.$|:|- ))", re.I)
_TRAILING_LEAD_IN = re.compile(rf"[ ,:]{_LEAD_IN}$", re.I)
_LEVEL = re.compile(rf"(?<![\d.+]){_AMOUNT}{UNIT}", re.I)
_CLAUSE_END = re.compile(r" ?(?:[,;.、/|:)\]]|$)")
# "Each earns 1 point" and "out of 20 points" name points without being steps of a scale.
_NOT_A_LEVEL = re.compile(
    r"(?:[扣减加各共]|满分|总分|最[多高]|[每各].{0,8}|\b(?:each|per|deduct|minus|loses?|add|total|out of"
    r"|up to|at most|at least|max|maximum)\b\W*)\W?$",
    re.I,
)
_JOINTS = " ,，;；.。、/|:：=→>-–—"


class Mark(NamedTuple):
    """A line that carries points."""

    name: str
    low: Fraction | None  # given where the points are a range
    points: Fraction
    unit: Literal["points", "percent", "none"]
    weight: Fraction | None
    rest: str


def narrow(text: str) -> str:
    return text if text.isascii() else text.translate(_NARROW)


def read_mark(text: str) -> Mark | None:
    found = _find_mark(narrow(text)) if _DIGIT.search(text) else None
    if found is None:
        return None
    lead_in = None if found[0][0] in "([" else _TRAILING_LEAD_IN.search(found.string, 0, found.start())
    name = text[: (lead_in or found).start()].rstrip(" :：,，-–—|")
    rest = text[found.end() :].strip(" :：,，-–—.。")
    if not name:
        name, rest = rest, ""
    if not name:
        return None
    return Mark(
        name=name,
        low=_number(found["low"]) if found["low"] else None,
        points=_number(found["high"]),
        unit="none" if not found["unit"] else "percent" if found["unit"] == "%" else "points",
        weight=_number(found["weight"]) if found["weight"] else None,
        rest=rest,
    )


def _find_mark(text: str) -> re.Match[str] | None:
    """A sentence may hold other brackets, numbers and percentages, so the surest form wins."""
    brackets = list(_BRACKETED.finditer(text))
    certain = [found for found in brackets if found["unit"] not in (None, "%")]
    if len(certain) == 2 and _ends(certain[1]) and _number(certain[1]["high"]):
        return certain[1]
    for found in certain:
        if text[found.end() : found.end() + 3].lstrip().startswith((":", "- ")):
            return found
    if certain:
        return certain[-1] if _ends(certain[-1]) else certain[0]
    bare = list(_BARE.finditer(text))
    for found in bare:
        if found["unit"] != "%":
            return found
    for found in reversed(brackets):
        if _ends(found) or text[found.end() : found.end() + 1] == ":":
            return found
    return bare[-1] if bare and _ends(bare[-1]) else None


def _ends(found: re.Match[str]) -> bool:
    return found.string[found.end() : found.end() + 4].strip(" .:;") == ""


def read_levels(text: str) -> tuple[list[Level], bool]:
    """The levels that a line names, and whether they are all that it says."""
    if not _DIGIT.search(text):
        return [], False
    narrowed = narrow(text)
    amounts = list(_LEVEL.finditer(narrowed))
    if amounts and not narrowed[: amounts[0].start()].strip("([| "):
        ends = [found.start() for found in amounts[1:]] + [len(text)]
        labels = [text[found.end() : end].lstrip(")）]】") for found, end in zip(amounts, ends, strict=True)]
        return [_level(label, found) for label, found in zip(labels, amounts, strict=True)], True
    levels, start, whole = [], 0, True
    for found in amounts:
        clause_end = _CLAUSE_END.match(narrowed, found.end())
        label = text[start : found.start()].rstrip("(（[【 ")
        if clause_end or found is not amounts[-1]:
            start = clause_end.end() if clause_end else found.end()
        if not (clause_end or text[found.end()] == " ") or _NOT_A_LEVEL.search(narrow(label)[-20:]):
            whole = False
            continue
        aside = re.search(r"\(([^()]*)$", narrow(label))
        whole = whole and not aside
        levels.append(_level(label[aside.start(1) :] if aside else label, found))
    return levels, whole and not text[start:].strip(_JOINTS)


def _level(label: str, found: re.Match[str]) -> Level:
    low, high = sorted([_number(found["low"] or found["high"]), _number(found["high"])])
    return Level(label=label.strip(_JOINTS), low=low, high=high)


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))
