"""Journeys from front matter or e2e-cases.json, read leniently."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from pydantic import ValidationError

from standards.front_matter import explain
from standards.journeys import Category, Journey
from standards.problems import brief
from values.messages import Message, Refusal, say
from values.text import decode

_CATEGORIES = {category.lower(): category for category in get_args(Category)}
_QUOTAS = {"core": 2, "negative": 2, "boundary": 1, "crossFeature": 1, "persistence": 1, "uiJourney": 1}
_ORIGIN = re.compile(r"^(?:[a-z]+:)?[/\\]{2}[^/?#]*", re.I)


def import_journeys(data: bytes) -> list[Journey]:
    try:
        cases = json.loads(decode(data).lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise Refusal(say("The journeys are not valid JSON: %(reason)s.", reason=str(error))) from error
    if isinstance(cases, dict):
        cases = cases.get("cases", cases.get("journeys"))
    return read_journeys(cases)


def read_journeys(cases: Any) -> list[Journey]:
    if not isinstance(cases, list | tuple) or not all(isinstance(case, dict) for case in cases):
        raise Refusal(say("Journeys must be a list of cases, each with an id, steps and what to expect."))
    journeys = [_journey(case, number) for number, case in enumerate(cases, 1)]
    for name, count in Counter(journey.id for journey in journeys).items():
        if count > 1:
            raise Refusal(say("Two journeys have the id “%(id)s”.", id=brief(name)))
    return journeys


def _journey(case: dict[str, Any], number: int) -> Journey:
    fields = {name: value for name, value in case.items() if value not in (None, "")}
    fields["id"] = str(fields.get("id", f"journey-{number}"))
    category = re.sub(r"[\s_-]", "", str(fields.get("category", "core"))).lower()
    fields["category"] = _CATEGORIES.get(category, category)
    # A journey visits the entry, wherever its author ran it.
    fields["route"] = "/" + _ORIGIN.sub("", str(fields.get("route", "")).strip()).lstrip("/\\")
    for name in ("steps", "expect"):
        if isinstance(fields.get(name), str):
            fields[name] = [fields[name]]
    try:
        journey = Journey.model_validate(fields)
    except ValidationError as error:
        problem = explain(error.errors()[0])
        raise Refusal(say("Journey %(id)s: %(problem)s", id=brief(fields["id"]), problem=problem)) from error
    if not journey.expect:
        raise Refusal(say("Journey %(id)s expects nothing, so it could never fail.", id=brief(journey.id)))
    return journey


def quota_warnings(journeys: Sequence[Journey]) -> list[Message]:
    if not journeys:
        return []
    counts = Counter[str](journey.category for journey in journeys)
    short = [f"{name} ({counts[name]}/{quota})" for name, quota in _QUOTAS.items() if counts[name] < quota]
    blocking = {journey.category for journey in journeys if journey.blocking}
    unguarded = [name for name in ("core", "negative") if name not in blocking]
    warnings = []
    if short:
        warnings.append(say("There are fewer journeys than advised in: %(names)s.", names=", ".join(short)))
    if unguarded:
        warnings.append(say("No journey is blocking in: %(names)s.", names=", ".join(unguarded)))
    return warnings
