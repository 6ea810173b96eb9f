"""Cuts a file into passages: whole definitions of code, and whole sections of a document.

Code is cut by its indentation, so that a language needs no grammar here.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

MAX_CHARS = 3200
_SMALL_CHARS = 400  # a shorter passage says too little alone, and joins its neighbour

_IMPORT = re.compile(
    r"\s*(import\b(?!\s*[=.])|from\s+\S+\s+import\b|#include\b|(pub )?use\s+[\w:\\]+.*[;{]"
    r"""|package\s+[\w.]+;?\s*$|require(_relative)?[\s(]+['"]|(const|let|var)\s[^=]*=\s*require\("""
    r"""|using\s+[\w. ]+;|['"]use \w+['"])"""
)
_LICENCE = re.compile(r"copyright|SPDX-|licensed under", re.IGNORECASE)
_CONTINUATION = re.compile(
    r"[)\]}]|\{\s*$|</|(end|else|elif|elsif|except|catch|finally|rescue|fi|done|esac)\b"
)
_PREAMBLE = re.compile(r"\s*([@*;]|#(?!include)|/[/*]|--|template\b)")
_NO_STATEMENT = re.compile(f"{_CONTINUATION.pattern}|{_PREAMBLE.pattern}")
_MARKDOWN_HEADING = re.compile(r"(#{1,6})\s|[一二三四五六七八九十]+、")
_UNDERLINE = re.compile(r"([=~^-])\1{2,}\s*$")


class Passage(NamedTuple):
    start: int  # as a slice of the file's lines
    stop: int
    titles: tuple[int, ...] = ()  # the lines that name it: its headings, or its own and enclosing definitions


def cut_code(lines: list[str]) -> list[Passage]:
    cutter = _Cutter(lines)
    indents = _statement_indents(lines)
    blocks = cutter.statements(Passage(0, len(lines)), indents, skip=0)
    own = [block for block in blocks if not _IMPORT.match(lines[block.titles[-1]])]
    return cutter.pack([part for block in own for part in cutter.fit_code(block, indents)])


def cut_document(lines: list[str]) -> list[Passage]:
    cutter = _Cutter(lines)
    headings = dict(_find_headings(lines))
    sections = []
    trail: list[int] = []
    for start, stop in pairwise(sorted({0, *headings, len(lines)})):
        if start in headings:
            trail = [*(line for line in trail if headings[line] < headings[start]), start]
        sections += cutter.fit_prose(Passage(start, stop, tuple(trail)))
    return cutter.pack(sections)


def cut_notebook(lines: list[str]) -> list[Passage]:
    """Each cell's source, without its outputs. The lines stay those of the committed JSON."""
    cutter = _Cutter(lines)
    cells = []
    start = None
    for number, line in enumerate(lines):
        if line.strip() == '"source": [':
            start = number + 1
        elif start is not None and line.strip() in ("]", "],"):
            cells += cutter.fit_prose(Passage(start, number))
            start = None
    return cutter.pack(cells) or cut_code(lines)


class _Cutter:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self._offsets = list(accumulate(map(len, lines), initial=0))

    def size(self, start: int, stop: int) -> int:
        return self._offsets[stop] - self._offsets[start] + stop - start

    def statements(self, block: Passage, indents: list[int | None], skip: int) -> list[Passage]:
        """The outermost statements from line `skip` on, each with the comments and decorators above it."""
        depths = {line: depth for line in range(skip, block.stop) if (depth := indents[line]) is not None}
        outermost = min(depths.values(), default=0)
        heads = [line for line, depth in depths.items() if depth == outermost]
        if not heads:
            return []
        starts = [self._with_preamble(head, above) for above, head in pairwise([skip - 1, *heads])]
        if skip or not _LICENCE.search("".join(self.lines[: starts[0]])):
            starts[0] = block.start
        stops = [*starts[1:], block.stop]
        parts = zip(starts, stops, heads, strict=True)
        return [Passage(start, stop, (*block.titles, head)) for start, stop, head in parts]

    def _with_preamble(self, line: int, above: int) -> int:
        while line - 1 > above and _PREAMBLE.match(self.lines[line - 1]):
            line -= 1
        return line

    def fit_code(self, block: Passage, indents: list[int | None]) -> list[Passage]:
        """A definition that is too long gives way to those inside it."""
        if self.size(block.start, block.stop) <= MAX_CHARS:
            return [block]
        inner = self.statements(block, indents, skip=block.titles[-1] + 1) if len(block.titles) < 8 else []
        if not inner:
            return self.fit_prose(block)
        parts = [part for statement in inner for part in self.fit_code(statement, indents)]
        return self.pack(parts, small=MAX_CHARS // 3)

    def fit_prose(self, block: Passage) -> list[Passage]:
        """Cuts what is too long between paragraphs or, failing that, between lines."""
        parts = []
        start = gap = block.start
        for line in range(block.start, block.stop):
            if line > start and self.size(start, line + 1) > MAX_CHARS:
                stop = gap if self.size(start, gap) > _SMALL_CHARS else line
                parts.append(Passage(start, stop, block.titles))
                start = gap = stop
            if not self.lines[line].strip():
                gap = line + 1
        return [*parts, Passage(start, block.stop, block.titles)]

    def pack(self, passages: list[Passage], small: int = _SMALL_CHARS) -> list[Passage]:
        packed: list[Passage] = []
        for passage in filter(None, map(self._trim, passages)):
            if packed and self._belong_together(packed[-1], passage, small):
                last = packed.pop()
                passage = Passage(last.start, passage.stop, tuple({*last.titles, *passage.titles}))
            packed.append(passage)
        return packed

    def _belong_together(self, first: Passage, second: Passage, small: int) -> bool:
        adjoining = not any(line.strip() for line in self.lines[first.stop : second.start])
        is_small = self.size(first.start, first.stop) < small or second.stop - second.start == 1
        return is_small and adjoining and self.size(first.start, second.stop) <= MAX_CHARS

    def _trim(self, passage: Passage) -> Passage | None:
        start, stop, titles = passage
        while start < stop and not self.lines[start].strip():
            start += 1
        while start < stop and not self.lines[stop - 1].strip():
            stop -= 1
        return Passage(start, stop, titles) if start < stop else None


def _statement_indents(lines: list[str]) -> list[int | None]:
    """The indent of each line that may begin a statement."""
    indents: list[int | None] = []
    in_string = False
    for line in lines:
        code = line.lstrip()
        begins = code and not (in_string or _NO_STATEMENT.match(code))
        indents.append(len(line) - len(code) if begins else None)
        if '"""' in code and code.count('"""') % 2:
            in_string = not in_string
    return indents


def _find_headings(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Each heading's line and level."""
    in_fence = False
    for number, line in enumerate(lines):
        if line.startswith("```"):
            in_fence = not in_fence
        elif in_fence or not line:
            continue
        elif heading := _MARKDOWN_HEADING.match(line):
            yield number, len(heading[1] or "##")
        elif number and _UNDERLINE.match(line) and 0 < len(lines[number - 1].strip()) <= len(line):
            yield number - 1, "=-~^".index(line[0]) + 1
