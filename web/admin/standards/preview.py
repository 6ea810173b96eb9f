"""What the editor and a version's page show of a rubric, and of its difference from another."""

import difflib
from collections.abc import Iterator
from typing import Any, NamedTuple

from standards.describing import as_lines, describe_level, describe_match, describe_rule
from standards.items import Item
from standards.loading import presets
from standards.models import Standard
from standards.problems import Faulty, Problem
from standards.publishing import resolve_standard
from standards.resolving import UNTAGGED, NeedsCategory
from standards.rubric import Rubric, Rule

_TONES = {"+": "added", "-": "removed", " ": "same"}


class Change(NamedTuple):
    tone: str
    sign: str
    text: str


def problems_of(standard: Standard) -> list[Problem]:
    try:
        resolve_standard(standard)
    except Faulty as faulty:
        return faulty.problems
    return []


def preview_of(standard: Standard, showing: str = "") -> dict[str, Any]:
    if not standard.source.strip():
        return {"is_empty": True, "presets": Standard.objects.filter(owner=None)}
    try:
        resolutions = {each.rubric.tag: each for each in resolve_standard(standard)}
    except NeedsCategory as faulty:
        fitting = [tag for tag in presets() if any(Item(category=each).fits(tag) for each in faulty.prefixes)]
        return {"suggested_tags": [*fitting, UNTAGGED]}
    except Faulty as faulty:
        return {"problems": faulty.problems}
    rubric, warnings = resolutions.get(showing) or next(iter(resolutions.values()))
    published = standard.versions.filter(tag=rubric.tag).first() if standard.pk else None
    return outline_of(rubric) | {
        "tags": list(resolutions),
        "warnings": warnings,
        "published": published,
        "changes": list(changes_between(published.rubric, rubric)) if published else [],
    }


def outline_of(rubric: Rubric) -> dict[str, Any]:
    dimensions = [
        {
            "item": dimension,
            "guideline": describe_match(dimension.guideline),
            "filter": describe_match(dimension.filter),
            "rules": _described(dimension.rules),
            "criteria": [
                {
                    "item": criterion,
                    "levels": [(level.label, describe_level(level)) for level in criterion.levels],
                    "rules": _described(criterion.rules),
                }
                for criterion in dimension.criteria
            ],
        }
        for dimension in rubric.dimensions
    ]
    criteria_count = sum(len(dimension.criteria) for dimension in rubric.dimensions)
    return {"rubric": rubric, "dimensions": dimensions, "criteria_count": criteria_count}


def _described(rules: tuple[Rule, ...]) -> list[tuple[Rule, str]]:
    return [(rule, str(describe_rule(rule))) for rule in rules]


def changes_between(old: Rubric, new: Rubric) -> Iterator[Change]:
    """Compares what was resolved, not what was typed, so that a change in the library shows too."""
    lines = list(difflib.unified_diff(as_lines(old), as_lines(new), n=2, lineterm=""))
    for line in lines[3:]:
        yield Change("gap", "", "⋯") if line[0] == "@" else Change(_TONES[line[0]], line[0], line[1:])
