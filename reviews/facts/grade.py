"""The grade that an entry gives itself (自评等级), against the grade that its files support."""

import re
from collections.abc import Iterator, Sequence

from reviews.facts import names
from reviews.facts.agent_files import AgentFiles
from reviews.facts.citing import Found, cite_file, cite_files, distinct, list_fact, sources_of
from reviews.facts.outline import Line, Passage, cell
from reviews.facts.shelf import Shelf
from standards.facts import Fact
from values.messages import say

LABEL = re.compile(
    r"自评(?:范式)?(?:等级|级别|定级|评级|结果|结论)?|自我评[级定估价](?:等级)?|(?:范式|申报|参赛)(?:等级|级别)"
    r"|self[ -]?(?:rat|assess|grad|evaluat)[a-z]*(?: (?:grade|level|rating))?"
    r"|(?:claimed|paradigm|our) (?:grade|level)",
    re.I,
)
SHORT_LABEL = re.compile(r"^\W*(?:(?:项目)?等级|级别|grade|level)\s*(?=[:|])", re.I)  # enough in an overview
MAY_HAVE_LABEL = (
    "自评",
    "自我评",
    "等级",
    "级别",
    "elf-",
    "elf ",
    "ELF",
    "grade",
    "Grade",
    " level",
    " Level",
)
LETTER = r"(?<![A-Za-z0-9_./#-])(?:([ABC])(?![A-Za-z0-9_#]|\+\+|\.[a-z]|-[a-z])|([abc])(?= ?级|\W*$))"
GRADE = re.compile(rf"(?!A [a-z](?!ecause|ince|s\b|ith|rade|evel))(?!a ){LETTER}")
CHOICES = re.compile(r"\(?A ?级? ?[/、,|] ?B ?级? ?(?:[/、,|]|或|or) ?C ?级?\)?")
TICK = re.compile(r"\[[xX√✓]\]|[☑☒✅✓✔√■●←👈]")
BOX = re.compile(r"\[ \]|[☐□○]")
OURS = re.compile(r"本项目|本作品|我们|结论|最终|\b(?:we|our|this (?:project|entry))\b", re.I)
DENIAL = re.compile(
    r"(?:未|不|没有?)(?:达到?|满足|够|是|申报|选|评)\W{0,2}[ABC]|(?:not|than) (?:claim |grade )*[ABC]\b"
)


def grade_facts(shelf: Shelf, certain: AgentFiles, possible: AgentFiles) -> dict[str, Fact]:
    evidence = cite_files(shelf.corpus, [paths[0] for paths in certain if paths])
    reason = say(
        "Instruction files: %(instructions)s. Skills: %(skills)s. Rule files: %(rules)s.",
        instructions=len(certain.instructions),
        skills=len(certain.skills),
        rules=len(certain.rules),
    )
    claimed = _claimed(shelf)
    facts = {
        "grade.claimed": claimed,
        "grade.supported": Fact(value=certain.grade, reason=reason, sources=evidence),
        "grade.overclaimed": _overclaimed(shelf, claimed, certain, possible),
    }
    for name, paths in zip(("agent.instructions", "agent.skills", "agent.rules"), certain, strict=True):
        facts[name] = list_fact(Found(path, cite_file(shelf.corpus, path)) for path in paths)
    return facts


def _overclaimed(shelf: Shelf, claimed: Fact, certain: AgentFiles, possible: AgentFiles) -> Fact:
    if not claimed.applicable:
        return Fact(value=False, reason=claimed.reason)
    if claimed.value is None:
        return (
            Fact(value=False, reason=say("The files support the highest grade."))
            if certain.grade == "A"
            else claimed
        )
    grade = str(claimed.value)
    reason = say(
        "The entry claims grade %(claimed)s, and its files support %(supported)s.",
        claimed=grade,
        supported=certain.grade,
    )
    # A comes first in the alphabet, so a higher grade is a smaller letter.
    if grade >= certain.grade:
        return Fact(value=False, reason=reason, sources=claimed.sources)
    if grade >= possible.grade:
        unusual = [path for sure, maybe in zip(certain, possible, strict=True) if not sure for path in maybe]
        reason = say(
            "Whether grade %(claimed)s holds depends on what %(path)s is.", claimed=grade, path=unusual[0]
        )
        return Fact.unknown(reason, claimed.sources + cite_files(shelf.corpus, unusual))
    return shelf.doubt([]) or Fact(value=True, reason=reason, sources=claimed.sources)


def _claimed(shelf: Shelf) -> Fact:
    """The overview's word stands; other documents are read only if it says nothing."""
    overviews = shelf.named(names.OVERVIEW)
    others = [path for path in shelf.markdown if path.count("/") < 3 and _may_have_label(shelf, path)]
    logs = shelf.named(names.AI_LOG)
    for paths, in_overview in (
        (overviews, True),
        ([path for path in others[:20] if path not in logs], False),
    ):
        claims = [claim for document in shelf.outlines(paths) for claim in _claims(document, in_overview)]
        grades = distinct(claim for claim in claims if claim.name)
        if len(grades) == 1:
            return Fact(value=grades[0].name, sources=(grades[0].source,))
        if grades or (claims and in_overview):
            reason = say("No single grade could be read. Write it on a line of its own, as in 自评等级：B.")
            return Fact.unknown(reason, sources_of(grades or claims))
    return shelf.doubt(overviews) or Fact.not_applicable(say("No document gives a self-rated grade."))


def _may_have_label(shelf: Shelf, path: str) -> bool:
    text = shelf.corpus.text(path) or ""
    return any(word in text for word in MAY_HAVE_LABEL)


def _claims(document: Passage, in_overview: bool) -> Iterator[Found]:
    """The grades stated beside a label, else under one. A claim that could not be read has no name."""
    beside = list(_beside_labels(document, in_overview))
    if beside:
        yield from beside
        return
    for table in document.tables():
        column = table.column(LABEL)
        if column is not None:
            rows = [row for row in table.rows if len(table.rows) == 1 or TICK.search(cell(row, column))]
            yield from _among(document, rows)
    for index, line in enumerate(document.lines):
        if line.kind != "header" and LABEL.search(line.text[:40]) and len(line.text) < 40:
            yield from _among(document, _lines_under(document.lines[index + 1 : index + 30]))


def _beside_labels(document: Passage, in_overview: bool) -> Iterator[Found]:
    for line in document.lines:
        label = LABEL.search(line.text) or (SHORT_LABEL.search(line.text) if in_overview else None)
        if label and (grade := _grade_in(line.text[label.end() :], within=24)):
            yield Found(grade, document.cite(line))


def _lines_under(lines: Sequence[Line]) -> Sequence[Line]:
    ends = (index for index, line in enumerate(lines) if line.kind == "heading" and not _grade_in(line.text))
    return lines[: next(ends, len(lines))]


def _among(document: Passage, lines: Sequence[Line]) -> Iterator[Found]:
    """A legend names every grade, so the claim is the one that is ticked, called ours or stands alone."""
    graded = [(line, grade) for line in lines if (grade := _grade_in(line.text, within=200))]
    ticked = [(line, grade) for line, grade in graded if TICK.search(line.text)]
    ours = [(line, grade) for line, grade in graded if OURS.search(line.text)]
    alone = [(line, grade) for line, grade in graded if len(line.text) < 10 and not line.is_item]
    for chosen in (ticked, ours, alone, graded):
        if len({grade for _, grade in chosen}) == 1:
            yield Found(chosen[0][1], document.cite(chosen[0][0]))
            return
    yield from (Found("", document.cite(line)) for line in lines[:1])


def _grade_in(text: str, within: int = 24) -> str:
    text = DENIAL.sub("", CHOICES.sub("", text))
    if BOX.search(text):
        tick = TICK.search(text)
        text = text[tick.end() :] if tick else ""
    grades = list(GRADE.finditer(text))
    if not grades or grades[0].start() > within:
        return ""
    letters = [match[0].upper() for match in grades]
    is_legend = letters[:3] == ["A", "B", "C"]
    return "" if is_legend else letters[0]
