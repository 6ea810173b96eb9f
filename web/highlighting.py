"""An entry's source and diff, as numbered lines of HTML."""

import re
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import find_lexer_class_for_filename

LONGEST_HIGHLIGHTED = 150_000  # characters; past this, colours cost a reader seconds
HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+(\d+)")


class Line(NamedTuple):
    number: int | None
    html: SafeString
    kind: str = ""


def source_lines(path: str, lines: list[str], marked: range) -> list[Line]:
    # Pygments takes a lone carriage return for a line's end, and our line numbers do not.
    text = "\n".join(lines).replace("\r", " ") + "\n"
    lexer = find_lexer_class_for_filename(path)
    if lexer and len(text) <= LONGEST_HIGHLIGHTED:
        html = highlight(text, lexer(stripnl=False), HtmlFormatter(nowrap=True))
    else:
        html = escape(text)
    return [
        Line(number, mark_safe(line), "marked" if number in marked else "")
        for number, line in enumerate(html.split("\n")[: len(lines)], 1)
    ]


def patch_lines(patch: str) -> list[Line]:
    """Numbered as in the submitted file."""
    lines, number = [], 0
    for text in patch.removesuffix("\n").split("\n"):
        if hunk := HUNK.match(text):
            number = int(hunk[1])
            lines.append(Line(None, escape(text), "hunk"))
        elif text.startswith(("+", " ")) and lines:
            lines.append(Line(number, escape(text), "added" if text[0] == "+" else ""))
            number += 1
        elif text.startswith("-") and lines:
            lines.append(Line(None, escape(text), "removed"))
    return lines
