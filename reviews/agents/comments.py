"""Telling code from what is only said about it."""

import re
from functools import lru_cache

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename

# For a language that Pygments does not know.
USUAL_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|(?:^|(?<=\s))(?://|#|--\s)[^\n]*", re.DOTALL)
HIDDEN_IN_MARKDOWN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".mdc"))


def code_between(path: str, text: str, start: int, end: int) -> str:
    """`text[start:end]` without its comments and docstrings."""
    kept = []
    for first, last in _comments(path, text, end):
        if last > start:
            kept.append(text[start:first])
            start = last
    return "".join([*kept, text[start:end]])


def _comments(path: str, text: str, until: int) -> list[tuple[int, int]]:
    if is_markdown(path):
        return [found.span() for found in HIDDEN_IN_MARKDOWN.finditer(text) if found.start() < until]
    lexer = _lexer(path.rpartition("/")[2].rpartition(".")[2])
    if lexer is None:
        return [found.span() for found in USUAL_COMMENT.finditer(text) if found.start() < until]
    spans = []
    position = 0
    # Some lexers end a comment only at a line break, and those that nest others give offsets of their own.
    for _, kind, value in lexer.get_tokens_unprocessed(text + "\n"):
        if position >= until:
            break
        if _is_comment(str(kind)):
            spans.append((position, position + len(value)))
        position += len(value)
    return spans


def _is_comment(kind: str) -> bool:
    """Pygments counts a preprocessor's lines as comments, though they do run."""
    return kind.startswith(("Token.Comment", "Token.Literal.String.Doc")) and ".Preproc" not in kind


@lru_cache(maxsize=256)
def _lexer(suffix: str) -> Lexer | None:
    lexer = find_lexer_class_for_filename(f"a.{suffix.lower()}") or find_lexer_class_for_filename(suffix)
    return lexer() if lexer else None
