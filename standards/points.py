"""Points are exact fractions: rounded only for display, and written to JSON as numbers."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema


def exact(number: Any) -> Fraction:
    """The number as it was written: 0.33 is 33/100, not the float nearest to it."""
    try:
        return Fraction(str(number))
    except ZeroDivisionError as error:
        raise ValueError(f"{number} is not a number") from error


def as_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def show(points: Fraction) -> str:
    return f"{float(points):.2f}".rstrip("0").rstrip(".")


Points = Annotated[
    Fraction, PlainValidator(exact), PlainSerializer(as_number), WithJsonSchema({"type": "number"})
]
