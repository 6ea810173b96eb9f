"""The base of every resource: which rows are reached, how lists are narrowed, and how input is checked."""

from typing import Any, Generic, TypeVar, cast

from auditlog.context import auditlog_value
from django.core.exceptions import ValidationError as ModelError
from django.db.models import BigIntegerField, Model, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.filters import BaseFilterBackend
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from contests.models import Contest
from web.api.fields import ContestId

M = TypeVar("M", bound=Model)


class IdFilter(BaseFilterBackend):
    """Narrows a list by its resource's `filters`, and names them in the schema."""

    def filter_queryset(self, request: Request, queryset: Any, view: Any) -> Any:
        an_id = serializers.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT)
        for parameter, field in view.filters.items():
            if wanted := request.query_params.get(parameter):
                try:
                    queryset = queryset.filter(**{field: an_id.run_validation(wanted)})
                except ValidationError as error:
                    raise ValidationError({parameter: error.detail}) from error
        return queryset

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        names = view.filters if view.action == "list" else ()
        return [{"name": name, "in": "query", "schema": {"type": "integer"}} for name in names]


class Resource(viewsets.GenericViewSet[M], Generic[M]):
    """Rows are reached only through `visible`, so anything else is a 404."""

    lookup_value_regex = r"\d{1,18}"
    filter_backends = [IdFilter]
    filters: dict[str, str] = {}  # a query parameter that holds an id, and the field that it narrows

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def organised(self) -> QuerySet[Contest]:
        return Contest.objects.organised_by(self.user)

    def perform_authentication(self, request: Request) -> None:
        """The audit log's middleware ran before any token was read, and so knows of no actor."""
        auditlog_value.get({})["actor"] = request.user

    def visible(self) -> QuerySet[M]:
        raise NotImplementedError

    def get_queryset(self) -> QuerySet[M]:
        return self.visible()

    def named_contest(self) -> Contest:
        """Found before the other fields are checked, so that their errors tell an outsider nothing."""
        return get_object_or_404(self.organised, pk=self.valid(ContestId)["contest"])

    def valid(
        self, serializer_class: type[serializers.Serializer[Any]], partial: bool = False
    ) -> dict[str, Any]:
        serializer = serializer_class(
            data=self.request.data, partial=partial, context=self.get_serializer_context()
        )
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def paged(self, rows: Any, serializer_class: type[serializers.Serializer[Any]]) -> Response:
        """`rows` is a query or a list."""
        return self.get_paginated_response(serializer_class(self.paginate_queryset(rows), many=True).data)


def with_changes(row: M, changes: dict[str, Any]) -> M:
    """The row as it would be saved, checked by the same rules as in the admin."""
    for name, value in changes.items():
        setattr(row, name, value)
    try:
        row.clean()
        row.validate_constraints()
    except ModelError as error:
        raise ValidationError(serializers.as_serializer_error(error)) from error
    return row
