"""The install step's one way out: a port on the sandbox's loopback that leads to Squid."""

import ipaddress
import re
import socket
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Self

from reviews.sandbox.box import SETUP_SECONDS, Sandbox, system_program
from reviews.sandbox.limits import Host, SandboxFailure
from reviews.sandbox.program import Program
from values.messages import Message, say

MOST_CONNECTIONS = 200
REQUEST = re.compile(r"^proofmark (\S+) (\d+) (\S+) (\S+)$", re.MULTILINE)


class Proxy:
    """Open for the length of a `with`, at the end of which the sandbox's programs are stopped.

    Squid starts at the first connection, since many installs make none.
    """

    def __init__(self, sandbox: Sandbox, allowed: Sequence[Host]) -> None:
        self._sandbox = sandbox
        self._allowed = allowed
        self._squid: Program | None = None
        self._failure: Message | None = None
        self._open: set[socket.socket] = set()

    def __enter__(self) -> Self:
        self._door = self._sandbox.new_socket()
        self._door.bind(("127.0.0.1", 0))
        self._door.listen(MOST_CONNECTIONS)
        self.url = f"http://127.0.0.1:{self._door.getsockname()[1]}"

        # Bound but not listening, this keeps the port for Squid, which may bind it too.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))

        self._doorman = threading.Thread(target=self._admit, daemon=True)
        self._doorman.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._door.shutdown(socket.SHUT_RDWR)
        self._doorman.join()
        for connection in list(self._open):
            _hang_up(connection, socket.SHUT_RDWR)
        self._let_squid_log()
        self._sandbox.stop()
        self._door.close()
        self._reserved.close()

    def trouble(self) -> Message | None:
        """The first sign that the install did not get something which it asked for."""
        if self._failure or self._squid is None:
            return self._failure
        for result, status, servers_status, host in REQUEST.findall(self._squid.output):
            if "DENIED" in result:
                return say("The proxy refused %(host)s, or could not find it.", host=host)
            if status.startswith("5") or servers_status in ("401", "403", "429"):
                return say("The proxy could not fetch from %(host)s.", host=host)
        return None

    def _let_squid_log(self) -> None:
        """It logs a request after answering it. It has one thread, so a later answer shows that it has."""
        with suppress(OSError), socket.create_connection(self._reserved.getsockname(), 5) as connection:
            connection.sendall(b"NOTHING\r\n\r\n")
            connection.recv(1)

    def _admit(self) -> None:
        while True:
            try:
                inside, _ = self._door.accept()
            except OSError:
                return
            try:
                outside = self._connect()
            except (SandboxFailure, OSError) as error:
                self._failure = self._failure or _as_message(error)
                inside.close()
                continue
            self._open |= {inside, outside}
            threading.Thread(target=self._relay, args=(inside, outside), daemon=True).start()

    def _connect(self) -> socket.socket:
        if len(self._open) >= 2 * MOST_CONNECTIONS:
            raise SandboxFailure(say("The install opened more connections than the proxy takes."))
        if self._squid is None:
            self._squid = self._start_squid()
        while True:
            with suppress(ConnectionRefusedError):
                return socket.create_connection(self._reserved.getsockname())
            if self._squid.wait(0.02) is not None or self._squid.seconds > SETUP_SECONDS:
                raise OSError(self._squid.output.strip()[-300:])

    def _start_squid(self) -> Program:
        squid = system_program("squid", "squid")
        mounts = [
            *("--ro-bind-try", "/online/resolv.conf", "/etc/resolv.conf"),
            *("--ro-bind-try", "/online/hosts", "/etc/hosts"),
            *("--tmpfs", "/dev/shm", "--ro-bind-data", "0", "/etc/squid.conf"),
        ]
        command = self._sandbox.confined([squid, "-N", "-f", "/etc/squid.conf"], mounts, {}, online=True)
        program = self._sandbox.start(command, stdin=subprocess.PIPE)
        assert program.process.stdin is not None
        with program.process.stdin as pipe:
            pipe.write(configuration(self._reserved.getsockname()[1], self._allowed).encode())
        return program

    def _relay(self, inside: socket.socket, outside: socket.socket) -> None:
        with inside, outside:
            sending = threading.Thread(target=_pour, args=(inside, outside), daemon=True)
            sending.start()
            _pour(outside, inside)
            sending.join()
            self._open -= {inside, outside}


def configuration(port: int, allowed: Sequence[Host]) -> str:
    lines = []
    for number, host in enumerate(allowed):
        lines += [
            f"acl host_{number} {'dst' if _is_address(host.name) else 'dstdomain'} -n {host.name}",
            f"acl port_{number} port {host.port or '80 443'}",
            f"http_access allow host_{number} port_{number}",
        ]
    template = Template(Path(__file__).with_name("squid.conf").read_text())
    return template.substitute(port=port, allowed="\n".join(lines))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _as_message(error: SandboxFailure | OSError) -> Message:
    if isinstance(error, SandboxFailure):
        return error.message
    return say("The proxy did not work: %(error)s", error=str(error))


def _pour(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while chunk := source.recv(1 << 18):
            sink.sendall(chunk)
    _hang_up(sink, socket.SHUT_WR)


def _hang_up(connection: socket.socket, how: int) -> None:
    with suppress(OSError):
        connection.shutdown(how)
