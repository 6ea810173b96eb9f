"""The database for threads that live for one call to the model.

Each would have to open SQLite afresh. And a reply that has been paid for must outlast a restart of the
database, so this thread waits for it to come back.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial, wraps
from typing import ParamSpec, TypeVar

from jobs.outages import patiently

P = ParamSpec("P")
T = TypeVar("T")


def on_database_thread(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return _thread(os.getpid()).submit(patiently, partial(function, *args, **kwargs)).result()

    return call


@cache
def _thread(pid: int) -> ThreadPoolExecutor:
    """Keyed by process id, because a forked child inherits no threads."""
    return ThreadPoolExecutor(1, thread_name_prefix="database")
