"""Keys that name a criterion in every version of a Standard that has it."""

import hashlib
from collections import Counter
from typing import NamedTuple

from standards.rubric import Criterion, Dimension, Rubric, Rule
from values.messages import Refusal, say
from values.text import fold


class Place(NamedTuple):
    key: str
    dimension: Dimension
    criterion: Criterion
    position: tuple[int, int]  # of the dimension, and of the criterion in it


def places_of(rubric: Rubric) -> list[Place]:
    """Keys come from names, so reordering a Standard or changing its weights changes none."""
    places, seen = [], Counter[str]()
    for outer, dimension in enumerate(rubric.dimensions):
        for inner, criterion in enumerate(dimension.criteria):
            names = f"{fold(dimension.name)} {fold(criterion.name)}"
            seen[names] += 1
            key = hashlib.sha256(f"{names} {seen[names]}".encode()).hexdigest()[:12]
            places.append(Place(key, dimension, criterion, (outer, inner)))
    return places


def place_of(rubric: Rubric, key: str) -> Place:
    for place in places_of(rubric):
        if place.key == key:
            return place
    raise Refusal(say("The track's Standard has no such criterion."))


def rules_of(rubric: Rubric) -> list[Rule]:
    rules: list[Rule] = []
    for dimension in rubric.dimensions:
        rules += dimension.rules
        rules += (rule for criterion in dimension.criteria for rule in criterion.rules)
    return rules
