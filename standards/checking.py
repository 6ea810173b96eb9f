"""Checks on what an organiser writes beside the prose: conditions, patterns and variables."""

import re
from collections.abc import Iterable, Mapping, Sequence

from standards.catalogue import CATALOGUE, FactKind, journey_fact
from standards.facts import Condition, DeclaredFact, Scalar
from standards.items import FactItem
from standards.journeys import Journey
from standards.marks import narrow
from standards.problems import brief, nearest
from values.messages import Refusal, say

KnownFacts = Mapping[str, FactKind]

_COMPARISON = re.compile(r"([^=!<>]+)(==|!=|<=|>=|<|>|=)([^=<>].*)", re.S)
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?%?")
_VARIABLE = re.compile(r"\$\{([^{}]{0,80})\}?")


def known_facts(declared: Iterable[FactItem], journeys: Iterable[Journey]) -> KnownFacts:
    known = dict(CATALOGUE)
    for fact in declared:
        label = say("Declared in this Standard: %(files)s", files=", ".join(fact.files))
        known[fact.name] = FactKind("number" if fact.kind == "count" else "boolean", label)
    for journey in journeys:
        known[journey_fact(journey.id)] = FactKind("boolean", say("Journey %(id)s passed", id=journey.id))
    return known


def check_fact(name: str, known: KnownFacts) -> FactKind:
    if name not in known:
        near = nearest(name, known)
        raise Refusal(
            say("There is no fact “%(name)s”. The nearest is “%(near)s”.", name=brief(name), near=near)
        )
    return known[name]


def read_condition(text: str, known: KnownFacts) -> Condition:
    """`ai_log.records < 3`; a yes-or-no fact may also stand alone, or after `not`."""
    plain = narrow(text).replace("≤", "<=").replace("≥", ">=").replace("≠", "!=").strip()
    if found := _COMPARISON.fullmatch(plain):
        fact, operator, written = (part.strip() for part in found.groups())
    else:
        fact, operator, written = plain.removeprefix("not "), "==", str(not plain.startswith("not "))
    operator = "==" if operator == "=" else operator
    value = _comparable(fact, check_fact(fact, known), operator, written)
    return Condition.model_validate({"fact": fact, "operator": operator, "value": value})


def _comparable(fact: str, kind: FactKind, operator: str, written: str) -> Scalar:
    is_equality = operator in ("==", "!=")
    if kind.type == "boolean":
        if is_equality and written.lower() in _TRUTHS:
            return _TRUTHS[written.lower()]
        raise Refusal(say("“%(fact)s” is true or false. Compare it like “%(fact)s == false”.", fact=fact))
    if kind.type == "text":
        if is_equality:
            return written.strip("\"'“”")
        raise Refusal(say("“%(fact)s” is text. Compare it with == or !=.", fact=fact))
    if not _NUMBER.fullmatch(written):
        raise Refusal(say("“%(fact)s” is counted. Compare it with a number, like “%(fact)s < 3”.", fact=fact))
    if written.endswith("%"):
        return float(f"{written[:-1]}e-2")
    return float(written) if "." in written else int(written)


def check_patterns(patterns: Sequence[str]) -> None:
    from pathspec import GitIgnoreSpec

    for pattern in patterns:
        try:
            GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error) as error:
            raise Refusal(say("“%(pattern)s” is not a file pattern.", pattern=brief(pattern))) from error


def declare_fact(item: FactItem) -> DeclaredFact:
    import regex

    if item.name in CATALOGUE or item.name.startswith(journey_fact("")):
        raise Refusal(say("“%(name)s” is a built-in fact. Choose another name.", name=item.name))
    if (item.kind == "occurs") != bool(item.pattern):
        raise Refusal(say("A fact of the kind “occurs” needs a pattern, and the other kinds take none."))
    check_patterns(item.files)
    try:
        regex.compile(item.pattern)
    except (regex.error, RecursionError) as error:
        message = say("The pattern is not a regular expression: %(reason)s.", reason=str(error))
        raise Refusal(message) from error
    return DeclaredFact(name=item.name, kind=item.kind, files=item.files, pattern=item.pattern)


def fill_variables(text: str, name: str, points: str) -> str:
    values = {"dim.maxScore": points, "dim.name": name.replace("${", "$ {")}

    def fill(found: re.Match[str]) -> str:
        if found[1].strip() not in values or not found[0].endswith("}"):
            raise Refusal(
                say(
                    "There is no variable “%(name)s”. A guideline may use ${dim.maxScore} and ${dim.name}.",
                    name=found[0],
                )
            )
        return values[found[1].strip()]

    return _VARIABLE.sub(fill, text)
