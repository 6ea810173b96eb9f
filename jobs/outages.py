"""Trouble that is no fault of the work in hand: the database or the file storage is away."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.5


class StorageAway(OSError):
    """The file storage could not be read or written."""


DATABASE_AWAY = (OperationalError, InterfaceError)


def patiently(step: Callable[[], T]) -> T:
    """Repeat `step` until the database is back. It must be safe to repeat."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return step()
        except DATABASE_AWAY as error:
            if connection.in_atomic_block or time.monotonic() > deadline:
                raise
            log.info("Waiting for the database: %s", error)
            connection.close()
            time.sleep(PAUSE_SECONDS)
