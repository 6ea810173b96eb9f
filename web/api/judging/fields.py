"""Fields that the judging API's serializers share."""

from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from standards.points import as_number
from web.pages.judging.forms import LONGEST_TEXT


@extend_schema_field(float)
class PointsField(serializers.Field[Fraction, Any, float, Any]):
    def to_internal_value(self, data: Any) -> Fraction:
        return Fraction(serializers.DecimalField(max_digits=20, decimal_places=None).run_validation(data))

    def to_representation(self, value: Fraction) -> float:
        return as_number(value)


class WordsField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_TEXT, allow_blank=True, **options)


class GivenReasonSerializer(serializers.Serializer[None]):
    reason = WordsField(default="")
