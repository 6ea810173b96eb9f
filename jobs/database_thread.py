"""The database for threads that live for one call to the model.

Each would have to open SQLite afresh. And a reply that has been paid for must outlast a restart of the
database, so these threads wait for it to come back.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial, wraps
from typing import ParamSpec, TypeVar

from jobs.outages import patiently

P = ParamSpec("P")
T = TypeVar("T")


def on_reading_thread(function: Callable[P, T]) -> Callable[P, T]:
    """Apart from the writes, which wait for locks."""
    return _on_thread("reading", function)


def on_writing_thread(function: Callable[P, T]) -> Callable[P, T]:
    return _on_thread("writing", function)


def _on_thread(name: str, function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return _thread(name, os.getpid()).submit(patiently, partial(function, *args, **kwargs)).result()

    return call


@cache
def _thread(name: str, pid: int) -> ThreadPoolExecutor:
    """Keyed by process id, because a forked child inherits no threads."""
    return ThreadPoolExecutor(1, thread_name_prefix=name)
