"""DATABASE_URL, as an entry of Django's DATABASES."""

from typing import Any

import environ

from values.messages import Refusal, say


def database_at(url: str, connections: int) -> dict[str, Any]:
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        database = {}
    if database.get("ENGINE") == "django.db.backends.sqlite3":
        # Without IMMEDIATE, a transaction that reads and then writes fails at once when another has written.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
        return database | {"OPTIONS": options, "CONN_MAX_AGE": None}
    if database.get("ENGINE") == "django.db.backends.postgresql" and database["NAME"]:
        # A server that vanishes without a word is noticed in half a minute, and not in two hours.
        limits = {
            "connect_timeout": 5,
            "keepalives_idle": 15,
            "keepalives_interval": 5,
            "tcp_user_timeout": 30_000,
        }
        options = limits | database.get("OPTIONS", {})
        return database | {"ENGINE": "jobs.postgresql", "CONNECTIONS": connections, "OPTIONS": options}
    raise Refusal(
        say(
            "DATABASE_URL must look like postgres://name:password@host/database, with any "
            "punctuation in the password percent-encoded. Leave it unset to use SQLite."
        )
    )
