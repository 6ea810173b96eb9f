"""The few connections of one process.

psycopg's own pool reconnects in the background with growing pauses, so work would go on failing long after
a restarted database was back. This one connects on demand, and fails at once while the database is away.
"""

import selectors
import threading
from collections.abc import Callable
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

Connection = psycopg.Connection[Any]

PATIENCE_SECONDS = 30


class Pool:
    def __init__(self, size: int) -> None:
        self._permits = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[Connection] = []

    def borrow(self, connect: Callable[[], Connection]) -> Connection:
        if not self._permits.acquire(timeout=PATIENCE_SECONDS):
            raise psycopg.OperationalError("Every connection stayed busy; see PROOFMARK_DATABASE_CONNECTIONS")
        try:
            while connection := self._take_idle():
                if not _was_hung_up_on(connection):
                    return connection
                connection.close()
            return connect()
        except BaseException:
            self._permits.release()
            raise

    def give_back(self, connection: Connection) -> None:
        if connection.pgconn.transaction_status == TransactionStatus.IDLE:
            with self._lock:
                self._idle.append(connection)
        else:
            connection.close()
        self._permits.release()

    def close_idle(self) -> None:
        while connection := self._take_idle():
            connection.close()

    def _take_idle(self) -> Connection | None:
        with self._lock:
            return self._idle.pop() if self._idle else None


def _was_hung_up_on(connection: Connection) -> bool:
    """A server says nothing to an idle connection but goodbye."""
    with selectors.PollSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))
