"""Lines of a Standard, nested by their headings and list marks.

A Markdown parser would not do: people type `1、`, `（1）`, `##Name` and full-width marks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from standards.marks import UNIT, Mark, narrow, read_levels, read_mark

NumberedLines = Sequence[tuple[int, str]]


class Kind(IntEnum):
    """At the same indent, a line holds the later kinds that follow it."""

    HEADING = 0
    LABEL = 1  # `一、Name`, or a line with points that stands out by itself
    NUMBER = 2
    SUBNUMBER = 3
    BULLET = 4
    TEXT = 5


_LIST_MARKS = [
    (Kind.LABEL, re.compile(r"(?:[一二三四五六七八九十]{1,3}[、.]|\([一二三四五六七八九十]{1,3}\)) ?")),
    (Kind.NUMBER, re.compile(r"\d{1,5}(?:\\?\.(?!\d)|[、)]) ?")),
    (
        Kind.SUBNUMBER,
        re.compile(rf"(?:\d{{1,3}}(?:\.\d{{1,3}})+\.? (?!{UNIT})|\(\d{{1,4}}\)|[①-⑳]|\(?[a-zA-Z][.)] ) ?"),
    ),
    (Kind.BULLET, re.compile(r"(?:[-*+] |[-*](?=[^\x00-\x7f])|[•·●○▪■◆◦・] ?)(?:\[[ xX]\] )?")),
]
_HEADING = re.compile(r"(#{1,6})(?!#) ?")
_UNDERLINE = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")
_EMPHASIS = re.compile(r"(?<![\w/*])\*\*(?=[^\s/*])([^*]+)\*\*(?![\w/])", re.ASCII)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\x00]")


@dataclass(eq=False)
class Node:
    line: int
    kind: Kind
    depth: int  # of a heading, or else the indent
    text: str
    mark: Mark | None = None
    after_gap: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def rank(self) -> tuple[bool, int, Kind]:
        return self.kind != Kind.HEADING, self.depth, self.kind

    @property
    def name(self) -> str:
        return self.mark.name if self.mark else self.text

    @property
    def has_points(self) -> bool:
        """In so many words: a bare number or a percentage may be anything."""
        return self.mark is not None and self.mark.unit == "points"

    def below(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.below()


def nest(lines: NumberedLines) -> Node:
    nodes = _join_wrapped(_read_lines(lines))
    _promote_plain_labels(nodes)
    root = Node(0, Kind.HEADING, 0, "")
    open_nodes = [root]
    for node in nodes:
        while open_nodes[-1].rank >= node.rank:
            open_nodes.pop()
        open_nodes[-1].children.append(node)
        if node.kind != Kind.TEXT:
            open_nodes.append(node)
    return root


def _read_lines(lines: NumberedLines) -> list[Node]:
    nodes: list[Node] = []
    after_gap, in_code = True, False
    for number, line in lines:
        line = _INVISIBLE.sub("", line).expandtabs(4).replace("\u3000", "  ")
        text = " ".join(line.split())
        indent = min(len(line) - len(line.lstrip()), 40) // 2
        if text.startswith(("```", "~~~")) and text.count("```") < 2:
            in_code = not in_code
        elif in_code:
            nodes.append(Node(number, Kind.TEXT, indent, text, after_gap=True))
        elif _UNDERLINE.fullmatch(text):
            if not after_gap and text[0] in "=-" and _stands_alone(nodes[-1]):
                nodes[-1].kind, nodes[-1].depth = Kind.HEADING, 1 if text[0] == "=" else 2
            after_gap = True
        elif text:
            nodes.append(_read_line(number, text, indent))
            nodes[-1].after_gap, after_gap = after_gap, False
        else:
            after_gap = True
    return nodes


def _stands_alone(node: Node) -> bool:
    """Under such a line, dashes make a heading; under any other, they only rule it off."""
    return node.kind in (Kind.LABEL, Kind.TEXT) and node.after_gap and not node.depth


def _read_line(number: int, text: str, indent: int) -> Node:
    bold = text.startswith("**") and text.endswith("**")
    text = _EMPHASIS.sub(r"\1", text)
    if heading := _HEADING.match(narrow(text)):
        _, text = _take_list_mark(re.sub(r" #+$", "", text[heading.end() :]))
        return Node(number, Kind.HEADING, len(heading[1]), text, read_mark(text))
    kind, text = _take_list_mark(text)
    mark = read_mark(text)
    return Node(number, Kind.LABEL if bold and mark else kind, indent, text, mark)


def _take_list_mark(text: str) -> tuple[Kind, str]:
    start = narrow(text[:24])
    for kind, pattern in _LIST_MARKS:
        if found := pattern.match(start):
            return kind, text[found.end() :]
    return Kind.TEXT, text


def _join_wrapped(nodes: list[Node]) -> list[Node]:
    """A long list item may run over several lines, with its points at the end of the last."""
    joined: list[Node] = []
    start = None  # the place of a list item that has not yet shown its points
    for node in nodes:
        joined.append(node)
        if node.kind != Kind.TEXT or node.after_gap or _leaves_the_list(node, joined[start or 0]):
            is_item = Kind.NUMBER <= node.kind <= Kind.BULLET
            start = len(joined) - 1 if is_item and not node.has_points else None
        elif start is not None and _closes_item(joined[-2], node):
            item = joined[start]
            item.text = " ".join(part.text for part in joined[start:])
            item.mark = read_mark(item.text)
            del joined[start + 1 :]
            start = None
    return joined


def _leaves_the_list(node: Node, item: Node) -> bool:
    return item.kind == Kind.BULLET and node.depth < max(item.depth, 1)


def _closes_item(previous: Node, node: Node) -> bool:
    mark = read_mark(f"{previous.text[-20:]} {node.text}")
    return mark is not None and mark.unit == "points" and len(read_levels(node.text)[0]) < 2


def _promote_plain_labels(nodes: list[Node]) -> None:
    """Text pasted from a word processor has lost its headings: a dimension is a plain line above a list."""
    sections = [node for node in nodes if node.mark and node.kind <= Kind.LABEL]
    if len(sections) > 1 or any(node.depth != 1 for node in sections):
        return
    for node, following in zip(nodes, [*nodes[1:], *nodes[-1:]], strict=True):
        listed = node.after_gap or following.kind == Kind.NUMBER
        plain = node.kind == Kind.TEXT and not node.depth and not narrow(node.text).endswith(":")
        if plain and node.mark and not node.mark.rest and listed:
            node.kind = Kind.LABEL
