"""The values that judging stores beside each review, so that no list ever parses a report."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator

from standards.facts import Fact
from standards.scoring import Range
from values.frozen import Frozen


@lru_cache(maxsize=65_536)
def _parse(stored: str) -> Range:
    low, high = stored.split()
    return Range(low=Fraction(low), high=Fraction(high))


def _read(value: Range | str) -> Range:
    return _parse(value) if isinstance(value, str) else value


# A `Range` that is stored as "211/3 71": a mean stays exact, and the many equal scores are parsed once.
Score = Annotated[Range, PlainValidator(_read), PlainSerializer(lambda score: f"{score.low} {score.high}")]


class Figures(Frozen):
    """One opinion of an entry, in the order of its Standard. Dimensions are capped, and not yet weighted."""

    total: Score
    dimensions: tuple[Score, ...]
    criteria: tuple[tuple[Score, ...], ...]  # by dimension


class Detail(Frozen):
    final: Figures
    machine: Figures  # its awards, under today's facts and waivers
    judges: dict[int, Figures]  # by the judge's id: the finished sheets that count


class Summary(Frozen):
    """The part of a `Detail` that a ranking needs."""

    total: Score
    dimensions: tuple[Score, ...]
    machine: Score
    judges: dict[int, Score]
    assigned: int  # judges on the entry in its round, finished or not
    needs_look: bool  # a finished sheet no longer fits the Standard

    @classmethod
    def of(cls, detail: Detail, assigned: int, needs_look: bool) -> Self:
        return cls(
            total=detail.final.total,
            dimensions=detail.final.dimensions,
            machine=detail.machine.total,
            judges={judge: figures.total for judge, figures in detail.judges.items()},
            assigned=assigned,
            needs_look=needs_look,
        )


class Basis(Frozen):
    """All that the arithmetic needs of a report."""

    awards: dict[str, Score]  # the model's own, by the criterion's key
    facts: dict[str, Fact]  # those that rules name
