"""The database for threads that mostly wait on something else.

A worker has hundreds of them, and a connection each would exhaust a database server.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

_thread = ThreadPoolExecutor(1, thread_name_prefix="database")


def on_database_thread(function: Callable[P, T]) -> Callable[P, T]:
    def connected(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except Error:
            connection.close()
            raise

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return _thread.submit(connected, *args, **kwargs).result()

    return call
