"""The steps of the workflow (范式) that the design describes, against those that the AI log names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviews.facts import names
from reviews.facts.ai_log import Log
from reviews.facts.citing import Found, distinct, list_fact, sources_of
from reviews.facts.outline import Line, Passage, cell
from reviews.facts.shelf import Shelf, name_words
from standards.facts import Fact
from values.messages import say
from values.text import fold

TITLE = re.compile(r"范式|工作流|开发流程|步骤|paradigm|workflow|\bsteps\b|\bprocess\b", re.I)
OTHER_TITLE = re.compile(
    r"安装|部署|使用步骤|操作步骤|启动|改进前|改进后|反馈|回路|异常|错误|自评"
    r"|install|deploy|set ?up|usage|before|after|feedback|error|release|next steps|self-",
    re.I,
)
STEP_COLUMN = re.compile(r"步骤|阶段|环节|step|phase|stage", re.I)
NAME_COLUMN = re.compile(r"名称|name", re.I)
INPUT_OR_OUTPUT = re.compile(r"(?:输入|处理|输出|input|process(?:ing)?|output)s?$", re.I)
COUNTER = r"[\d一二三四五六七八九十]+"
STEP_MARK = re.compile(
    rf"\W*(?:(?:步骤|阶段|step|phase|stage) ?{COUNTER}|第 ?{COUNTER} ?(?:步|阶段)|[sp]\d+\b)", re.I
)
NUMBERING = re.compile(r"\W*\d+(?:\.\d+)*(?![a-z])|[一二三四五六七八九十]、", re.I)
EXPLANATION = re.compile(r"[:(,。;]|\s[-–]\s|—|\.\s|→|->")
ARROW = re.compile(r"\s*(?:-{1,2}>|=>|[→⇒➜➔➡⟶▶])\s*")
NODE = re.compile(r"\b\w+[\[(]+\"?([^\])\"<]+)")
SEVERAL = re.compile(r"[,、;/+&]|→|->")
LONGEST_NAME = 40


class Workflow(NamedTuple):
    steps: Sequence[Found]
    readings: Sequence[Sequence[Found]]  # every list of that document that might be the steps
    text: str  # all that the design, the overview and the README say, folded


def find_workflow(shelf: Shelf, log: Log) -> Workflow:
    """Of the lists that might be the steps, the one that the log uses most, else the likeliest."""
    designs = shelf.named(names.DESIGN)
    designs.sort(key=lambda path: not names.SELF_DESCRIPTION.search(name_words(path)))
    paths = designs[:3] + shelf.named(names.OVERVIEW)[:1] + shelf.named(names.README)[:1]
    documents = [one.without(names.AI_LOG_TITLE) for one in shelf.outlines(dict.fromkeys(paths))]
    readings = next(filter(None, (list(_readings(document)) for document in documents)), [])
    logged = {_key(step_name(step)) for step in {record.step for record in log.records}}
    steps = max(readings, key=lambda steps: len(logged & {_key(step.name) for step in steps}), default=[])
    return Workflow(steps, readings, fold("".join(one.text for one in documents)))


def workflow_facts(shelf: Shelf, workflow: Workflow, log: Log) -> dict[str, Fact]:
    if workflow.steps:
        return {"workflow.steps": list_fact(workflow.steps), "workflow.log_match": _log_match(workflow, log)}
    designs = shelf.named(names.DESIGN)
    steps = shelf.doubt(designs) or Fact(value=(), reason=say("No design document was found."))
    if written := shelf.outlines(designs[:1]):
        reason = say("No list of the workflow's steps was recognised in %(path)s.", path=written[0].path)
        steps = Fact.unknown(reason, written[0].cite_start())
    return {"workflow.steps": steps, "workflow.log_match": Fact.unknown(steps.reason, steps.sources)}


def step_name(text: str) -> str:
    """`步骤 1：需求分析（Analyse）` is 需求分析."""
    mark = STEP_MARK.match(text) or NUMBERING.match(text)
    rest = re.sub(r"^[\W_]+", "", text[mark.end() :] if mark else text)
    return EXPLANATION.split(rest, maxsplit=1)[0].strip(" `*_.\"'[]【】「」")


def _key(name: str) -> str:
    return re.sub(r"[\W_]|(?<=.)(?:阶段|步骤|环节|phase|step|stage)$", "", fold(name))


def _readings(document: Passage) -> Iterator[list[Found]]:
    main = document.without(OTHER_TITLE)
    sections = [one for one in main.sections(TITLE) if one.heading and not STEP_MARK.match(one.heading.text)]
    # A document's title often says 范式 too; the sections under it are the closer guess.
    sections = sorted(sections[:20], key=lambda section: len(section.lines) >= len(main.lines) - 1)
    candidates = [_marked_headings(main)]
    for section in sections:
        candidates += [*_columns(section), *_lists(section), *_arrows(section), _subheadings(section)]
    for candidate in candidates:
        steps = distinct(Found(step_name(text), document.cite(line)) for text, line in candidate[:50])
        steps = [step for step in steps if step.name]
        fits = all(len(step.name) <= LONGEST_NAME and not INPUT_OR_OUTPUT.match(step.name) for step in steps)
        if len(steps) >= 2 and fits:
            yield steps


Candidate = list[tuple[str, Line]]


def _marked_headings(passage: Passage) -> Candidate:
    return [
        (line.text, line) for line in passage.lines if line.kind == "heading" and STEP_MARK.match(line.text)
    ]


def _columns(section: Passage) -> Iterator[Candidate]:
    for table in section.tables():
        column = table.column(STEP_COLUMN)
        if column is None and table.column(INPUT_OR_OUTPUT) is not None:
            column = table.column(NAME_COLUMN)
        if column is not None and table.rows:
            only_numbers = not any(step_name(cell(row, column)) for row in table.rows)
            yield [(cell(row, column + only_numbers), row) for row in table.rows]


def _lists(section: Passage) -> Iterator[Candidate]:
    """The items before any subheading, or lines anywhere that call themselves steps."""
    yield [(line.text, line) for line in section.lines if not line.cells and STEP_MARK.match(line.text)]
    for kind in ("numbered", "bullet"):
        items: Candidate = []
        for line in section.lines:
            if line.kind == "heading":
                break
            if line.kind == kind and line.depth < 2:
                items.append((line.text, line))
        yield items


def _subheadings(section: Passage) -> Candidate:
    headings = [line for line in section.lines if line.kind == "heading"]
    level = [line for line in headings if line.depth == headings[0].depth and not TITLE.search(line.text)]
    is_whole_document = section.heading is not None and section.heading.depth == 1
    return [] if is_whole_document else [(line.text, line) for line in level]


def _arrows(section: Passage) -> Iterator[Candidate]:
    """`A → B → C` on one line, or the boxes of a mermaid chart."""
    chart = [line for line in section.lines if line.kind == "code" and "subgraph" not in line.text]
    if any(line.text.startswith(("graph", "flowchart")) for line in chart):
        labelled = [(label, line) for line in chart for label in NODE.findall(line.text)]
        edges = [line for line in chart if "-->" in line.text]
        yield labelled or [
            (node.rpartition("|")[2], line) for line in edges for node in ARROW.split(line.text)
        ]
    for line in section.lines:
        if not line.cells and len(parts := ARROW.split(line.text)) >= 3:
            yield [(part.rpartition(":")[2], line) for part in parts]


def _log_match(workflow: Workflow, log: Log) -> Fact:
    """`partial` and `none` need a name in the log that the design does not use anywhere."""
    known = {_key(step.name) for step in workflow.steps}
    logged = distinct(Found(name, one.source) for one in log.records for name in _names_in(one.step, known))
    if not logged:
        return Fact.unknown(say("No step names were read from the AI log."), log.size.sources[:1])
    used = {_key(step.name) for step in logged}
    sources = sources_of([*workflow.steps, *logged])
    if used == known:
        return Fact(value="full", reason=say("The AI log names exactly the design's steps."), sources=sources)
    strangers = [step for step in logged if _is_a_stranger(step.name, known, workflow.text)]
    if strangers:
        listed = ", ".join(step.name for step in strangers[:10])
        reason = say("The design has no steps of these names: %(names)s.", names=listed)
        if used & known or len(strangers) == len(logged):
            return Fact(
                value="partial" if used & known else "none", reason=reason, sources=sources_of(strangers)
            )
    if used & known:
        return Fact(value="some", reason=say("The AI log names some of the design's steps."), sources=sources)
    return Fact.unknown(say("The AI log's steps resemble the design's, but are named otherwise."), sources)


def _names_in(field: str, known: set[str]) -> list[str]:
    """A record may name several steps."""
    parts = [name for part in SEVERAL.split(re.sub(r"\([^)]*\)", "", field)) if (name := step_name(part))]
    whole = step_name(field)
    return [whole] if _key(whole) in known and not all(_key(part) in known for part in parts) else parts


def _is_a_stranger(name: str, known: set[str], design: str) -> bool:
    key = _key(name)
    return key not in design and fold(name) not in design and not any(step in key for step in known)
