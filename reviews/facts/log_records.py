"""Reads the records of an AI log: table rows, labelled fields, headings or dated lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviews.facts.outline import Line, Passage, Table, cell
from reviews.facts.paths import paths_in
from standards.facts import Citation

FIELDS = {
    "step": re.compile(r"步骤|step", re.I),
    "phase": re.compile(r"阶段|环节|phase|stage", re.I),
    "files": re.compile(r"文件|路径|file|path|artifact", re.I),
    "date": re.compile(r"日期|(?<!省)时间$|date|^time(?:stamp)?$|^when$|^day$", re.I),
    "tool": re.compile(r"工具|模型|^ai$|tool|model|assistant", re.I),
    "prompt": re.compile(r"提示|指令|提问|输入|prompt|query|request", re.I),
    "summary": re.compile(
        r"摘要|内容|描述|任务|场景|用途|目的|修改|产出|输出|结果|做了"
        r"|summary|descri|task|purpose|change|result|outcome|output|what",
        re.I,
    ),
}
PHASES = {
    "requirements": re.compile(r"需求|澄清|requirement|\bspec|clarif", re.I),
    "design": re.compile(r"设计|方案|架构|design|architect|\bplan", re.I),
    "coding": re.compile(r"编码|实现|代码生成|coding|implement|\bbuild|\bcode\b(?! review)", re.I),
    "testing": re.compile(r"测试|验证|\btest|verif", re.I),
    "review": re.compile(r"审查|评审|审核|走查|review", re.I),
}
ANY_PHASE = re.compile("|".join(words.pattern for words in PHASES.values()), re.I)
LONGEST_STEP = 24
LABEL = re.compile(r"(?:^|(?<=[|;,{。]))[\s\[{\"']*([^\W\d][\w /]{0,22})[\"'\]]?\s?:(?!//)|【([^】]{1,12})】")
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    r"(?<!\d)\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d|\d ?月 ?\d\d? ?[日号]|\d[-/.]\d\d?[-/.]\d{4}"
    rf"|^\W?\d\d?[-/]\d\d?\b|\b20\d{{6}}\b|\b{MONTH}[a-z]{{0,6}}\.? \d|\d[ -]{MONTH}",
    re.I,
)
ORDINAL = re.compile(
    r"^\W*(?:(?:记录|日志|会话|对话|任务|问题|record|entry|log|session|round|prompt|day|task|no)"
    r"\W{0,3}[\d一二三四五六七八九十]"
    r"|第 ?[\d一二三四五六七八九十]+ ?[条次轮天]|\d+\b)",
    re.I,
)
ASSISTANT = re.compile(
    r"(?<![a-z])(?:ai|claude|cursor|copilot|chatgpt|gpt|codex|gemini|deepseek|qwen|kimi|trae|opencode)"
    r"(?![a-z])|通义|豆包",
    re.I,
)
NUMBERED = r"^[\W\d一二三四五六七八九十]*"
EXAMPLE_TITLE = re.compile(
    rf"{NUMBERED}(?:(?:填写|记录|日志|格式|使用)?(?:示例|样例|模板|格式)"
    r"|(?:entry |record )?(?:examples?|template|format)(?: of .*|\s*\(.*)?|how to .*)\W*$",
    re.I,
)
COMMENTARY_TITLE = re.compile(
    rf"{NUMBERED}(?:\w{{0,4}}(?:说明|规范|要求|统计|汇总|总结|备注|概述|简介|目录|心得|信息)"
    r"|legend|rules|totals?|statistics|contents|notes?|summary|overview|introduction|about)\W*$",
    re.I,
)
EXAMPLE = re.compile(
    r"(?:^|\|)[\s(\[]*(?:(?:示例|样例|例|example|sample|e\.g\.)\s*\d?\s*(?:[:)\]|]|$)|yyyy|20xx)"
    r"|\((?:示例|样例|example)\)",
    re.I,
)
TOTAL = re.compile(r"(?:合计|总计|小计|totals?|sum)\W*", re.I)
STAND_IN = re.compile(
    r"[\W\d_x]*|\W*(?:todo|tbd|n/a|none|待填写?|待补充|待定|暂无(?:记录)?|无|请填写.*)\W*|<[^>]*>", re.I
)
COUNTS = re.compile(r"次数|条数|记录数|占比|\b(?:count|records|entries|sessions)\b", re.I)


class Record(NamedTuple):
    source: Citation
    lines: Sequence[Line]
    fields: dict[str, str]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def step(self) -> str:
        return self.fields.get("step") or self.fields.get("phase", "")

    @property
    def files(self) -> list[str]:
        return paths_in(self.fields.get("files") or self.text)


class Reading(NamedTuple):
    records: list[Record]
    doubtful: list[Citation]  # lines that were not read as records, and might be


def read_log(whole: Passage) -> Reading:
    """A summary repeats the records, so it is read only where it holds most of them."""
    log = whole.without(EXAMPLE_TITLE)
    main = log.without(COMMENTARY_TITLE)
    reading = _read(main)
    if len(main.lines) < len(log.lines) and len((wider := _read(log)).records) > 2 * len(reading.records):
        return wider
    if reading.records or _log_tables(log):
        return reading
    said = [line for line in whole.lines if line.kind != "heading" and not _is_blank(line)]
    return Reading([], [whole.cite(line) for line in said[:10]])


def _read(log: Passage) -> Reading:
    tables = _log_tables(log)
    in_tables = {line.number for table in tables for line in (table.header, *table.rows)}
    rest = [line for line in log.lines if line.number not in in_tables]
    candidates = [*_from_tables(log, tables), *_from_fields(log, rest)]
    headed = _from_headings(log)
    if tables or (candidates and len(headed) <= 2 * len(candidates)):
        taken = in_tables | {line.number for record in candidates for line in record.lines}
        doubtful = _left_over(log, taken)
    else:
        marked = max(headed, _from_lines(log), key=len)
        candidates = marked or _from_phases(log)
        taken = {line.number for record in candidates for line in record.lines}
        doubtful = _left_over(log, taken)
        if not marked:  # nothing but its words tells a record from any other item
            doubtful += [line for line in log.lines if line.is_item and line.number not in taken]
        # The items under one dated heading may each be a record.
        doubtful += [line for record in candidates for line in record.lines[2:] if line.is_item]
    return Reading(list(filter(_is_filled, candidates)), [log.cite(line) for line in doubtful[:10]])


def _left_over(log: Passage, taken: set[int]) -> list[Line]:
    """Lines that look like records, and the first line under each heading that no record claimed."""
    left = []
    for index, line in enumerate(log.lines):
        if line.number in taken or line.kind == "heading" or _is_blank(line):
            continue
        above = log.lines[index - 1]
        opens_a_section = index > 1 and above.kind == "heading" and not COMMENTARY_TITLE.match(above.text)
        if (opens_a_section or _looks_like_a_record(line)) and not EXAMPLE.search(line.text):
            left.append(line)
    return left


def _is_blank(line: Line) -> bool:
    """Nothing is filled in: `TODO`, or `Summary:` with no value."""
    return bool(STAND_IN.fullmatch(line.text.split(":", 1)[-1]))


def _field(label: str) -> str | None:
    return next((name for name, title in FIELDS.items() if title.search(label)), None)


def _columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in enumerate(table.header.cells):
        if name := _field(title):
            columns.setdefault(name, index)
    return columns


def _log_tables(log: Passage) -> list[Table]:
    """A table of two known columns may be a legend, and counts only where there is no fuller one."""
    tables = [table for table in log.tables() if table.column(COUNTS) is None or "date" in _columns(table)]
    full = [table for table in tables if len(_columns(table)) >= 3]
    pairs = [table for table in tables if len(_columns(table)) == 2]
    return full or [table for table in pairs if len(table.header.cells) > 2 or "date" in _columns(table)]


def _from_tables(log: Passage, tables: Sequence[Table]) -> Iterator[Record]:
    for table in tables:
        columns = _columns(table)
        for row in table.rows:
            if row.cells != table.header.cells and not any(map(TOTAL.fullmatch, row.cells[:2])):
                fields = {name: cell(row, index) for name, index in columns.items()}
                yield Record(log.cite(row), [row], fields)


def _fields_on(line: Line) -> list[tuple[str, str]]:
    if line.cells:
        pairs = [(line.cells[0], line.cells[1])] if len(line.cells) == 2 and line.kind == "row" else []
    else:
        parts = LABEL.split(line.text)
        labels = [plain or bracketed for plain, bracketed in zip(parts[1::3], parts[2::3], strict=True)]
        pairs = list(zip(labels, parts[3::3], strict=True))
    return [(name, value.strip(" \"',;|。}")) for label, value in pairs if (name := _field(label.strip()))]


def _from_fields(log: Passage, lines: Sequence[Line]) -> list[Record]:
    """Blocks of `label: value`. One ends at a heading, or where its first label comes again."""
    blocks: list[tuple[list[Line], dict[str, str]]] = [([], {})]
    for line in lines:
        pairs = _fields_on(line)
        members, fields = blocks[-1]
        again = bool(fields and pairs) and pairs[0][0] == next(iter(fields))
        if again or line.kind == "heading" or (not pairs and line.depth == 0 and _opens_a_record(line)):
            members, fields = [], {}
            blocks.append((members, fields))
        members.append(line)
        for name, value in pairs:
            fields.setdefault(name, value)
    records = [Record(log.cite(members[0]), members, fields) for members, fields in blocks if len(fields) > 1]
    return records[1:] if records and _is_preamble(records) else records


def _is_preamble(records: Sequence[Record]) -> bool:
    """The particulars at the head of a log: a date and a tool alone, or fields unlike those that follow."""
    first, opening = records[0].fields.keys(), records[0].lines[0]
    if len(records) > 1 and first == records[1].fields.keys():
        return False
    is_under_the_title = opening.kind == "heading" and opening.depth == 1 and not DATE.search(opening.text)
    return first <= {"date", "tool"} or (is_under_the_title and len(records) > 1)


def _opens_a_record(line: Line) -> bool:
    return line.kind != "code" and bool(DATE.search(line.text[:30]))


def _from_headings(log: Passage) -> list[Record]:
    sections = [*log.sections(DATE), *log.sections(ORDINAL)]
    starts = {section.heading.number: section for section in sections if section.heading}
    records = []
    for _, section in sorted(starts.items()):
        if section.heading and section.lines and not any(line.number in starts for line in section.lines):
            records.append(Record(log.cite(section.heading), [section.heading, *section.lines], {}))
    return records


def _from_lines(log: Passage) -> list[Record]:
    lines = [line for line in log.lines if line.kind != "heading" and not line.cells and line.depth < 2]
    return [Record(log.cite(line), [line], {}) for line in lines if _looks_like_a_record(line)]


def _from_phases(log: Passage) -> list[Record]:
    """Headings or items with no date or number, each named after a phase. One alone may be chance."""
    headed = [
        Record(log.cite(one.heading), [one.heading, *one.lines], {"step": one.heading.text})
        for one in log.sections(ANY_PHASE)
        if one.heading and one.lines and all(line.kind != "heading" for line in one.lines)
    ]
    listed = []
    for line in log.lines:
        step, _, summary = line.text.partition(":")
        names_a_phase = len(step) <= LONGEST_STEP and ANY_PHASE.search(step)
        if line.is_item and line.depth < 2 and summary and names_a_phase:
            listed.append(Record(log.cite(line), [line], {"step": step}))
    records = max(headed, listed, key=len)
    return records if len(records) > 1 else []


def _looks_like_a_record(line: Line) -> bool:
    label, colon, _ = line.text.partition(":")
    if colon and _field(label) and len(label) < 12:
        return False
    if line.is_item or line.kind == "row":
        return bool(DATE.search(line.text) or paths_in(line.text) or _tells_of_an_assistant(line))
    return bool(DATE.match(line.text.lstrip("[(")) or ORDINAL.match(line.text))


def _tells_of_an_assistant(line: Line) -> bool:
    return line.is_item and bool(ASSISTANT.search(line.text))


def _is_filled(record: Record) -> bool:
    if EXAMPLE.search(record.lines[0].text) or EXAMPLE.search(record.fields.get("date", "")):
        return False
    if record.lines[0].cells:
        values = [text for text in record.lines[0].cells if text != record.step]
        return not all(map(STAND_IN.fullmatch, values))
    return not all(_is_blank(line) for line in record.lines if line.kind != "heading")
