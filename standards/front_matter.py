"""The YAML above a Standard's prose, and in the library's files."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from standards import items
from standards.items import FrontMatter
from standards.problems import MAX_PROBLEMS, Faulty, Problem, brief, fault, nearest
from values.messages import Message, say

_OPENING = re.compile(r"\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*(?:[ \t]*[\w-]+[ \t]*[:：]|---))")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)
ITEM_KINDS: Mapping[str, type[items.Item]] = {
    "guidelines": items.GuidelineItem,
    "filters": items.FilterItem,
    "criteria": items.CriterionItem,
    "rules": items.RuleItem,
    "facts": items.FactItem,
}
_MAX_DEPTH = 8

Place = tuple[str | int, ...]


class Parts(NamedTuple):
    header: str  # the YAML, after as many empty lines as keep its line numbers true
    prose: str
    prose_line: int


class Header(NamedTuple):
    matter: FrontMatter
    lines: Mapping[Place, int]


def split(source: str) -> Parts:
    opening = _OPENING.match(source)
    if not opening:
        return Parts("", source, 1)
    closing = _CLOSING.search(source, opening.end())
    if not closing:
        raise fault(opening[0].count("\n"), say("The settings that start here need a closing line of “---”."))
    header = "\n" * opening[0].count("\n") + source[opening.end() : closing.start()]
    return Parts(header, source[closing.end() + 1 :], header.count("\n") + 2)


def read_header(text: str) -> Header:
    data, lines = read_yaml(text)
    if "tag" in data:
        data.setdefault("tags", data.pop("tag"))
    if "category" in data:
        data.setdefault("tags", data.pop("category"))
    for kind in ITEM_KINDS:
        for place, item in enumerate(data[kind] if isinstance(data.get(kind), list) else []):
            if isinstance(item, dict):
                item["line"] = lines[kind, place]
    try:
        return Header(FrontMatter.model_validate(data), lines)
    except ValidationError as error:
        problems = [
            Problem(_line_of(found["loc"], lines), explain(found)) for found in error.errors()[:MAX_PROBLEMS]
        ]
        raise Faulty(problems) from error


def read_yaml(text: str) -> tuple[dict[str, Any], dict[Place, int]]:
    """The data, and the line of each place in it. Every scalar stays as typed: `no` and `1.10` are text."""
    try:
        _refuse_unbounded(text)
        root = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = say(
            "The settings are not valid YAML (%(reason)s). Check the indent, and put quotes round text"
            " that starts with * or holds a colon.",
            reason=getattr(error, "problem", None) or getattr(error, "reason", ""),
        )
        raise fault(mark.line + 1 if mark else 1, message) from error
    lines: dict[Place, int] = {}
    data = _plain(root, (), lines) if root else {}
    if not isinstance(data, dict):
        raise fault(lines[()], say("Write each setting as “name: value”, with a plain colon and a space."))
    return data, lines


def _refuse_unbounded(text: str) -> None:
    """Aliases multiply a small file without limit, and deep nesting overflows the C parser's stack."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.AliasEvent):
            raise fault(line, say("Put quotes round text that starts with *."))
        if depth > _MAX_DEPTH:
            raise fault(line, say("The settings are nested too deeply."))


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int]) -> Any:
    lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(child, (*place, index), lines) for index, child in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    data = {}
    for key, child in node.value:
        name, line = str(key.value), key.start_mark.line + 1
        if (*place, name) in lines:
            raise fault(line, say("“%(name)s” is set twice. Join the two.", name=brief(name)))
        lines[*place, name] = line
        if not child.tag.endswith(":null"):
            data[name] = _plain(child, (*place, name), lines)
    return data


def _line_of(place: Place, lines: Mapping[Place, int]) -> int:
    while place and place not in lines:
        place = place[:-1]
    return lines.get(place, 0)


def explain(error: ErrorDetails) -> Message:
    name = brief(next((part for part in reversed(error["loc"]) if isinstance(part, str)), ""))
    if error["type"] == "extra_forbidden":
        schema = ITEM_KINDS.get(str(error["loc"][0])) if len(error["loc"]) > 1 else None
        known = set((schema or FrontMatter).model_fields) - {"line"}
        return say(
            "There is no setting “%(name)s”. The nearest is “%(near)s”.", name=name, near=nearest(name, known)
        )
    if error["type"] in ("missing", "too_short", "string_too_short"):
        return say("“%(name)s” is needed here.", name=name)
    if error["type"] == "literal_error":
        return say("“%(name)s” must be one of %(choices)s.", name=name, choices=error["ctx"]["expected"])
    if error["type"] == "tuple_type":
        return say("“%(name)s” must be a list, with “- ” before each item.", name=name)
    return say("“%(name)s” cannot be “%(value)s”.", name=name, value=brief(str(error["input"])))
