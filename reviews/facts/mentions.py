"""The paths and functions that a document mentions, less URLs, commands and examples."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reviews.facts.outline import Line, Passage, cell
from reviews.facts.paths import paths_in

SPAN = re.compile(r"`([^`]+)`")
NAME = r"[A-Za-z_$][A-Za-z0-9_$]*"
QUALIFIED = rf"{NAME}(?:(?:\.|::|#){NAME})*"
CALL_IN_SPAN = re.compile(rf"({QUALIFIED})\(.*\)")
CALL_IN_PROSE = re.compile(rf"(?<![A-Za-z0-9_$.:#])({QUALIFIED})\(\)")
AFTER_FILE = re.compile(rf"\.[a-z]{{1,4}}(?:#|::?)(?!L\d)({NAME})")
IDENTIFIER = re.compile(QUALIFIED)
COMPOUND = re.compile(r"[a-z][A-Z]|[a-z]_[a-z]")
FUNCTION_WORD = re.compile(r"函数|方法|\b(?:functions?|methods?)\b", re.I)
LINK = re.compile(r"\]\([^)]*://[^)]*\)")
TREE_BRANCH = re.compile(r"[├└]─*\s*(\S+)|[|`+]--\s+(\S+)")

ASIDE_TITLE = re.compile(
    r"示例|例子|计划|规划|展望|未来|后续|待办|更新日志|版本历史|致谢|常见问题"
    r"|\b(?:examples?|roadmap|future|planned|todo|changelog|release notes|credits|faq)\b",
    re.I,
)
# What follows such words on a line is not said to exist.
HEDGE = re.compile(
    r"例如|比如|譬如|示例|假设|[(,]如|计划|尚未|未实现|暂未|删除|移除|原先|生成到|输出到|保存到|写入|新建|创建一个|你的|您的"
    r"|\b(?:e\.g|examples?|such as|like|suppose|planned|not yet|removed|deleted|formerly|create an?|your"
    r"|called|named|writes?|written to|saved?|generates)\b",
    re.I,
)
STAND_IN = re.compile(
    r"[~@]|\.\.\.|^/|path/to|(?:^|[/_.-])(?:foo|bar|baz|xxx*|my|your|some|example|sample|name)(?![a-z])",
    re.I,
)


class Mention(NamedTuple):
    kind: Literal["path", "function"]
    name: str
    document: Passage
    line: Line
    firm: bool  # whether the document says that it exists; otherwise finding nothing means nothing


def mentions_in(document: Passage) -> Iterator[Mention]:
    main = document.without(ASIDE_TITLE)
    in_columns = _function_cells(main)
    for line in main.lines:
        if line.kind == "code":
            yield from _in_tree(document, line)
            continue
        names: list[tuple[Literal["path", "function"], str]] = [("path", path) for path in _paths(line.text)]
        names += [("function", name) for name in _functions(line.text) + in_columns.get(line.number, [])]
        hedge = HEDGE.search(line.text) if names else None
        for kind, name in names:
            hedged = hedge is not None and hedge.start() < line.text.find(name)
            yield Mention(kind, name, document, line, not hedged and not STAND_IN.search(name))


def _in_tree(document: Passage, line: Line) -> Iterator[Mention]:
    """A drawn tree may show this repository or the user's, so it can only confirm."""
    if branch := TREE_BRANCH.search(line.text):
        for path in paths_in(branch[1] or branch[2]):
            yield Mention("path", path, document, line, firm=False)


def _paths(text: str) -> list[str]:
    if "." not in text and "/" not in text:
        return []
    outside_commands = SPAN.sub(lambda span: " " if _is_command(span[1]) else span[0], text)
    return [path for path in paths_in(LINK.sub(" ", outside_commands)) if "*" not in path]


def _is_command(span: str) -> bool:
    first, space, _ = span.strip().partition(" ")
    return (bool(space) and not paths_in(first)) or "(" in first.partition(":")[0]


def _functions(text: str) -> list[str]:
    if "`" not in text and "()" not in text and "#" not in text and "::" not in text:
        return []
    names: list[str] = AFTER_FILE.findall(text) if ".md#" not in text and "://" not in text else []
    names += CALL_IN_PROSE.findall(SPAN.sub(" ", text))
    spans = SPAN.findall(text)
    names += [call[1] for span in spans if (call := CALL_IN_SPAN.fullmatch(span))]
    for span in spans:
        if IDENTIFIER.fullmatch(span) and COMPOUND.search(span) and _is_called_a_function(span, text):
            names.append(span)
    return [AFTER_FILE.split(name)[-2] if AFTER_FILE.search(name) else name for name in names]


def _is_called_a_function(span: str, text: str) -> bool:
    before, _, after = text.partition(f"`{span}`")
    return not paths_in(span) and bool(FUNCTION_WORD.search(f"{before[-10:]} {after[:10]}"))


def _function_cells(document: Passage) -> dict[int, list[str]]:
    """In a column of functions, a bare name is one."""
    names = {}
    for table in document.tables():
        column = table.column(FUNCTION_WORD)
        for row in table.rows if column is not None else []:
            words = [word.strip("` ") for word in re.split(r"[,、;]| / ", cell(row, column))]
            words = [word for word in words if IDENTIFIER.fullmatch(word) and not paths_in(word)]
            names[row.number] = [word for word in words if COMPOUND.search(word)]
    return names
