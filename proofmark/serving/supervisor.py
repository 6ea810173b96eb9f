"""Starts the parts of the service, restarts any that dies, and stops them all together."""

import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from values.messages import Refusal, say

log = logging.getLogger(__name__)

PARTS = ("web", "fetch", "inspect", "sandbox", "judge", "sweeper")
GRACE_SECONDS = 25  # for a submission that is waiting on its git server
ENVIRONMENT = {
    "C_FORCE_ROOT": "1",
    "MALLOC_ARENA_MAX": "2",  # or hundreds of threads would each keep freed memory to themselves
}


def listen(host: str, port: int) -> socket.socket:
    """The supervisor holds the port, so that requests wait, and do not fail, while the web part starts."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        raise Refusal(
            say(
                "Cannot listen on %(host)s:%(port)s (%(cause)s). Choose another with --port.",
                host=host,
                port=port,
                cause=cause,
            )
        ) from error


class Part:
    """One part, and the process that runs it now."""

    def __init__(self, name: str, listener: socket.socket | None) -> None:
        self.name = name
        self._shared = [listener.fileno()] if listener and name == "web" else []
        self.start()

    def start(self) -> None:
        from jobs.models import MARK_VARIABLE

        self.mark = secrets.token_hex(6)
        address = f"fd://{self._shared[0]}" if self._shared else ""
        self.process = subprocess.Popen(
            # -P keeps the working folder, which may be anyone's, off the import path.
            [sys.executable, "-P", "-m", "proofmark.serving.parts", self.name, address],
            stdin=subprocess.PIPE,
            pass_fds=self._shared,
            env=ENVIRONMENT | os.environ | {MARK_VARIABLE: self.mark},
            process_group=0,  # Linux would give a new session its own share of the cores, however nice
        )

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


def supervise(names: Sequence[str], listener: socket.socket | None, meanwhile: Callable[[], None]) -> None:
    """Runs until Ctrl-C or SIGTERM. `meanwhile` is called once, when the parts have been started."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    parts: list[Part] = []
    try:
        parts.extend(Part(name, listener) for name in names)
        meanwhile()
        while True:
            time.sleep(1)
            for part in parts:
                if part.process.poll() is not None:
                    _restart(part)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(parts)


def _restart(part: Part) -> None:
    from django.db import Error

    from jobs.sweeping import end_leases_of

    log.warning("The %s part ended (%s), and is being restarted", part.name, part.process.returncode)
    part.kill()
    dead = part.mark
    part.start()
    with suppress(Error):  # then the leases run out by themselves
        end_leases_of(dead)


def _stop(parts: list[Part]) -> None:
    """Requests get time to end. Jobs do not: they are handed back, and go on from what they had stored."""
    from django.db import Error

    from jobs.sweeping import hand_back_work_of

    web = [part for part in parts if part.name == "web"]
    for part in web:
        part.process.terminate()
    for part in parts:
        if part not in web:
            part.kill()
            with suppress(Error):
                hand_back_work_of(part.mark)
    for part in web:
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            part.process.wait(GRACE_SECONDS)
        part.kill()
