"""Restoring a backup into an empty installation, on either kind of database and storage."""

import os
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from pydantic import ValidationError

from accounts.models import User
from operations.backup import FILES, MANIFEST, TABLES, Manifest
from operations.installation import bring_up_to_date, changing_the_schema, key_digest
from operations.tables import fields_of, insert_rows, models_after
from values.messages import Refusal, say


def restore(path: Path) -> None:
    """The rows go in last and together, so a restore that is cut short can be run again."""
    try:
        with ZipFile(path) as archive, changing_the_schema():
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            _check_empty()
            _check_key(manifest)
            models = _make_tables(manifest)
            _restore_files(archive)
            _restore_key(manifest)
            _restore_rows(archive, manifest, models)
    except (BadZipFile, zlib.error, KeyError, ValidationError) as error:
        raise Refusal(say("%(path)s is damaged, or is not a Proofmark backup.", path=str(path))) from error
    except OSError as error:
        raise Refusal(say("The backup was not restored: %(error)s", error=str(error))) from error
    bring_up_to_date()


def _check_empty() -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise Refusal(
            say("This installation is in use. Restore into a new PROOFMARK_HOME or an empty database.")
        )


def _check_key(manifest: Manifest) -> None:
    may_take_its_key = manifest.secret_key and not os.environ.get("PROOFMARK_SECRET_KEY")
    if manifest.key_digest != key_digest() and not may_take_its_key:
        raise Refusal(
            say(
                "The backup was made under another secret key. Set PROOFMARK_SECRET_KEY as it was "
                "set then, or leave it unset if it was not."
            )
        )


def _make_tables(manifest: Manifest) -> list[type[Model]]:
    """As they were when the backup was taken. Later migrations run once the rows are in."""
    executor = MigrationExecutor(connection)
    other_version = say("The backup was made by a newer or an unreleased version of Proofmark.")
    if not set(manifest.migrations) <= set(executor.loader.graph.nodes):
        raise Refusal(other_version)
    models = models_after(manifest.migrations)
    columns = {model._meta.db_table: list(fields_of(model)) for model in models}
    if any(columns.get(table) != names for table, names in manifest.tables.items()):
        raise Refusal(other_version)
    if not set(executor.loader.applied_migrations) <= set(manifest.migrations):
        raise Refusal(say("This database has newer tables than the backup. Restore into an empty one."))
    latest = dict(manifest.migrations)
    executor.migrate(list(latest.items()))
    return models


def _restore_files(archive: ZipFile) -> None:
    for member in archive.namelist():
        if member.startswith(FILES):
            name = member.removeprefix(FILES)
            with archive.open(member) as content:
                if default_storage.exists(name):
                    if default_storage.size(name) == archive.getinfo(member).file_size:
                        continue
                    default_storage.delete(name)
                default_storage.save(name, File(content))


def _restore_key(manifest: Manifest) -> None:
    if manifest.key_digest != key_digest():
        (settings.HOME / "secret-key").write_text(manifest.secret_key)
        settings.SECRET_KEY = manifest.secret_key


@transaction.atomic
def _restore_rows(archive: ZipFile, manifest: Manifest, models: list[type[Model]]) -> None:
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))  # presets, if any
    for model in models:
        if model._meta.db_table in manifest.tables:
            with archive.open(TABLES + model._meta.db_table) as member:
                insert_rows(model, member)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
