"""The schema that front matter and the library share."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from standards.marks import narrow
from standards.rubric import Proof
from values.frozen import Frozen
from values.text import fold


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_amount(value: Any) -> str:
    return narrow(str(value)).replace(" ", "")


def split_tags(tags: str) -> list[str]:
    return list(dict.fromkeys(fold(tag) for tag in re.split(r"[\s,，、;；]+", tags) if tag))


def _as_tags(value: Any) -> Any:
    return split_tags(value) if isinstance(value, str) else value


_NUMBER = r"[0-9]{1,6}(\.[0-9]{1,6})?"

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_as_list)]
Tag = Annotated[str, StringConstraints(max_length=100), AfterValidator(fold)]
Amount = Annotated[str, StringConstraints(pattern=f"^{_NUMBER}%?$"), BeforeValidator(_as_amount)]
Number = Annotated[str, StringConstraints(pattern=f"^{_NUMBER}$"), BeforeValidator(_as_amount)]


class Item(Frozen):
    category: Tag = ""
    line: int = Field(0, exclude=True)  # in the Standard that states it; 0 for the library's

    @property
    def identity(self) -> str:
        """Within a kind and a category, an item replaces another of the same identity."""
        raise NotImplementedError

    def fits(self, tag: str) -> bool:
        """`track1` fits `track1` and `track1-agent`, but not `track10`."""
        return not self.category or f"{tag}-".startswith(f"{self.category.rstrip('-*')}-")


class KeyedItem(Item):
    key: Name

    @property
    def identity(self) -> str:
        return self.key


class GuidelineItem(KeyedItem):
    text: Name


class FilterItem(KeyedItem):
    patterns: Names


class CriterionItem(Item):
    dimension: str = ""  # with none, any dimension
    key: str = ""  # with none, every criterion that no other item names
    proof: Proof | None = None
    terms: Names = ()
    facts: Names = ()

    @property
    def identity(self) -> str:
        return f"{self.dimension} / {self.key}"


class RuleItem(Item):
    id: Name
    dimension: Name
    criterion: str = ""
    when: Annotated[Names, Field(min_length=1)]
    at_most: Amount | None = None
    at_least: Amount | None = None
    why: str = ""
    remedy: str = ""

    @property
    def identity(self) -> str:
        return self.id


class FactItem(Item):
    name: Annotated[str, StringConstraints(pattern=r"^[\w.-]+$")]
    kind: Literal["exists", "count", "occurs"]
    files: Annotated[Names, Field(min_length=1)]
    pattern: str = ""

    @property
    def identity(self) -> str:
        return self.name


class Library(Frozen):
    guidelines: tuple[GuidelineItem, ...] = ()
    filters: tuple[FilterItem, ...] = ()
    criteria: tuple[CriterionItem, ...] = ()
    rules: tuple[RuleItem, ...] = ()


class FrontMatter(Library):
    title: str = ""
    tags: Annotated[tuple[Tag, ...], BeforeValidator(_as_tags)] = ()
    language: Literal["en", "zh-hans"] | None = None
    step: Number | None = None
    needs_base: bool | None = None
    weights: dict[str, Number] = {}
    facts: tuple[FactItem, ...] = ()
    journeys: Any = ()  # a list, or the name of a file; read leniently by `journey_import`
