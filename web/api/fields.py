"""The fields that the API's serializers share."""

from datetime import datetime
from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from standards.points import as_number
from standards.scoring import Range
from web.pages.judging.forms import LONGEST_TEXT

NUMBER = {"type": "number"}
ON_THE_CONTESTS_CLOCK = "A time without an offset is read in the contest's time zone."


@extend_schema_field({"type": "object", "properties": {"low": NUMBER, "high": NUMBER}})
class RangeField(serializers.Field[Range, None, dict[str, float], Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(read_only=True, allow_null=True, **options)

    def to_representation(self, value: Range) -> dict[str, float]:
        return {"low": as_number(value.low), "high": as_number(value.high)}


@extend_schema_field(float)
class PointsField(serializers.Field[Fraction, Any, float, Any]):
    def to_internal_value(self, data: Any) -> Fraction:
        return Fraction(serializers.DecimalField(max_digits=20, decimal_places=None).run_validation(data))

    def to_representation(self, value: Fraction) -> float:
        return as_number(value)


class WordsField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_TEXT, allow_blank=True, **options)


class TypedTimeField(serializers.DateTimeField):
    """Leaves a time without an offset as it was typed, for `in_zone` to place."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, help_text=ON_THE_CONTESTS_CLOCK, **options)

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class ContestId(serializers.Serializer[None]):
    contest = serializers.IntegerField()


class GivenReasonSerializer(serializers.Serializer[None]):
    reason = WordsField(default="")


class LinesSerializer(serializers.Serializer[object]):
    path = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
