"""What the machines of one installation must agree on, and the lock under which they take turns to start."""

import fcntl
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import Error, connection
from django.utils.crypto import salted_hmac

from jobs.outages import StorageAway
from operations.models import Installation
from standards.publishing import install_presets
from values.messages import Refusal, say

ADVISORY_LOCK = 0x50524F4F46  # any number that no other program locks in this database


def bring_up_to_date(new_key: bool = False) -> None:
    with changing_the_schema():
        call_command("migrate", verbosity=0, skip_checks=True)
        call_command("createcachetable", verbosity=0)
        join_installation(new_key)
        install_presets()


def check_database() -> None:
    try:
        connection.cursor().close()
    except Error as error:
        raise Refusal(say("Check DATABASE_URL: %(error)s", error=str(error).splitlines()[0])) from error


@contextmanager
def changing_the_schema() -> Iterator[None]:
    """One process at a time, on any machine. A process that dies lets go."""
    check_database()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        with (settings.HOME / "schema.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def key_digest(key: str | None = None) -> str:
    return salted_hmac("operations.installation", "key", secret=key, algorithm="sha256").hexdigest()


def join_installation(new_key: bool = False) -> None:
    """The first machine to start sets the key and the storage. One that differs is refused."""
    try:
        _join(new_key)
    except StorageAway as error:
        raise Refusal(say("The file storage cannot be used: %(error)s", error=str(error))) from error


def _join(new_key: bool) -> None:
    installation = Installation.objects.first()
    if installation is None:
        marker = default_storage.save(f"installation/{uuid.uuid4().hex}", ContentFile(b"Proofmark\n"))
        Installation.objects.create(key_digest=key_digest(), marker=marker)
        return
    if not default_storage.exists(installation.marker):
        raise Refusal(
            say(
                "This database's files are not in this machine's storage. Give every machine the same "
                "PROOFMARK_S3_ settings or the same PROOFMARK_HOME. To move the files, back up and restore."
            )
        )
    if new_key:
        Installation.objects.update(key_digest=key_digest())
    elif installation.key_digest != key_digest():
        raise Refusal(
            say(
                "This database was set up with another secret key. Give every machine the same "
                "PROOFMARK_SECRET_KEY. If you mean to change the key, start once with --new-secret-key."
            )
        )
