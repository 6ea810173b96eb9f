"""The grade that an entry gives itself (自评等级), against the grade that its files support."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from reviews.facts import names
from reviews.facts.agent_files import AgentFiles
from reviews.facts.citing import Found, cite_file, cite_files, distinct, list_fact, sources_of
from reviews.facts.outline import Line, Passage, cell
from reviews.facts.shelf import Shelf
from standards.facts import Fact
from values.messages import say

LABEL = re.compile(
    r"自评(?:范式)?(?:等级|级别|定级|评级|结果|结论)?|自我评[级定估价](?:等级)?|(?:范式|申报|参赛)(?:等级|级别)"
    r"|self[ _-]?(?:rat|assess|grad|evaluat)[a-z]*(?:[ _](?:grade|level|rating))?"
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
    "elf_",
    "ELF",
    "grade",
    "Grade",
    " level",
    " Level",
)
LETTER = r"(?P<grade>[ABC](?![A-Za-z0-9_#]|\+\+|[.-][a-z])|[abc](?= ?级|\W*$))"
NOT_A_CLAIM = r"(?! ?级?\W{0,2}(?:要求|需要|标准|条件|requires|needs))"
ARTICLE = r"(?!A (?!because|since|as\b|with|grade|level)[a-z])"
GRADE = rf"{ARTICLE}{LETTER}{NOT_A_CLAIM}"
OPENS_WITH_GRADE = re.compile(rf"(?:\W|_|\[[xX]\]|定?为|是|等级|is |[Gg]rade|[Ll]evel){{0,16}}{GRADE}")
ASSERTS_GRADE = re.compile(
    r"(?<![未不没])(?<!没有)(?:为|是|自评|选择|申报|属于|符合|达到|结论"
    r"|(?<!not )\b(?:claims?|is|are|rate \w+|as))"
    rf"\W{{0,4}}(?:(?:[Gg]rade|[Ll]evel) )?{GRADE}"
)
LEGEND = re.compile(r"(?<![A-Za-z])A ?[级:=].{0,80}B ?[级:=].{0,80}C ?[级:=]")
REMARK = re.compile(r"^\s*\([^)]{4,}\)(?=\s*[:|])")
CHOICES = re.compile(r"\(?A ?级? ?[/、,|] ?B ?级? ?(?:[/、,|]|或|or) ?C ?级?\)?")
TICK = re.compile(r"\[[xX√✓]\]|[☑☒✅✓✔√■●←👈]")
BOX = re.compile(r"\[ \]|[☐□○]")
OURS = re.compile(r"本项目|本作品|我们|自评|因此|结论|\b(?:we|our|this)\b", re.I)
CROSS = re.compile(r"[❌✗✘×]")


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


def _claims(document: Passage, in_overview: bool) -> list[Found]:
    """The grades stated beside a label, else under one. A claim that could not be read has no name."""
    beside = list(_beside_labels(document, in_overview))
    if any(claim.name for claim in beside):
        return beside
    return [*beside, *_in_columns(document), *_under_labels(document)]


def _beside_labels(document: Passage, in_overview: bool) -> Iterator[Found]:
    for line in document.lines:
        label = LABEL.search(line.text) or (SHORT_LABEL.search(line.text) if in_overview else None)
        if label and (rest := REMARK.sub("", line.text[label.end() :])).strip(" :|"):
            grade = _opening_grade(rest)
            if grade or rest.lstrip().startswith((":", "|")):
                yield Found(grade or _asserted_grade(rest), document.cite(line))


def _in_columns(document: Passage) -> Iterator[Found]:
    for table in document.tables():
        if len(table.rows) == 1 and (column := table.column(LABEL)) is not None:
            yield Found(_opening_grade(cell(table.rows[0], column)), document.cite(table.rows[0]))


def _under_labels(document: Passage) -> Iterator[Found]:
    for index, line in enumerate(document.lines):
        if not line.cells and len(line.text) < 40 and LABEL.search(line.text):
            yield from _among(
                document, list(takewhile(_is_in_section, document.lines[index + 1 : index + 30]))
            )


def _is_in_section(line: Line) -> bool:
    return line.kind != "heading" or bool(_opening_grade(line.text))


def _among(document: Passage, lines: Sequence[Line]) -> list[Found]:
    """A legend names every grade, so the claim is the one that is ticked, asserted or stands alone."""
    opening = [(line, grade) for line in lines if (grade := _opening_grade(line.text))]
    ticked = [
        (line, grade) for line, grade in opening if TICK.search(line.text) and not CROSS.search(line.text)
    ]
    asserted = [(line, grade) for line in lines if (grade := _asserted_grade(line.text))]
    alone = [(line, grade) for line, grade in opening if len(line.text) < 6 and not line.is_item]
    for chosen in (ticked, alone, asserted, opening):
        if len({grade for _, grade in chosen}) == 1:
            line, grade = chosen[0]
            return [Found(grade, document.cite(line))]
    return [Found("", document.cite(line)) for line in lines[:1]]


def _opening_grade(text: str) -> str:
    text = CHOICES.sub("", text)
    if BOX.search(text):
        tick = TICK.search(text)
        text = text[tick.end() :] if tick else ""
    match = OPENS_WITH_GRADE.match(text)
    return match["grade"].upper() if match and not LEGEND.search(text) else ""


def _asserted_grade(text: str) -> str:
    grades = {match["grade"].upper() for match in ASSERTS_GRADE.finditer(CHOICES.sub("", text))}
    return grades.pop() if len(grades) == 1 and OURS.search(text) else ""
