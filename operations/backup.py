"""A backup: one zip of every row and every stored file, taken while the service runs."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField, Model

from operations.installation import changing_the_schema, join_installation, key_digest
from operations.models import Installation
from operations.tables import Migration, fields_of, models_after, one_moment, write_rows
from values.frozen import Frozen
from values.messages import Refusal, say

MANIFEST = "manifest.json"
TABLES, FILES = "tables/", "files/"


class Manifest(Frozen):
    format: Literal[1]
    migrations: list[Migration]
    tables: dict[str, list[str]]  # each with its columns
    key_digest: str
    secret_key: str  # only a generated one; the operator keeps a key that was set


class Taken(NamedTuple):
    files: int
    missing: list[str]  # named by a row, and not in the storage


def back_up(path: Path) -> Taken:
    """The file appears only once it is whole, and only its owner may read it."""
    if os.path.lexists(path):
        raise Refusal(say("%(path)s already exists. Choose a new name.", path=str(path)))
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".proofmark-backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    taken = _write_files(archive, _write_database(archive))
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise Refusal(say("No backup was written: %(error)s", error=error.strerror or str(error))) from error
    return taken


def _write_database(archive: ZipFile) -> list[str]:
    """Returns the names of the files that its rows refer to."""
    with changing_the_schema():
        migrations = sorted(MigrationLoader(connection).applied_migrations)
        if not migrations:
            raise Refusal(say("There is nothing to back up. Check PROOFMARK_HOME and DATABASE_URL."))
        join_installation()
    models = [model for model in models_after(migrations) if model._meta.label != Installation._meta.label]
    with one_moment():
        for model in models:
            with archive.open(TABLES + model._meta.db_table, "w", force_zip64=True) as member:
                write_rows(model, member)
        names = sorted({name for model in models for name in _file_names(model)})
    manifest = Manifest(
        format=1,
        migrations=migrations,
        tables={model._meta.db_table: list(fields_of(model)) for model in models},
        key_digest=key_digest(),
        secret_key="" if os.environ.get("PROOFMARK_SECRET_KEY") else settings.SECRET_KEY,
    )
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return names


def _file_names(model: type[Model]) -> Iterator[str]:
    for name, field in fields_of(model).items():
        if isinstance(field, FileField):
            yield from filter(None, model._base_manager.values_list(name, flat=True))


def _write_files(archive: ZipFile, names: list[str]) -> Taken:
    """A stored file never changes, so it can be copied after the rows."""
    archive.compresslevel = 0  # they are all compressed already
    missing = []
    for name in names:
        try:
            stored = default_storage.open(name)
        except FileNotFoundError:
            missing.append(name)
            continue
        with stored, archive.open(FILES + name, "w", force_zip64=True) as member:
            shutil.copyfileobj(stored, member)
    return Taken(len(names) - len(missing), missing)
