"""What is set up on this machine, what is missing, and how to mend it."""

import os
import shutil
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.mail import get_connection
from django.db import connection
from kombu.exceptions import OperationalError

from jobs.celery import app
from jobs.outages import StorageAway
from operations.installation import check_database
from operations.options import BucketOptions
from reviews.browser.probe import browser_problem
from reviews.model.asking import ModelFailure, ModelPaused
from reviews.model.client import probe
from reviews.model.endpoint import Endpoint
from reviews.running.options import RunOptions
from reviews.sandbox.probe import proxy_problem, sandbox_problem
from values.messages import Refusal, Text, say

OLDEST_GIT = (2, 37)


class Result(NamedTuple):
    state: Literal["ok", "missing", "broken"]  # Proofmark works without what is missing
    detail: Text


def check_everything() -> Iterator[tuple[Text, Result]]:
    checks: dict[Text, Callable[[], Result]] = {
        "git": _git,
        say("Data"): _home,
        say("Database"): _database,
        say("Storage"): _storage,
        say("Broker"): _broker,
        say("Model"): _model,
        say("Sandbox"): _sandbox,
        say("Browser"): _browser,
        say("Mail"): _mail,
    }
    for name, check in checks.items():
        try:
            yield name, check()
        except (Refusal, ModelFailure, ModelPaused) as problem:
            yield name, Result("broken", problem.message)


def _git() -> Result:
    if not shutil.which("git"):
        return Result("broken", say("git is not installed. Install it with your package manager."))
    from git import Git  # it refuses to be imported without git

    version = Git().version_info
    if version < OLDEST_GIT:
        return Result(
            "broken", say("git 2.37 or later is needed to keep a fetch at the address that was checked.")
        )
    return Result("ok", ".".join(map(str, version)))


def _home() -> Result:
    free = shutil.disk_usage(settings.HOME).free // 2**30
    return Result("ok", say("%(folder)s, with %(free)s GB free.", folder=str(settings.HOME), free=free))


def _database() -> Result:
    check_database()
    return Result("ok", connection.display_name)


def _storage() -> Result:
    try:
        default_storage.delete(default_storage.save("installation/trial", ContentFile(b"Proofmark\n")))
    except StorageAway as error:
        return Result("broken", say("The file storage cannot be used: %(error)s", error=str(error)))
    return Result("ok", "S3" if BucketOptions().bucket else say("A folder, which suits one machine."))


def _broker() -> Result:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        return Result("broken", say("Check REDIS_URL: %(error)s", error=str(error)))
    return Result("ok", "Redis" if settings.REDIS_URL else say("A folder, which suits one machine."))


def _model() -> Result:
    endpoint = Endpoint()
    if not endpoint.configured:
        return Result(
            "missing",
            say(
                "None, so judges settle what programs cannot. To connect one, set PROOFMARK_LLM_BASE_URL, "
                "PROOFMARK_LLM_MODEL and PROOFMARK_LLM_API_KEY, in the environment or in .env."
            ),
        )
    reply = probe(endpoint)
    seconds = round(reply.usage.seconds, 1)
    return Result("ok", say("%(model)s answered in %(seconds)s s.", model=reply.model, seconds=seconds))


def _sandbox() -> Result:
    if not RunOptions().enabled:
        return Result("missing", say("Turned off by PROOFMARK_RUN_ENABLED, so entries are never run."))
    if problem := sandbox_problem() or proxy_problem():
        return Result("missing", problem)
    return Result("ok", "bubblewrap")


def _browser() -> Result:
    problem = browser_problem(RunOptions())
    return Result("missing", problem) if problem else Result("ok", "Chromium")


def _mail() -> Result:
    if not os.environ.get("EMAIL_URL"):
        return Result(
            "missing", say("Mail is written to files in the data folder. Set EMAIL_URL to send it.")
        )
    try:
        with get_connection(timeout=10):
            return Result("ok", settings.EMAIL_HOST)
    except OSError as error:
        return Result("broken", say("Check EMAIL_URL: %(error)s", error=str(error)))
