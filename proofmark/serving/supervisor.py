"""Starts the parts of the service, restarts any that dies, and stops them all together."""

import logging
import os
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
GRACE_SECONDS = 2  # unfinished work is not waited for: its lease ends, and it is taken up again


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


def supervise(parts: Sequence[str], listener: socket.socket | None, meanwhile: Callable[[], None]) -> None:
    """Runs until Ctrl-C or SIGTERM. `meanwhile` is called once, when the parts have been started."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for part in parts:
            running[part] = _start(part, listener)
        meanwhile()
        while True:
            time.sleep(1)
            for part, process in running.items():
                if process.poll() is not None:
                    log.warning("The %s part ended (%s), and is being restarted", part, process.returncode)
                    _signal_group(process, signal.SIGKILL)
                    running[part] = _start(part, listener)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(list(running.values()))


def _start(part: str, listener: socket.socket | None) -> subprocess.Popen[bytes]:
    shared = [listener.fileno()] if listener and part == "web" else []
    # -P keeps the working folder, which may be anyone's, off the import path.
    command = [
        sys.executable,
        "-P",
        "-m",
        "proofmark.serving.parts",
        part,
        f"fd://{shared[0]}" if shared else "",
    ]
    environment = os.environ | {"C_FORCE_ROOT": "1"}
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, pass_fds=shared, env=environment, start_new_session=True
    )


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        _signal_group(process, signal.SIGKILL)


def _signal_group(process: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, number)
