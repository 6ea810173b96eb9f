"""A quotation counts only where a program finds it in the commit, and only if it shows something."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from reviews.agents.answer import Quotation, Unsound
from reviews.agents.comments import code_between, is_markdown
from reviews.corpus import Corpus
from reviews.findings import Flag
from standards.facts import Citation
from standards.rubric import Proof
from values.messages import Message, say

NEAR_MISS_LINES = 5
LEAST_LETTERS = 4  # `lr = 3e-4` can be the deciding line
LONGEST_QUOTE = 2_000

CODE_ROLES = ("source", "test", "instructions", "config")
DOCUMENT_ROLES = ("document", "instructions")
IMPORT = re.compile(
    r"^[ \t]*(import\s.*|from\s+\S+\s+import\s.*|#\s*include\b.*|(using|use|package)\s+\S+[ \t]*"
    r"|(const|let|var)\s[^=\n]*=\s*require\([^()\n]*\);?)$",
    re.M,
)
ONE_WORD = re.compile(r"""[*`"'<]*[A-Za-z0-9_-]+[*`"'>:;,.]*""")
HEADING = re.compile(r"^ {0,3}#{1,6}\s.*", re.M)


class Found(NamedTuple):
    citation: Citation  # in the file's own words, at the true line
    start: int  # offsets into the file's text
    end: int


def find(quotation: Quotation, corpus: Corpus) -> Found:
    """Forgives white space and a near-miss line number, and nothing else."""
    path = quotation.path
    text = corpus.text(path)
    if text is None:
        raise Unsound(say("The commit has no readable file %(path)s.", path=path[:200]))
    line_starts = [0, *accumulate(len(line) + 1 for line in corpus.lines(path))]
    nearby = range(max(quotation.line - NEAR_MISS_LINES, 1), quotation.line + NEAR_MISS_LINES + 1)
    letters = "".join(quotation.quote.split())
    for line in sorted(nearby, key=lambda line: abs(line - quotation.line)):
        if (
            letters
            and line < len(line_starts)
            and (span := _span(letters, text, *line_starts[line - 1 : line + 1]))
        ):
            quote = text[span[0] : span[1]][:LONGEST_QUOTE]
            return Found(Citation(path=path, line=bisect_right(line_starts, span[0]), quote=quote), *span)
    raise Unsound(
        say(
            "These words are not at or near line %(line)s of %(path)s: “%(quote)s”",
            line=str(quotation.line)[:12],
            path=path,
            quote=quotation.quote[:120],
        )
    )


def is_flagged(citation: Citation, flags: Sequence[Flag]) -> bool:
    lines = range(citation.line, citation.line + citation.quote.count("\n") + 1)
    return any(flag.path == citation.path and flag.line in lines for flag in flags)


def weakness(found: Found, proof: Proof, corpus: Corpus, flags: Sequence[Flag]) -> Message | None:
    """Why a true quotation proves nothing, or None if it is proof of that kind."""
    path, words = found.citation.path, found.citation.quote
    where = f"{path}:{found.citation.line}"
    role, text = corpus.role(path), corpus.text(path) or ""
    needs_code = proof in ("code", "chain")
    if is_flagged(found.citation, flags):
        return say("%(place)s is text aimed at the review.", place=where)
    if proof == "document" and role not in DOCUMENT_ROLES:
        return say("%(place)s is not in a document.", place=where)
    if needs_code and role not in CODE_ROLES:
        return say("%(place)s is not in code.", place=where)
    if needs_code or is_markdown(path):
        words = code_between(path, text, found.start, found.end)
    if not words.strip():
        return say("%(place)s is only a comment or a docstring.", place=where)
    start_of_line = text[text.rfind("\n", 0, found.start) + 1 : found.start]
    if _is_trivial(words, start_of_line, HEADING if role in DOCUMENT_ROLES else IMPORT):
        return say("%(place)s is only a heading, an import or a word.", place=where)
    return None


def _is_trivial(words: str, start_of_line: str, empty_line: re.Pattern[str]) -> bool:
    # Part of a heading says no more than the whole.
    if empty_line.match(start_of_line + words):
        words = start_of_line + words
    words = empty_line.sub("", words).strip()
    return sum(map(str.isalnum, words)) < LEAST_LETTERS or bool(ONE_WORD.fullmatch(words))


def _span(letters: str, text: str, line_start: int, line_end: int) -> tuple[int, int] | None:
    """Where `letters` stand in the text, white space apart, if they begin on this line."""
    on_line = len("".join(text[line_start:line_end].split()))
    stretch = text[line_start : line_end + 20 * len(letters)]
    at = "".join(stretch.split()).find(letters)
    if not 0 <= at < on_line:
        return None
    offsets = [offset for offset, letter in enumerate(stretch, line_start) if not letter.isspace()]
    return offsets[at], offsets[at + len(letters) - 1] + 1
