"""Facts: what programs establish about an entry, and the conditions that rules put on them."""

import operator
from collections.abc import Mapping
from typing import Literal, Self

from values.frozen import Frozen
from values.messages import Text, say

Scalar = bool | int | float | str


class Citation(Frozen):
    """Words that a program found at this line (counted from 1) of the submitted commit."""

    path: str
    line: int
    quote: str


class Fact(Frozen):
    """A value; or unknown, with the reason; or not applicable, with the reason."""

    value: Scalar | tuple[str, ...] | None = None
    applicable: bool = True
    reason: Text = ""
    sources: tuple[Citation, ...] = ()

    @classmethod
    def unknown(cls, reason: Text, sources: tuple[Citation, ...] = ()) -> Self:
        return cls(reason=reason, sources=sources)

    @classmethod
    def not_applicable(cls, reason: Text) -> Self:
        return cls(applicable=False, reason=reason)


Facts = Mapping[str, Fact]

NOT_ESTABLISHED = Fact.unknown(say("No program established this fact."))

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Condition(Frozen):
    """Written by organisers as `ai_log.records < 3`. A list is compared by its length."""

    fact: str
    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    value: Scalar

    def holds(self, facts: Facts) -> bool | None:
        """None while the fact is unknown. Nothing holds of a fact that is not applicable."""
        fact = facts.get(self.fact, NOT_ESTABLISHED)
        if not fact.applicable:
            return False
        if fact.value is None:
            return None
        value = len(fact.value) if isinstance(fact.value, tuple) else fact.value
        return bool(COMPARISONS[self.operator](value, self.value))

    def __str__(self) -> str:
        value = str(self.value).lower() if isinstance(self.value, bool) else self.value
        return f"{self.fact} {self.operator} {value}"


class DeclaredFact(Frozen):
    """A fact that a Standard defines as data. `files` holds gitignore-style patterns, in any case.

    exists: whether a non-empty file matches. count: how many do. occurs: whether `pattern`, a regular
    expression, is found in one of them.
    """

    name: str
    kind: Literal["exists", "count", "occurs"]
    files: tuple[str, ...]
    pattern: str = ""
