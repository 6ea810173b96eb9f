"""The product's own settings, in a home of their own and with nothing taken from the developer's."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("PROOFMARK_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")):
        del os.environ[name]
os.environ["LANGUAGE"] = "en"
os.environ["PROOFMARK_HOME"] = tempfile.mkdtemp(prefix="proofmark-tests-")
atexit.register(shutil.rmtree, os.environ["PROOFMARK_HOME"], ignore_errors=True)

ON_POSTGRESQL = bool(os.environ.get("TEST_ON_POSTGRESQL"))
if ON_POSTGRESQL:
    from tests.support.servers import PostgreSQL

    _server = PostgreSQL(durable=False).__enter__()
    atexit.register(_server.__exit__)
    os.environ["DATABASE_URL"] = _server.url()

from proofmark.settings import *  # noqa: E402, F403
from proofmark.settings import DATABASES, HOME  # noqa: E402

if ON_POSTGRESQL:
    del os.environ["DATABASE_URL"]  # a command that a test starts has a database of its own
else:
    # A file, as in production: worker threads open connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
