"""Watch a program start, until it answers on a port, ends, settles or runs out of time."""

import re
import socket
import time
from contextlib import suppress
from typing import Literal, NamedTuple

from reviews.running.options import RunOptions
from reviews.running.plan import Plan
from reviews.sandbox.box import Sandbox
from reviews.sandbox.limits import SandboxFailure
from reviews.sandbox.program import Program

POLL_SECONDS = 0.05
IDLE_SHARE = 0.02  # of one core
MOST_PORTS = 10
MORE_SECONDS = 1.5  # of rest after an answer, in case another of its servers is still to come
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
    doorbell = Doorbell(sandbox)
    quiet_seconds = min(options.quiet_seconds, options.start_seconds / 2)
    starts_several = plan.starts_several
    while True:
        time.sleep(POLL_SECONDS)
        exit_code = program.process.poll()
        left_running = exit_code == 0 and sandbox.processes.any_alive()
        if sandbox.exceeded or (exit_code is not None and not left_running):
            return Ending("exited")

        ports = sorted(sandbox.processes.listening_ports(), key=lambda port: port != plan.port)
        answers = doorbell.answers(ports[:MOST_PORTS], options.start_seconds - program.seconds)
        idle_seconds = activity.idle_seconds()
        late = program.seconds >= options.start_seconds
        if answers:
            best = max(answers, key=lambda answer: (answer.port == plan.port, answer.is_page))
            is_awaited = best.port == plan.port if plan.port else best.is_page
            if (
                (is_awaited and not starts_several)
                or late
                or idle_seconds >= min(quiet_seconds, MORE_SECONDS)
            ):
                return Ending("answered", best.port)
        elif late or (idle_seconds >= quiet_seconds and not plan.serves):
            return Ending("listening" if ports else "idle" if idle_seconds >= quiet_seconds else "busy")


class Doorbell:
    """Asks each port for its first page, ever more rarely and patiently, until it has answered once."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._answers: dict[int, Answer] = {}
        self._tries: dict[int, int] = {}
        self._next_try: dict[int, float] = {}

    def answers(self, ports: list[int], seconds_left: float) -> list[Answer]:
        deadline = time.monotonic() + seconds_left
        for port in ports:
            if port not in self._answers and self._next_try.get(port, 0) <= time.monotonic():
                tries = self._tries[port] = self._tries.get(port, 0) + 1
                patience = max(1, min(2**tries, deadline - time.monotonic()))
                if answer := _ask(self._sandbox, port, patience):
                    self._answers[port] = answer
                self._next_try[port] = time.monotonic() + POLL_SECONDS * 2**tries
        return [self._answers[port] for port in ports if port in self._answers]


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
    for family, address in LOOPBACKS:  # some machines have no IPv6
        with suppress(OSError, SandboxFailure), sandbox.new_socket(family) as connection:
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
