"""Files as a stream of tokens, without what a copier changes: names, literals, comments and layout."""

import re
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# One list serves every language: a keyword of another language is only a name that we do not hide.
KEYWORDS = re.compile(
    "and|as|async|await|break|case|catch|class|const|continue|def|defer|del|do|elif|else|enum|except|"
    "extends|false|False|finally|fn|for|fun|func|function|if|impl|implements|in|instanceof|interface|is|"
    "lambda|let|mut|new|nil|None|not|null|or|pass|private|protected|pub|public|raise|return|self|static|"
    "struct|super|switch|this|throw|true|True|try|typeof|undefined|var|void|while|with|yield"
)

# Every closing mark is optional, so that an unclosed comment or string is scanned only once.
STRING = r""" "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? | `(?:[^`\\]++|\\.)*+`? """
LONG_STRING = r""" "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) """
# Imports look alike in any two programs, so they go with the comments.
IMPORT = r"(?:import|from|package|using|use|\#include)\ (?:[^\n({]++|\([^()]*+\)|\{[^{}]*+\})*+"

# Spaces, the marks that formatters add and remove, and a string's prefix.
LAYOUT = r""" [\ \t,;]*+ (?:[bfru]{1,2}(?=["']))? """


def _code_pattern(comment: str) -> re.Pattern[str]:
    token = rf"\n(?:{IMPORT})? | {comment} | \w++ | {LONG_STRING} | {STRING} | . | \Z"
    return re.compile(f"{LAYOUT} ({token})", re.VERBOSE | re.DOTALL)


SLASH_CODE = _code_pattern(r"//[^\n]*+ | /\*.*?(?:\*/|\Z) | <!--.*?(?:-->|\Z)")
HASH_CODE = _code_pattern(r"\#[^\n]*+")
DASH_CODE = _code_pattern(r"--[^\n]*+")
# Three letters say about as much as one Chinese character or one token of code.
PROSE = re.compile(r"\n|[a-z0-9]{1,3}|\w")

PATTERNS = {
    **dict.fromkeys((".py", ".pyi", ".rb", ".pl", ".pm", ".r", ".ex", ".exs", ".jl"), HASH_CODE),
    **dict.fromkeys((".sh", ".bash", ".zsh", ".ps1"), HASH_CODE),
    **dict.fromkeys((".sql", ".lua", ".hs"), DASH_CODE),
    # With their words hidden, all style sheets would be the same.
    **dict.fromkeys((".css", ".scss", ".sass", ".less"), PROSE),
}
# Python's long strings are nearly always its comments.
COMMENT_OPENERS = ("#", "//", "/*", "<!--", "--", '"""', "'''")

SKIPPED, NAME, LITERAL = 0, 1, 2


class Tokens(NamedTuple):
    """Columns with one row a token."""

    kinds: NDArray[np.uint64]  # NAME, LITERAL, or a checksum of the keyword, mark or word
    spellings: NDArray[np.int64]  # equal where two tokens are written alike
    files: NDArray[np.int64]
    lines: NDArray[np.int64]


class Vocabulary(dict[str, int]):
    """Numbers each spelling, so that a token is classified once however often it is written."""

    def __missing__(self, token: str) -> int:
        self[token] = number = len(self)
        return number


def tokenise(texts: Mapping[str, str], instructions: set[str]) -> Tokens:
    """The tokens of all `texts`, by path, in order. There must be at least one."""
    vocabulary = Vocabulary()
    patterns = [PROSE if path in instructions else _pattern_for(path) for path in texts]
    streams = [
        _spell(text, pattern, vocabulary) for text, pattern in zip(texts.values(), patterns, strict=True)
    ]
    spellings = np.concatenate(streams)
    files = np.repeat(np.arange(len(streams)), [len(stream) for stream in streams])

    breaks = np.array([token.count("\n") for token in vocabulary])
    lines = np.concatenate([breaks[stream].cumsum() - breaks[stream] for stream in streams])

    kinds = np.array([_kind(token) for token in vocabulary], dtype=np.uint64)[spellings]
    in_prose = np.array([pattern is PROSE for pattern in patterns])[files] & (kinds != SKIPPED)
    if in_prose.any():
        kinds[in_prose] = np.array([_checksum(token) for token in vocabulary])[spellings[in_prose]]
    kept = kinds != SKIPPED
    return Tokens(kinds[kept], spellings[kept], files[kept], lines[kept])


def _pattern_for(path: str) -> re.Pattern[str]:
    return PATTERNS.get(PurePosixPath(path).suffix.lower(), SLASH_CODE)


def _spell(text: str, pattern: re.Pattern[str], vocabulary: Vocabulary) -> NDArray[np.int64]:
    # The added line break starts the count of lines at 1, and lets the first line be an import.
    tokens = pattern.findall("\n" + (text.lower() if pattern is PROSE else text))
    return np.fromiter(map(vocabulary.__getitem__, tokens), np.int64, len(tokens))


def _kind(token: str) -> int:
    if not token or token[0].isspace() or token.startswith(COMMENT_OPENERS):
        return SKIPPED
    if token[0] in "\"'`0123456789":
        return LITERAL
    if token.isidentifier() and not KEYWORDS.fullmatch(token):
        return NAME
    return _checksum(token)


def _checksum(token: str) -> int:
    return zlib.crc32(token.encode(errors="replace"))
