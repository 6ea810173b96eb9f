"""Changes to a Standard's front matter that leave the rest of the text, comments included, as it was."""

import textwrap
from typing import Any

import yaml

from standards.draft import tidy
from standards.front_matter import read_yaml, split


def add_item(source: str, kind: str, item: dict[str, Any]) -> str:
    header, prose = _open(source)
    found = _find(header, kind)
    if found and isinstance(items := found[1], yaml.SequenceNode) and not items.flow_style:
        end, indent = _end_of(items, header), " " * items.start_mark.column
        return _close(header[:end] + textwrap.indent(_dump([item]), indent) + header[end:], prose)
    return set_setting(source, kind, [*read_yaml(header)[0].get(kind, []), item])


def set_setting(source: str, name: str, value: Any) -> str:
    header, prose = _open(source)
    found = _find(header, name)
    start, end = (
        (found[0].start_mark.index, _end_of(found[1], header)) if found else (len(header), len(header))
    )
    return _close(header[:start] + _dump({name: value}) + header[end:], prose)


def _open(source: str) -> tuple[str, str]:
    parts = split(tidy(source))
    read_yaml(parts.header)  # refuses settings that could not be edited safely
    return parts.header.lstrip("\n"), parts.prose if parts.header else f"\n{parts.prose}"


def _close(header: str, prose: str) -> str:
    return f"---\n{header}---\n{prose}"


def _find(header: str, name: str) -> tuple[yaml.Node, yaml.Node] | None:
    root = yaml.compose(header, Loader=yaml.CSafeLoader)
    return next(((key, value) for key, value in root.value if key.value == name), None) if root else None


def _end_of(node: yaml.Node, header: str) -> int:
    """Where the line after the node's last begins."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1] if isinstance(node, yaml.SequenceNode) else node.value[-1][1]
    return header.index("\n", node.end_mark.index - 1) + 1


def _dump(value: Any) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100)
