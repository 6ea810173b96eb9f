"""A database's rows as lines of JSON, which SQLite and PostgreSQL read alike."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]  # an app, and a name

BATCH = 200  # a row can hold a whole transcript


def models_after(migrations: list[Migration]) -> list[type[Model]]:
    """The tables as these migrations left them, whatever the code has become since."""
    state = MigrationLoader(None).project_state(migrations)
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in sorted(fields, key=lambda field: field.attname)}


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query in the block sees the database as the first did, and no writer has to wait."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_rows(model: type[Model], file: IO[bytes]) -> None:
    for row in model._base_manager.order_by().values_list(*fields_of(model)).iterator(BATCH):
        file.write(json.dumps(row, default=_as_text, sort_keys=True).encode() + b"\n")


def insert_rows(model: type[Model], file: IO[bytes]) -> None:
    """By plain SQL, because saving would stamp new times on the rows."""
    fields, quote = list(fields_of(model).values()), connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        while lines := list(islice(file, BATCH)):
            rows = [list(map(_as_stored, fields, json.loads(line))) for line in lines]
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})", rows
            )


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _as_stored(field: "Field[Any, Any]", value: object) -> Any:
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)
