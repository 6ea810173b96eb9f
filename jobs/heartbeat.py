"""One thread in each process renews every lease that the process holds."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import Error, connection

from jobs.models import LEASE, Leased, lease_end

log = logging.getLogger(__name__)

BEAT_SECONDS = LEASE.total_seconds() / 5

_held: dict[str, type[Leased]] = {}


@contextmanager
def keeping(model: type[Leased], holder: str) -> Iterator[None]:
    _start(os.getpid())
    _held[holder] = model
    try:
        yield
    finally:
        del _held[holder]


@cache
def _start(pid: int) -> None:
    """Keyed by process id, because a forked child inherits no threads."""
    threading.Thread(target=_beat, name="heartbeat", daemon=True).start()


def _beat() -> None:
    while True:
        time.sleep(BEAT_SECONDS)
        held = _held.copy()
        try:
            for model in set(held.values()):
                model._default_manager.filter(holder__in=held).update(lease_until=lease_end())
        except Error as error:
            log.warning("Could not renew leases: %s", error)
            connection.close()
