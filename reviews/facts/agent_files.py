"""The instruction, skill and rule files that an entry gives to coding agents."""

import re
from typing import NamedTuple

from reviews.facts.shelf import Shelf

_TEXT = r"\.(?:md|mdc|txt|ya?ml|json|toml)"
INSTRUCTIONS = re.compile(
    r"/(?:agents?|claude|gemini|qwen|codebuddy|iflow|codex|opencode)(?:\.local)?\.md$"
    r"|[/._-]instructions\.md$|/\.junie/guidelines\.md$"
)
SKILL = re.compile(r"[/._-]skill\.md$|/\.?skills?/(?!readme)[^/]+\.md$")
RULE = re.compile(
    r"\.mdc$|/\.(?:cursor|windsurf|cline|roo|trae)rules(?:$|/)|[/._-]rules?\.md$|/\.kiro/steering/"
    r"|/\.?rules?/(?:[^/]+/)?(?!readme)[^/]+\.md$"
)
# Files that a contestant might fairly mean as one of the three, though no tool loads them as such.
MAYBE_INSTRUCTIONS = re.compile(rf"(?:instruction|指令|system.?prompt|/agents?/)[^/]*{_TEXT}$|/\.\w+rules$")
MAYBE_SKILL = re.compile(rf"(?:skill|技能).*{_TEXT}$")
MAYBE_RULE = re.compile(rf"(?:rule|规则|规范|conventions|\.instructions).*{_TEXT}$")
ANY = re.compile(r"\.md|rule|skill|instruction|prompt|agent|convention|steering|规则|规范|技能|指令")


class AgentFiles(NamedTuple):
    instructions: list[str]
    skills: list[str]
    rules: list[str]

    @property
    def grade(self) -> str:
        if self.instructions and self.skills and self.rules:
            return "A"
        return "B" if self.instructions or self.skills else "C"


def find_agent_files(shelf: Shelf) -> tuple[AgentFiles, AgentFiles]:
    """Those that are certain and not empty; and those together with all that might count."""
    certain, possible = AgentFiles([], [], []), AgentFiles([], [], [])
    kinds = ((INSTRUCTIONS, MAYBE_INSTRUCTIONS), (SKILL, MAYBE_SKILL), (RULE, MAYBE_RULE))
    for path in shelf.own:
        name = f"/{path.lower()}"
        if not ANY.search(name):
            continue
        is_known = any(usual.search(name) for usual, _ in kinds)
        for (usual, unusual), sure, maybe in zip(kinds, certain, possible, strict=True):
            if usual.search(name) and shelf.is_written(path):
                sure.append(path)
            might_be = usual.search(name) or (unusual.search(name) and (not is_known or _serves_two(name)))
            if might_be and (shelf.is_written(path) or shelf.is_unread(path)):
                maybe.append(path)
    return certain, possible


def _serves_two(name: str) -> bool:
    """`.cursorrules` is as much instructions as rules, and Copilot's `*.instructions.md` the reverse."""
    return name.endswith(("rules", ".instructions.md"))
