"""The sandbox, in two layers of bubblewrap.

The outer layer is one idle process that holds a network with only a loopback, a process namespace,
the toolchains, and a disk in memory. It ends when its standard input closes, and the kernel then ends
every process and frees every file in it, however this process died.

Each program enters the outer layer as an unprivileged user and gets an inner layer of its own. So
an entry's steps share their files, and the browser shares their network but sees none of their files.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from reviews.sandbox.limits import MEGABYTE, Limits, SandboxFailure
from reviews.sandbox.processes import Processes
from reviews.sandbox.program import Program
from reviews.sandbox.toolchains import SYSTEM_PATH, Toolchains, read_only
from values.messages import Message, say
from values.text import decode

ENTRY = "/entry"
HOME = "/home/entry"
ENTRY_FOLDERS = {"/disk/entry": ENTRY, "/disk/home": HOME, "/disk/tmp": "/tmp", "/disk/shm": "/dev/shm"}

NOBODY = "65534"
ACCOUNTS = {
    "/etc/passwd": f"entry:x:1000:1000::{HOME}:/bin/bash\n",
    "/etc/group": "entry:x:1000:\n",
    "/etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
}
BYTES_A_FILE = 1024  # what the kernel spends on a file, however empty
WATCH_SECONDS = 0.2
SETUP_SECONDS = 60

# A socket belongs to the network in which it was made, whichever process then uses it.
MAKE_SOCKET = """
import socket, sys
made = socket.socket(int(sys.argv[1]))
socket.send_fds(socket.socket(fileno=0), [b"."], [made.fileno()])
"""


def system_program(name: str, package: str) -> str:
    found = shutil.which(name) or shutil.which(name, path=":".join(SYSTEM_PATH))
    if found is None:
        message = say("%(name)s is missing. Install the %(package)s package.", name=name, package=package)
        raise SandboxFailure(message)
    return str(Path(found).resolve())


class Sandbox:
    def __init__(self, toolchains: Toolchains, limits: Limits) -> None:
        self.toolchains = toolchains
        self.limits = limits
        self.exceeded: Message | None = None  # the limit for which its programs were stopped
        self._bwrap = system_program("bwrap", "bubblewrap")
        self._nsenter = system_program("nsenter", "util-linux")
        self._programs: list[Program] = []
        self._closing = threading.Event()

    def __enter__(self) -> Self:
        self._hold()
        try:
            self.processes = Processes(self._root / "proc")
            threading.Thread(target=self._watch, daemon=True).start()
            self._set_up([*self._enter(), "/bin/mkdir", *ENTRY_FOLDERS])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._holder.communicate()
        self._collect()

    @property
    def scratch(self) -> Path:
        """A folder for this process, which no program sees and which goes with the sandbox."""
        return self._root / "tmp"

    def start(self, arguments: Sequence[str], stdin: int = subprocess.DEVNULL) -> Program:
        """Start what `confined` gave."""
        program = Program(arguments, stdin)
        self._programs.append(program)
        return program

    def stop(self) -> None:
        """End every program, with whatever it left running. The files stay."""
        self.processes.kill()
        while any(program.wait(WATCH_SECONDS) is None for program in self._programs):
            self.processes.kill()
        self.processes.kill()
        self._collect()

    def for_entry(self, command: Sequence[str], environment: Mapping[str, str]) -> list[str]:
        mounts = [word for folders in ENTRY_FOLDERS.items() for word in ("--bind", *folders)]
        return self.confined(command, [*mounts, "--chdir", ENTRY], environment)

    def confined(
        self,
        command: Sequence[str],
        mounts: Sequence[str],
        environment: Mapping[str, str],
        online: bool = False,
    ) -> list[str]:
        """The arguments that run a command in an inner layer. Only the proxy is `online`."""
        variables = {"PATH": self.toolchains.path, "HOME": HOME, "LANG": "C.UTF-8", **environment}
        return [
            *self._enter(online),
            *(self._bwrap, "--unshare-all", "--share-net", "--unshare-user", "--disable-userns"),
            *("--uid", "1000", "--gid", "1000", "--hostname", "sandbox", "--new-session"),
            *self.toolchains.mounts,
            *(word for name in ACCOUNTS for word in ("--ro-bind", name, name)),
            *("--proc", "/proc", "--dev", "/dev", *mounts, "--remount-ro", "/dev", "--remount-ro", "/"),
            "--clearenv",
            *(word for variable in variables.items() for word in ("--setenv", *variable)),
            *("--", "prlimit", f"--nproc={self.limits.processes}", "--core=0"),
            f"--fsize={self.limits.disk_mb * MEGABYTE}",
            *("choom", "-n", "1000", "--", *command),  # the kernel kills these first when memory runs out
        ]

    def new_socket(self, family: socket.AddressFamily = socket.AF_INET) -> socket.socket:
        """A TCP socket for this process to use, whose loopback is the sandbox's."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            command = [sys.executable, "-I", "-S", "-c", MAKE_SOCKET, str(int(family))]
            user = ["--user", "--preserve-credentials"] if os.geteuid() else []
            self._set_up([self._nsenter, self._target(), "--net", *user, *command], theirs.fileno())
            return socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])

    def _hold(self) -> None:
        info, info_end = os.pipe()
        files = {name: _file_in_memory(text) for name, text in ACCOUNTS.items()}
        arguments = [
            *(self._bwrap, "--unshare-net", "--unshare-pid", "--as-pid-1", "--die-with-parent"),
            *(["--unshare-user"] if os.geteuid() else []),
            *("--cap-drop", "ALL", "--info-fd", str(info_end), *self.toolchains.mounts),
            *read_only(Path(self._bwrap)),
            *(word for name, file in files.items() for word in ("--perms", "644", "--file", str(file), name)),
            *("--dir", "/online", "--ro-bind-try", "/etc/resolv.conf", "/online/resolv.conf"),
            *("--ro-bind-try", "/etc/hosts", "/online/hosts"),
            # The kernel lets an inner layer mount /proc only where one is already in full view.
            *("--proc", "/proc", "--bind", "/proc", "/full-proc", "--dev-bind", "/dev", "/dev"),
            *("--dir", "/tmp", "--size", str(self.limits.disk_mb * MEGABYTE)),
            *("--perms", "777", "--tmpfs", "/disk", "/bin/sh", "-c", "echo && exec /bin/cat"),
        ]
        passed = [info_end, *files.values()]
        with os.fdopen(info, "rb") as told:
            try:
                self._holder = subprocess.Popen(
                    arguments,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    pass_fds=passed,
                    env={},
                    start_new_session=True,
                )
            finally:
                for file in passed:
                    os.close(file)
            assert self._holder.stdout is not None
            if not self._holder.stdout.readline():
                raise _refused(self._holder.communicate()[1])
            self._pid = int(json.load(told)["child-pid"])
        self._root = Path(f"/proc/{self._pid}/root")

    def _target(self) -> str:
        if self._holder.poll() is not None:
            raise SandboxFailure(say("The sandbox ended unexpectedly."))
        return f"--target={self._pid}"

    def _enter(self, online: bool = False) -> list[str]:
        if os.geteuid():
            user = ["--user", "--preserve-credentials"]
        else:
            user = ["--setuid", NOBODY, "--setgid", NOBODY]
        return [self._nsenter, self._target(), "--mount", "--pid", *([] if online else ["--net"]), *user]

    def _set_up(self, arguments: Sequence[str], stdin: int = subprocess.DEVNULL) -> None:
        program = Program(arguments, stdin)
        if program.wait(SETUP_SECONDS) != 0:
            program.process.kill()
            program.drain()
            raise _refused(program.output.encode())

    def _collect(self) -> None:
        for program in self._programs:
            program.process.wait()
            if program.process.stdin:
                program.process.stdin.close()
            program.drain()
        self._programs = []

    def _watch(self) -> None:
        while not self._closing.wait(WATCH_SECONDS):
            if exceeded := self._exceeded_limit():
                self.exceeded = exceeded
                self.processes.kill()

    def _exceeded_limit(self) -> Message | None:
        limits = self.limits
        if self.processes.use_more_than(limits.memory_mb * MEGABYTE):
            return say("It was stopped at the limit of %(size)s MB of memory.", size=limits.memory_mb)
        if self._disk_used() >= limits.disk_mb * MEGABYTE:
            return say("It was stopped at the limit of %(size)s MB of disk.", size=limits.disk_mb)
        if any(program.printed > limits.output_mb * MEGABYTE for program in self._programs):
            return say("It was stopped at the limit of %(size)s MB of output.", size=limits.output_mb)
        return None

    def _disk_used(self) -> int:
        try:
            disk = os.statvfs(self._root / "disk")
        except OSError:
            return 0
        return (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * BYTES_A_FILE


def _file_in_memory(text: str) -> int:
    file = os.memfd_create("sandbox")
    os.pwrite(file, text.encode(), 0)
    return file


def _refused(output: bytes) -> SandboxFailure:
    return SandboxFailure(say("The sandbox could not be set up: %(error)s", error=decode(output).strip()))
