"""Prompts are templates. Whatever comes from the entry goes into them through `fence`."""

import hashlib
import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from standards.points import show
from values.messages import Message, Text

# Such as <|im_start|>, which a local server would read as the start of a new turn.
CONTROL_TOKEN = re.compile(r"<(?=[|｜]|/?(?:start_of_turn|end_of_turn|think|s)>)|\[(?=/?INST\])")
LINE_BREAK = re.compile("[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def fence(text: str) -> str:
    """The mark is a digest of the text, so the text cannot hold it, and equal prompts stay equal."""
    text = CONTROL_TOKEN.sub(r"\g<0> ", text.strip("\n").encode(errors="replace").decode())
    mark = hashlib.sha256(text.encode()).hexdigest()[:16]
    return f"<<<DATA {mark}\n{text}\nDATA {mark}>>>"


def one_line(text: str) -> str:
    """So that a path or a line of the entry cannot pass for a header or another line."""
    return LINE_BREAK.sub(" ", text)


def untranslated(text: Text | float) -> str:
    """A prompt must not change with the language of whoever began the review."""
    if not isinstance(text, Message):
        return str(text)
    values = {name: untranslated(value) for name, value in text.values.items()}
    return text.template % values if values else text.template


def render(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.jinja").render(values).strip()


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "prompts"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"fence": fence, "one_line": one_line, "points": show, "untranslated": untranslated}
