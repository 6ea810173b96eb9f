"""Commands whose success shows nothing."""

import re

IDLE_PROGRAMS = {"true", ":", "echo", "printf", "exit", "sleep", "cd", "pwd", "ls", "cat", "tail", "yes"}
QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
ASKS_ONLY_FOR_VERSION = re.compile(r"\S+ +(?:-v|-V|--version)")
IGNORES_FAILURE = re.compile(r"(?:\|\||;)\s*(?:true|:|exit 0|echo\b[^;&|\n]*)\s*$")


def does_nothing(command: str) -> bool:
    bare = QUOTED.sub("text", command)
    if re.search(r"\$\(|`|>\s*(?!/dev/|&)[^\s>]", bare):  # it runs something else, or writes a file
        return False
    parts = [part.strip() for part in re.split(r"[;|\n]|(?<!>)&", bare)]
    return all(_is_idle(part) for part in parts if part and not part.startswith("#"))


def ignores_failure(command: str) -> bool:
    return IGNORES_FAILURE.search(command[-200:]) is not None


def _is_idle(part: str) -> bool:
    program = part.split()[0].removeprefix("/usr").removeprefix("/bin/")
    return program in IDLE_PROGRAMS or ASKS_ONLY_FOR_VERSION.fullmatch(part) is not None
