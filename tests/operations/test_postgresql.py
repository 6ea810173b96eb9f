"""The backend that lends connections, against a real server."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connections, transaction
from django.db.utils import ConnectionHandler

from operations.database import database_at

ALIAS = "lent"


@pytest.fixture
def connect(postgresql, django_db_blocker):
    """Gives the calling thread its own way into a database to which this process has two connections."""
    handler = ConnectionHandler({"default": database_at(postgresql.new_database(), connections=2)})

    def in_this_thread():
        connections[ALIAS] = handler["default"]
        return handler["default"]

    with django_db_blocker.unblock():
        ask(in_this_thread(), "CREATE TABLE marks (number int)")
        yield in_this_thread
        handler["default"].close_pool()
        del connections[ALIAS]


def ask(database, query):
    with database.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def test_forty_waiting_threads_share_two_connections(connect):
    all_waiting = threading.Barrier(40, timeout=60)

    def wait_between_queries(number):
        database = connect()
        with transaction.atomic(ALIAS):
            ask(database, f"INSERT INTO marks VALUES ({number})")
        all_waiting.wait()
        server_process = ask(database, "SELECT pg_backend_pid()")
        all_waiting.wait()
        return server_process

    with ThreadPoolExecutor(40) as threads:
        assert len(set(threads.map(wait_between_queries, range(40)))) <= 2
    assert ask(connect(), "SELECT count(*) FROM marks") == 40


def test_a_transaction_keeps_its_connection_to_itself(connect):
    with transaction.atomic(ALIAS), ThreadPoolExecutor(1) as other:
        ask(connect(), "INSERT INTO marks VALUES (1)")
        assert other.submit(lambda: ask(connect(), "SELECT count(*) FROM marks")).result() == 0
        assert ask(connect(), "SELECT count(*) FROM marks") == 1
        transaction.set_rollback(True, ALIAS)
    assert ask(connect(), "SELECT count(*) FROM marks") == 0


def test_a_restart_costs_the_transaction_under_way_and_no_connection(connect, postgresql):
    def interrupted():
        with transaction.atomic(ALIAS):
            ask(connect(), "INSERT INTO marks VALUES (1)")
            with ThreadPoolExecutor(1) as other:
                other.submit(lambda: ask(connect(), "SELECT 1")).result()  # leaves an idle connection
            postgresql.stop()
            ask(connect(), "INSERT INTO marks VALUES (2)")

    for _ in range(2):
        with pytest.raises(OperationalError):
            interrupted()
        with pytest.raises(OperationalError, match="refused"):
            ask(connect(), "SELECT 1")
        postgresql.start()
        assert ask(connect(), "SELECT count(*) FROM marks") == 0
