"""What a sandbox may use and reach, and how it says that it could not go on."""

from typing import NamedTuple

from values.messages import Message

MEGABYTE = 1024 * 1024


class Limits(NamedTuple):
    memory_mb: int = 4096
    disk_mb: int = 4096
    processes: int = 1024  # threads count too
    output_mb: int = 50


class Host(NamedTuple):
    """A host that may be reached although its address is private. Without a port, on 80 and 443."""

    name: str
    port: int | None = None


class SandboxFailure(Exception):
    """The machine's fault, never the entry's."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
