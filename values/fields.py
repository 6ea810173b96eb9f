"""A model field that holds a typed value, so that no bare dict gets past the database."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db import models
from pydantic import TypeAdapter

T = TypeVar("T")


class ValueField(Generic[T], models.Field):  # type: ignore[type-arg]
    """Stored as JSON text: PostgreSQL's jsonb would reorder keys and refuse NUL characters."""

    def __init__(self, shape: Any, **options: Any) -> None:
        self.shape = shape
        super().__init__(editable=False, **options)

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.shape)

    def get_internal_type(self) -> str:
        return "TextField"

    def deconstruct(self) -> Any:
        """Migrations see plain text, and so never import the shapes."""
        return self.name, "django.db.models.TextField", [], {"null": self.null}

    def clone(self) -> Any:
        return models.TextField(null=self.null)

    def from_db_value(self, stored: str | None, *context: Any) -> T | None:
        return None if stored is None else self.adapter.validate_json(stored)

    def get_prep_value(self, value: T | None) -> str | None:
        return None if value is None else self.adapter.dump_json(value).decode()

    if TYPE_CHECKING:

        def __get__(self, instance: Any, owner: Any) -> T: ...  # type: ignore[override]
