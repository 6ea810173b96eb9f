"""The counts and phases that _PROJECT_OVERVIEW.md claims, against the design, the files and the log."""

import re
from collections.abc import Iterator, Sequence

from reviews.facts import names
from reviews.facts.agent_files import AgentFiles
from reviews.facts.ai_log import Log
from reviews.facts.citing import Found, distinct, list_fact, sources_of
from reviews.facts.log_records import PHASES
from reviews.facts.outline import Line, Passage, cell
from reviews.facts.shelf import Shelf
from reviews.facts.workflow import Workflow
from standards.facts import Fact
from values.messages import say

NUMERALS = {char: value for value, char in enumerate("一二三四五六七八九十", 1)} | {"两": 2}
COUNT = rf"(\d{{1,3}}|[{''.join(NUMERALS)}])(?![\d.%]\d|[、)])"
COUNTED = {"steps": r"步骤?|steps?", "skills": r"技能|skills?", "rules": r"规则|rules?"}
COVERAGE = re.compile(
    r"覆盖(?:的|了)?(?:开发|研发)?(?:环节|阶段|范围|面|率)|(?:环节|阶段)覆盖|\bphases\b|coverage|\bcovers\b",
    re.I,
)
NOT_COVERED = re.compile(
    r"[❌✗✘×☐□]|\[ \]|[未不没]有?(?:覆盖|涉及|含|包)|\|\s*(?:否|无|-|—)\s*\||\b0%|\b(?:no|not)\b", re.I
)
CLAUSE = re.compile(r"[;。(]|\.\s|,\s*(?=[未不没但]|but|not)|(?=[☐□☑])|(?<=[❌✗✘✅✓✔])\s(?=[^|]*[❌✗✘✅✓✔])")


def overview_facts(shelf: Shelf, workflow: Workflow, log: Log, files: AgentFiles) -> dict[str, Fact]:
    paths = shelf.named(names.OVERVIEW)[:3]
    documents = shelf.outlines(paths)
    unstated = shelf.doubt(paths) or Fact.not_applicable(say("No project overview states this."))
    facts = dict.fromkeys(
        ("overview.step_count", "overview.counts_match", "overview.phases", "overview.phases_match"), unstated
    )
    counts = {thing: found[0] for thing in COUNTED if (found := list(_counts(documents, thing)))}
    if steps := counts.get("steps"):
        facts["overview.step_count"] = Fact(value=int(steps.name), sources=(steps.source,))
        facts["overview.counts_match"] = _counts_match(counts, workflow, files)
    if phases := distinct(phase for document in documents for phase in _claimed_phases(document)):
        facts["overview.phases"] = list_fact(phases)
        facts["overview.phases_match"] = _phases_match(phases, log)
    facts["ai_log.phases"] = log.size if log.size.value is None else list_fact(_logged_phases(log))
    return facts


def _counts(documents: Sequence[Passage], thing: str) -> Iterator[Found]:
    """`步骤数：5` and `| Steps | 5 |` are surer than `5 个步骤`, and come first."""
    noun = COUNTED[thing]
    labelled = rf"(?:{noun}) ?(?:文件|files?)? ?(?:总?数[量目]?|个数|count)?\s*[:|=为共][\s:共]*{COUNT}"
    in_prose = rf"(?<![第\d.]){COUNT}[ -]?(?:[个条大] ?)?(?:范式|workflow |paradigm )?(?:{noun})"
    for pattern in (labelled, in_prose):
        for document in documents:
            for line, text in _statements(document):
                if count := re.search(pattern, text, re.I):
                    yield Found(str(NUMERALS.get(count[1], count[1])), document.cite(line))


def _statements(document: Passage) -> Iterator[tuple[Line, str]]:
    """Each line; and the cells of a one-row table, or the line under a heading, with their titles."""
    for table in document.tables():
        if len(table.rows) == 1:
            for index, title in enumerate(table.header.cells):
                yield table.rows[0], f"{title}: {cell(table.rows[0], index)}"
    title = ""
    for line in document.lines:
        yield line, title + line.text
        title = f"{line.text}: " if line.kind == "heading" else ""


def _counts_match(counts: dict[str, Found], workflow: Workflow, files: AgentFiles) -> Fact:
    sources, claimed = sources_of(counts.values()), int(counts["steps"].name)
    if not workflow.steps:
        return Fact.unknown(say("The design's steps could not be counted."), sources)
    reason = say(
        "The overview claims %(claimed)s steps. There are %(steps)s steps, %(skills)s skills and %(rules)s "
        "rule files.",
        claimed=claimed,
        steps=len(workflow.steps),
        skills=len(files.skills),
        rules=len(files.rules),
    )
    if all(len(reading) != claimed for reading in workflow.readings):
        return Fact(value=False, reason=reason, sources=sources)
    # One file may hold many rules, so a higher count than there are files is doubtful and not wrong.
    present = {"steps": len(workflow.steps), "skills": len(files.skills), "rules": len(files.rules)}
    if claimed == present["steps"] and all(
        int(count.name) <= present[thing] for thing, count in counts.items()
    ):
        return Fact(value=True, reason=reason, sources=sources)
    return Fact.unknown(reason, sources)


def _claimed_phases(document: Passage) -> Iterator[Found]:
    lines = [line for section in document.sections(COVERAGE) for line in section.lines]
    lines += [line for line in document.lines if COVERAGE.search(line.text) and "测试覆盖率" not in line.text]
    for line in lines:
        names_one_phase = line.cells and any(words.search(line.cells[0]) for words in PHASES.values())
        for clause in [line.text] if names_one_phase else CLAUSE.split(line.text):
            if not NOT_COVERED.search(clause) and line.kind != "header":
                subject = line.cells[0] if names_one_phase else clause
                yield from (Found(name, document.cite(line)) for name in _phases_in(subject))


def _phases_in(text: str) -> list[str]:
    return [name for name, words in PHASES.items() if words.search(text)]


def _logged_phases(log: Log) -> list[Found]:
    labels = distinct(Found(f"{one.step} {one.fields.get('phase', '')}", one.source) for one in log.records)
    return distinct(Found(name, label.source) for label in labels for name in _phases_in(label.name))


def _phases_match(claimed: Sequence[Found], log: Log) -> Fact:
    """False only where the log has no word of a claimed phase, and names its steps after phases."""
    logged = {phase.name for phase in _logged_phases(log)}
    absent = [phase for phase in claimed if phase.name not in logged]
    if not absent:
        reason = say("The AI log has records of every phase that is claimed.")
        return Fact(value=True, reason=reason, sources=sources_of(claimed))
    mentioned = _phases_in("\n".join(record.text for record in log.records))
    never = [phase for phase in absent if phase.name not in mentioned]
    all_steps_are_phases = all(_phases_in(record.step) for record in log.records)
    if never and log.size.value is not None and all_steps_are_phases:
        listed = ", ".join(phase.name for phase in never)
        reason = say("The AI log has no record of these claimed phases: %(names)s.", names=listed)
        return Fact(value=False, reason=reason, sources=sources_of(never))
    return Fact.unknown(
        say("The AI log's steps could not be matched to the claimed phases."), sources_of(absent)
    )
