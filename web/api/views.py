"""What every part of the API shares."""

from typing import Any, Generic, TypeVar, cast

from auditlog.context import auditlog_value  # type: ignore[import-untyped]
from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from accounts.models import User
from standards.points import as_number
from standards.scoring import Range

M = TypeVar("M", bound=Model)


class Resource(viewsets.GenericViewSet[M], Generic[M]):
    """Rows are reached only through `visible`, so anything else is a 404."""

    lookup_value_regex = r"\d{1,18}"
    filters: dict[str, str] = {}  # a query parameter that holds an id, and the field that it narrows

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def perform_authentication(self, request: Request) -> None:
        """The audit log's middleware ran before any token was read, and so knows of no actor."""
        auditlog_value.get({})["actor"] = request.user

    def visible(self) -> QuerySet[M]:
        raise NotImplementedError

    def get_queryset(self) -> QuerySet[M]:
        rows = self.visible()
        for parameter, field in self.filters.items():
            if wanted := self.request.query_params.get(parameter):
                try:
                    rows = rows.filter(**{field: serializers.IntegerField().run_validation(wanted)})
                except ValidationError as error:
                    raise ValidationError({parameter: error.detail}) from error
        return rows

    def valid(self, serializer_class: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def by_id(*names: str) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, int) for name in names]


NUMBER = {"type": "number"}


@extend_schema_field({"type": "object", "properties": {"low": NUMBER, "high": NUMBER}})
class RangeField(serializers.Field[Range, None, dict[str, float], Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(read_only=True, allow_null=True, **options)

    def to_representation(self, value: Range) -> dict[str, float]:
        return {"low": as_number(value.low), "high": as_number(value.high)}
