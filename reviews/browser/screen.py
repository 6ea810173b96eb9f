"""A page as text: all that the model is shown of it."""

from values.frozen import Frozen
from values.text import fold

MOST_ELEMENTS = 255
MOST_TEXT = 100_000
SHOWN_TEXT = 8000


class Element(Frozen):
    role: str
    label: str
    value: str
    near: str  # the text of its row, which tells one "Delete" from another
    problem: str  # the browser's own complaint about its value
    choices: tuple[str, ...]
    operations: tuple[str, ...]  # none while it is disabled
    personal: bool
    in_view: bool
    leads_within: bool  # a link to another page of the entry

    def __str__(self) -> str:
        return f'{self.role} "{self.label}"' if self.label else self.role


class Screen(Frozen):
    path: str
    title: str
    above: str  # the text that has been scrolled past
    below: str
    elements: tuple[Element, ...]
    omitted: int
    unreadable: int  # canvases, frames and videos
    dialogs: tuple[str, ...] = ()
    loading: bool = False

    @property
    def text(self) -> str:
        return self.above + self.below

    @property
    def is_cut(self) -> bool:
        return len(self.text) > SHOWN_TEXT

    @property
    def shown_text(self) -> str:
        """From the top of the view onwards, and what fits of the text before it."""
        start = max(0, min(len(self.above), len(self.text) - SHOWN_TEXT))
        return self.text[start : start + SHOWN_TEXT]

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.elements or self.unreadable or self.dialogs)

    def says(self, words: str) -> bool:
        """In its own text. What was typed into a field, and is still there, is not the page's doing."""
        return fold(words) in fold(self.text)

    def shows(self, words: str) -> bool:
        parts = [self.text, self.title, self.path, *self.dialogs]
        parts += [f"{element} {element.value} {element.problem}" for element in self.elements]
        return any(fold(words) in fold(part) for part in parts)


class Measure(Frozen):
    count: int
    elements: tuple[str, ...]
