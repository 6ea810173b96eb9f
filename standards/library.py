"""The built-in library, and how names find its items."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import yaml

from standards.items import CriterionItem, KeyedItem, Library
from standards.problems import brief, nearest
from standards.rubric import Match
from values.messages import Refusal, say
from values.text import fold

FOLDER = Path(__file__).parent / "data" / "library"

Keyed = TypeVar("Keyed", bound=KeyedItem | CriterionItem)


@cache
def built_in_library() -> Library:
    merged: dict[str, list[Any]] = {}
    for path in sorted(FOLDER.glob("*.yaml")):
        data = yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)  # our own files, so nothing to guard
        category = data.pop("category", "")
        for kind, items in data.items():
            merged.setdefault(kind, []).extend({"category": category, **item} for item in items)
    return Library.model_validate(merged)


class Lookup(Generic[Keyed]):
    """Finds a name's one item: the equal key, else the longest that it contains; then the longest prefix."""

    def __init__(self, items: Iterable[Keyed]) -> None:
        self._by_key: dict[str, list[Keyed]] = {}
        for item in items:
            self._by_key.setdefault(fold(item.key), []).append(item)

    def find(self, name: str) -> tuple[Keyed, Match] | None:
        folded = fold(name)
        keys = [folded] if folded in self._by_key else [key for key in self._by_key if key in folded]
        if not keys:
            return None
        longest = max(map(len, keys))
        items = [item for key in keys if len(key) == longest for item in self._by_key[key]]
        best, *others = sorted(items, key=_specificity, reverse=True)
        if others and (
            fold(others[0].key) != fold(best.key) or _specificity(others[0]) == _specificity(best)
        ):
            raise Refusal(
                say(
                    "“%(name)s” fits both “%(first)s” and “%(second)s” equally well. Rename one of them.",
                    name=brief(name),
                    first=brief(best.key),
                    second=brief(others[0].key),
                )
            )
        return best, "exact" if keys == [folded] else "contains"


def _specificity(item: KeyedItem | CriterionItem) -> tuple[int, int]:
    return len(item.dimension) if isinstance(item, CriterionItem) else 0, len(item.category)


class Names:
    """The other direction: finds the one dimension or criterion that a key names."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._places = {fold(name): place for place, name in enumerate(names)}

    def matching(self, key: str) -> list[int]:
        folded = fold(key)
        if folded in self._places:
            return [self._places[folded]]
        return [place for name, place in self._places.items() if folded in name]

    def require(self, key: str) -> list[int]:
        if places := self.matching(key):
            return places
        near = brief(nearest(key, self.names))
        raise Refusal(
            say("Nothing is named “%(key)s”. The nearest is “%(near)s”.", key=brief(key), near=near)
        )

    def find(self, key: str) -> int | None:
        places = self.matching(key)
        if len(places) > 1:
            raise Refusal(
                say(
                    "“%(key)s” could mean “%(first)s” or “%(second)s”. Use the whole name.",
                    key=brief(key),
                    first=brief(self.names[places[0]]),
                    second=brief(self.names[places[1]]),
                )
            )
        return places[0] if places else None
