"""The small values that stages hand to each other and to the report."""

from typing import Literal

from standards.facts import Citation
from standards.scoring import Range
from values.frozen import Frozen
from values.messages import Text


class Excerpt(Frozen):
    """Lines `start` to `end` of a file, both included, counted from 1."""

    path: str
    start: int
    end: int


class Flag(Frozen):
    """Something for a person to weigh. A flag never moves a score."""

    kind: str
    message: Text
    path: str | None = None
    line: int | None = None


class Unread(Frozen):
    path: str
    reason: Text


class Leads(Frozen):
    """Where the review of one dimension starts."""

    files: tuple[str, ...]  # what its filter chose
    evidence: tuple[tuple[Excerpt, ...], ...]  # for each criterion, best first


class Link(Frozen):
    """One link of a chain proof."""

    feature: str
    link: Literal["entry", "transport", "consumer", "result", "display"]
    state: Literal["cited", "missing", "outside"]
    citation: Citation | None = None


class Verdict(Frozen):
    """The model's checked answer on one criterion. With no award, the reason says why it stays open."""

    award: Range | None = None  # a range where votes split or a link lies outside the repository
    reason: Text
    citations: tuple[Citation, ...] = ()
    searched: tuple[str, ...] = ()  # the searches that programs ran for it
    chain: tuple[Link, ...] = ()
    votes: tuple[float | None, ...] = ()


class Exchange(Frozen):
    """One turn of the sub-agent's transcript. Turns that calls share are kept once."""

    criterion: str | None = None  # None while gathering
    vote: int = 0
    role: Literal["system", "user", "assistant"]
    content: str


class Judgement(Frozen):
    """What the sub-agent made of one dimension."""

    verdicts: tuple[Verdict | None, ...]  # for each criterion; None where the model was not asked
    files_read: tuple[str, ...] = ()
    transcript: tuple[Exchange, ...] = ()
