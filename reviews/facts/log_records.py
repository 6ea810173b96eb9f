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
    "prompt": re.compile(r"提示|指令|提问|prompt|query|request", re.I),
    "summary": re.compile(
        r"摘要|内容|描述|任务|用途|目的|修改|产出|结果|做了|summary|descri|task|purpose|change|result|outcome|what",
        re.I,
    ),
}
LABEL = re.compile(
    r"(?:^|(?<=[|;,{。]))[\s\[{\"']*([A-Za-z一-鿿][A-Za-z一-鿿 _/]{0,22})[\"'\]]?\s?:(?!//)|【([^】]{1,12})】"
)
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    r"(?<!\d)\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d|\d ?月 ?\d\d? ?[日号]|\d[-/.]\d\d?[-/.]\d{4}"
    rf"|^\W?\d\d?[-/]\d\d?\b|\b20\d{{6}}\b|\b{MONTH}[a-z]{{0,6}}\.? \d|\d[ -]{MONTH}",
    re.I,
)
ORDINAL = re.compile(
    r"^\W*(?:(?:记录|日志|会话|对话|任务|record|entry|log|session|prompt|day|task|no)\W{0,3}[\d一二三四五六七八九十]"
    r"|第 ?[\d一二三四五六七八九十]+ ?[条次轮天]|\d+\b)",
    re.I,
)
ASSISTANT = re.compile(
    r"(?<![a-z])(?:ai|claude|cursor|copilot|chatgpt|gpt|codex|gemini|deepseek|qwen|kimi|trae|opencode)(?![a-z])|通义|豆包",
    re.I,
)
ASIDE_TITLE = re.compile(
    r"^[\W\d一二三四五六七八九十]*(?:"
    r"(?:填写|记录|日志|格式|字段|使用)?(?:说明|示例|样例|模板|格式|规范|要求)|\w{0,4}(?:统计|汇总)|总结|目录"
    r"|(?:entry |record )?(?:examples?|template|format|legend|rules|totals?|statistics|contents)"
    r"(?: of .*|\s*\(.*)?|how to .*)\W*$",
    re.I,
)
EXAMPLE = re.compile(
    r"(?:^|\|)\s*[(\[]?(?:示例|样例|例|example|sample|e\.g\.)\s*\d?\s*(?:[:)\]|]|$)|\((?:示例|样例|example)\)|yyyy|20xx",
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
    log = whole.without(ASIDE_TITLE)
    tables = _log_tables(log)
    in_tables = {line.number for table in tables for line in (table.header, *table.rows)}
    rest = [line for line in log.lines if line.number not in in_tables]
    laid_out = [*_from_tables(log, tables), *_from_fields(log, rest)]
    candidates = laid_out or max(_from_headings(log), _from_lines(log), key=len)
    records = [record for record in candidates if _is_filled(record)]
    taken = {line.number for record in laid_out or candidates for line in record.lines}
    left = [line for line in rest if line.number not in taken and not STAND_IN.fullmatch(line.text)]
    if candidates or tables:
        left = [line for line in left if _looks_like_a_record(line) and not EXAMPLE.search(line.text)]
    else:
        left = [line for line in left if line.kind != "heading"]
    return Reading(records, [log.cite(line) for line in left[:10]])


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
    return full or [table for table in tables if len(_columns(table)) == 2 and len(table.header.cells) > 2]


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
    full = [(members, fields) for members, fields in blocks if len(fields) >= 2]
    return [Record(log.cite(members[0]), members, fields) for members, fields in full if _says_what(fields)]


def _says_what(fields: dict[str, str]) -> bool:
    """A date and a tool alone are the particulars at the head of a log."""
    return not fields.keys() <= {"date", "tool"}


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


def _looks_like_a_record(line: Line) -> bool:
    if line.kind == "heading":
        return bool(DATE.search(line.text) or (ORDINAL.match(line.text) and not line.text[0].isdigit()))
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
    else:
        values = [line.text.rpartition(":")[2] for line in record.lines if line.kind != "heading"]
    return not all(map(STAND_IN.fullmatch, [*values, record.fields.get("summary", "")]))
