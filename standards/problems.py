"""What is wrong with a Standard, by line."""

import difflib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from values.messages import Message, Refusal, say

MAX_PROBLEMS = 50  # more than anyone mends in one go


class Problem(NamedTuple):
    line: int  # 0 where no one line is to blame
    message: Message


class Faulty(Refusal):
    """Every problem that one reading found. As a refusal it names the first."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line)[:MAX_PROBLEMS]
        super().__init__(self.problems[0].message)

    def in_file(self, file: str) -> Refusal:
        line, message = self.problems[0]
        if line:
            return Refusal(say("%(file)s, line %(line)s: %(problem)s", file=file, line=line, problem=message))
        return Refusal(say("%(file)s: %(problem)s", file=file, problem=message))


def fault(line: int, message: Message) -> Faulty:
    return Faulty([Problem(line, message)])


def nearest(name: str, known: Iterable[str]) -> str:
    candidates = [candidate[:60] for candidate in islice(known, 300)]  # comparing is slow, and this is a hint
    return "".join(difflib.get_close_matches(name[:60], candidates, n=1, cutoff=0))


def brief(name: str) -> str:
    """A criterion may be a paragraph; a message needs only enough to recognise it."""
    return name if len(name) <= 60 else f"{name[:59]}…"
