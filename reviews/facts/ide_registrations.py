"""What an entry registers with editors and agents: commands, key bindings, menus and integrations."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from reviews.facts.citing import MOST_ITEMS, Found, cite_file, cite_offset
from reviews.facts.shelf import Shelf

Kind = Literal["command", "prompt", "keybinding", "menu", "context", "automatic", "integration"]


class Registration(NamedTuple):
    """A `command` is declared and needs code; a `prompt` is a command that its own text implements."""

    kind: Kind
    found: Found


# The kind of integration that a file shows by its path alone.
INTEGRATIONS = {
    "Cursor": r"/\.cursor/|\.mdc$|/\.cursorrules$",
    "Claude Code": r"/\.claude/(?:commands|skills|agents|hooks)/|/\.claude-plugin/",
    "OpenCode": r"/\.opencode/|/opencode\.jsonc?$",
    "GitHub Copilot": r"/\.github/(?:prompts|instructions|chatmodes|agents)/",
    "Windsurf": r"/\.windsurf(?:/|rules$)",
    "Trae": r"/\.trae/",
    "Kiro": r"/\.kiro/",
    "Cline": r"/\.clinerules",
    "Gemini CLI": r"/\.gemini/commands/|/gemini-extension\.json$",
    "Vim": r"/plugin/[^/]+\.(?:vim|lua)$",
    "Sublime Text": r"\.sublime-(?:commands|keymap|menu)$",
    "VS Code": r"/\.vscode/(?:tasks|keybindings)\.json$",
    "Git hooks": r"/\.githooks/|/\.pre-commit-hooks\.yaml$",
    "Agent skills": r"^/(?!\.(?:claude|cursor|opencode|trae)/)(?:.*/)?skill\.md$",
}
BY_PATH = {name: re.compile(pattern) for name, pattern in INTEGRATIONS.items()}
PROMPT = re.compile(
    r"(?:/([^/]+))?/skill\.md$"
    r"|/(?:\.\w+/(?:command|prompts|workflows)|commands)/(?:.*/)?([^/.]+)[^/]*\.(?:md|toml)$"
)
WORTH_OPENING = re.compile(r"/\.|\.mdc?$|\.jsonc?$|plugin|\.toml$|/setup\.|sublime")

# For each manifest, what its lines register. The first group, where there is one, is the name.
DECLARATIONS: dict[str, list[tuple[Kind, str]]] = {
    "plugin.xml": [
        ("integration", r"<idea-plugin"),
        ("command", r"<action\b[^>]{0,400}?\bclass=\"(?:[\w.]*\.)?(\w+)\""),
        ("keybinding", r"first-keystroke=\"([^\"]+)\""),
        ("menu", r"<add-to-group\b[^>]{0,200}?group-id=\"([^\"]+)\""),
    ],
    "pyproject.toml": [("integration", r"\[(?:project|tool\.poetry)\.scripts\]")],
    "setup.py": [("integration", r"console_scripts")],
    "setup.cfg": [("integration", r"console_scripts")],
    "keybindings.json": [("keybinding", r"\"key\"\s*:\s*\"([^\"]+)\"")],
    "tasks.json": [("prompt", r"\"label\"\s*:\s*\"([^\"]+)\"")],
}


def registrations(shelf: Shelf) -> Iterator[Registration]:
    paths = [path for path in shelf.own if WORTH_OPENING.search(f"/{path.lower()}")]
    for path in paths:
        name = path.rpartition("/")[2].lower()
        if shelf.corpus.role(path) == "test" or not shelf.is_written(path):
            continue
        yield from _by_path(shelf, path)
        if name == "package.json":
            yield from _in_package(path, shelf.corpus.text(path) or "")
        elif name in DECLARATIONS:
            yield from _in_manifest(path, shelf.corpus.text(path) or "", name)


def _by_path(shelf: Shelf, path: str) -> Iterator[Registration]:
    name = f"/{path.lower()}"
    for integration, pattern in BY_PATH.items():
        if pattern.search(name):
            yield Registration("integration", Found(integration, cite_file(shelf.corpus, path)))
    if (prompt := PROMPT.search(name)) and not name.startswith("/doc"):
        command = prompt[1] or prompt[2] or "skill"  # a repository may itself be the skill's folder
        yield Registration("prompt", Found(f"/{command}", cite_file(shelf.corpus, path)))


def _in_manifest(path: str, text: str, name: str) -> Iterator[Registration]:
    for kind, pattern in DECLARATIONS[name]:
        for match in list(re.finditer(pattern, text))[:MOST_ITEMS]:
            label = match[1] if match.lastindex else ("JetBrains" if name == "plugin.xml" else "CLI")
            yield Registration(kind, Found(label, cite_offset(path, text, match.end() - 1)))


def _in_package(path: str, text: str) -> Iterator[Registration]:
    try:
        package = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return

    def registered(kind: Kind, name: str, section: str, word: str = "") -> Registration:
        start = max(0, text.find(f'"{section}"'))
        offset = max(start, text.find(f'"{word}"', start)) if word else start
        return Registration(kind, Found(name, cite_offset(path, text, offset)))

    contributes = _member(package, "contributes")
    if _member(package, "bin"):
        yield registered("integration", "CLI", "bin")
    if contributes:
        yield registered("integration", "VS Code", "contributes")
    for command in _values(_member(contributes, "commands"), "command"):
        yield registered("command", command, "commands", command)
    for key in _values(_member(contributes, "keybindings"), "key"):
        yield registered("keybinding", key, "keybindings", key)
    menus = _member(contributes, "menus")
    for menu, items in list(menus.items())[:MOST_ITEMS] if isinstance(menus, dict) else []:
        if items:
            yield registered("menu", menu, "menus", menu)


def _member(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _values(items: Any, name: str) -> list[str]:
    """VS Code takes a list of objects, or one object alone."""
    values = [_member(item, name) for item in (items if isinstance(items, list) else [items])]
    return [value for value in values if value and isinstance(value, str)][:MOST_ITEMS]
