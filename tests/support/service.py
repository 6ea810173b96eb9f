"""The real service, as `proofmark serve` or `proofmark demo` starts it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple


class Service(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def running(*arguments, env):
    command = [sys.executable, "-m", "proofmark", *arguments, "--port", "0"]
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stdout.readline()
            assert "http://" in announcement, "the service did not start"
            yield Service(re.search(r"http://\S+", announcement)[0], process)
        finally:
            process.terminate()


def proofmark(*arguments, env, **options):
    """Run a command to its end."""
    command = [sys.executable, "-m", "proofmark", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, **options)


def database_url():
    """By which another process can share the tests' database."""
    from django.db import connection

    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return f"postgres://{database['USER']}@{database['HOST']}:{database['PORT']}/{database['NAME']}"
