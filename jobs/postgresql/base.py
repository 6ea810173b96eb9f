"""A thread borrows a connection for one query or one transaction, and then gives it back.

Hundreds of threads wait on git servers and on the model. Django would keep a connection for each of them.
"""

import os
from functools import partial
from typing import Any
from weakref import WeakSet

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

from jobs.postgresql.pool import Connection, Pool

_pools: dict[str, Pool] = {}  # by the database's name
os.register_at_fork(after_in_child=_pools.clear)


class Cursor(CursorWrapper):
    def close(self) -> None:
        self.cursor.close()
        self.db.give_back_if_unused()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[Any] = WeakSet()
        self._connecting = False
        self._borrowed: Connection | None = None

    def connect(self) -> None:
        self._connecting = True
        try:
            super().connect()
        finally:
            self._connecting = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        name = conn_params["dbname"]
        self._lender = _pools.get(name) or _pools.setdefault(name, Pool(self.settings_dict["CONNECTIONS"]))
        self._borrowed = self._lender.borrow(partial(super().get_new_connection, conn_params))
        return self._borrowed

    def _close(self) -> None:
        borrowed, self._borrowed = self._borrowed, None
        if borrowed:
            if self.in_atomic_block:
                borrowed.close()  # Django goes on pointing at it until the block ends
            self._lender.give_back(borrowed)

    def close_pool(self) -> None:
        for pool in _pools.values():
            pool.close_idle()

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = super().create_cursor(name)
        self._cursors.add(cursor)
        return cursor

    def make_cursor(self, cursor: Any) -> Cursor:
        return Cursor(cursor, self)

    def get_autocommit(self) -> bool:
        return self.connection is None or super().get_autocommit()

    def set_autocommit(self, *args: Any, **kwargs: Any) -> None:
        """A transaction ends with a call to this."""
        try:
            super().set_autocommit(*args, **kwargs)
        finally:
            self.give_back_if_unused()

    def give_back_if_unused(self) -> None:
        if self.autocommit and not self._connecting and all(cursor.closed for cursor in self._cursors):
            self.close()
