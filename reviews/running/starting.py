"""Watch a program start, until it answers on a port, ends, settles or runs out of time."""

import re
import socket
import time
from contextlib import suppress
from typing import Literal, NamedTuple

from reviews.running.options import RunOptions
from reviews.running.plan import Plan
from reviews.sandbox.box import Sandbox
from reviews.sandbox.program import Program

POLL_SECONDS = 0.05
IDLE_SHARE = 0.02  # of one core
MOST_PORTS = 10
FIRST_PATIENCE = 1.0
LOOPBACKS = ((socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1"))
STATUS_LINE = re.compile(rb"HTTP/\d(?:\.\d)? (\d{3})")


class Answer(NamedTuple):
    port: int
    is_page: bool


class Ending(NamedTuple):
    kind: Literal["answered", "exited", "listening", "idle", "busy"]
    port: int | None = None


def watch_start(program: Program, sandbox: Sandbox, plan: Plan, options: RunOptions) -> Ending:
    activity = Activity(sandbox)
    patience = FIRST_PATIENCE
    best: Answer | None = None
    while True:
        exit_code = program.wait(POLL_SECONDS)
        if sandbox.exceeded or exit_code not in (None, 0):
            return Ending("exited")
        if exit_code == 0:
            if not sandbox.processes.any_alive():
                return Ending("exited")
            time.sleep(POLL_SECONDS)  # it left a server behind

        ports = sorted(sandbox.processes.listening_ports(), key=lambda port: port != plan.port)
        answers = [answer for port in ports[:MOST_PORTS] if (answer := _ask(sandbox, port, patience))]
        if answers:
            best = max(answers, key=lambda answer: (answer.port == plan.port, answer.is_page))
        elif ports:
            patience = min(2 * patience, max(FIRST_PATIENCE, options.start_seconds - program.seconds))

        idle = activity.idle_seconds() >= min(options.quiet_seconds, options.start_seconds / 2)
        late = program.seconds >= options.start_seconds
        # An API that answers first may have a front end still to come, and a front end its API.
        if best and (idle or late or _is_all(best, ports, plan)):
            return Ending("answered", best.port)
        if late or (idle and not plan.serves):
            return Ending("listening" if ports else "idle" if idle else "busy")


def _is_all(answer: Answer, ports: list[int], plan: Plan) -> bool:
    if plan.port:
        return answer.port == plan.port
    programs = plan.steps["start"].step.command.count("wait -n")
    return len(ports) >= programs and (answer.is_page or len(plan.projects) == 1)


class Activity:
    def __init__(self, sandbox: Sandbox) -> None:
        self._processes = sandbox.processes
        self._since = time.monotonic()
        self._spent = 0.0

    def idle_seconds(self) -> float:
        """For how long the sandbox has done next to nothing."""
        now, spent = time.monotonic(), self._processes.cpu_seconds()
        if abs(spent - self._spent) > IDLE_SHARE * max(1, now - self._since):
            self._since, self._spent = now, spent
        return now - self._since


def _ask(sandbox: Sandbox, port: int, seconds: float) -> Answer | None:
    request = f"GET / HTTP/1.1\r\nHost: localhost:{port}\r\nAccept: text/html\r\nConnection: close\r\n\r\n"
    for family, address in LOOPBACKS:
        with suppress(OSError), sandbox.new_socket(family) as connection:
            connection.settimeout(seconds)
            connection.connect((address, port))
            connection.sendall(request.encode())
            head = connection.recv(8192)
            if status := STATUS_LINE.match(head):
                _read_on(connection)
                is_html = b"content-type: text/html" in head.lower()
                return Answer(port, status[1].startswith(b"3") or (is_html and status[1].startswith(b"2")))
    return None


def _read_on(connection: socket.socket) -> None:
    """Hanging up early would put a broken pipe of our making into the entry's log."""
    connection.settimeout(POLL_SECONDS)
    with suppress(OSError):
        for _ in range(20):
            if not connection.recv(1 << 16):
                return
