"""What the organiser's serializers share."""

from datetime import datetime
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model
from rest_framework import serializers

M = TypeVar("M", bound=Model)

ON_THE_CONTESTS_CLOCK = "A time without an offset is read in the contest's time zone."


class TypedTimeField(serializers.DateTimeField):
    """Leaves a time without an offset as it was typed, for `in_zone` to place."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, help_text=ON_THE_CONTESTS_CLOCK, **options)

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


def with_changes(row: M, changes: dict[str, Any]) -> M:
    """The row as it would be saved, checked by the same rules as in the admin."""
    for name, value in changes.items():
        setattr(row, name, value)
    try:
        row.clean()
        row.validate_constraints()
    except ValidationError as error:
        raise serializers.ValidationError(serializers.as_serializer_error(error)) from error
    return row
