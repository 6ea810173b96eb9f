"""What an operator may set about running entries."""

import json
import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, field_validator
from pydantic_settings import NoDecode, SettingsConfigDict

from reviews.sandbox.limits import Host, Limits
from values.options import Options

DEFAULT = Limits()


class RunOptions(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_RUN_")

    enabled: bool = True
    confirm: bool = False  # run everything again from nothing, and report what differs

    memory_mb: PositiveInt = DEFAULT.memory_mb
    disk_mb: PositiveInt = DEFAULT.disk_mb
    processes: PositiveInt = DEFAULT.processes
    output_mb: PositiveInt = DEFAULT.output_mb

    install_seconds: PositiveFloat = 600
    build_seconds: PositiveFloat = 600
    test_seconds: PositiveFloat = 300
    start_seconds: PositiveFloat = 60
    quiet_seconds: PositiveFloat = 5  # a program that idles this long without a port has started

    allow_hosts: Annotated[tuple[str, ...], NoDecode] = ()  # `host` or `host:port`, although private
    pypi_mirror: str = ""
    npm_mirror: str = ""
    toolchains: Annotated[tuple[Path, ...], NoDecode] = ()  # shown read-only, with their `bin` on PATH

    chromium: str = ""
    page_seconds: PositiveFloat = 30
    step_calls: PositiveInt = 25
    step_actions: PositiveInt = 25
    step_seconds: PositiveFloat = 300
    min_confidence: float = Field(0, ge=0, le=1)
    secrets: Annotated[dict[str, SecretStr], NoDecode] = {}  # for journeys to type, by handle

    @field_validator("allow_hosts", "toolchains", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        return value

    @field_validator("secrets", mode="before")
    @classmethod
    def _read_json(cls, value: object) -> object:
        return json.loads(value) if isinstance(value, str) else value

    @field_validator("allow_hosts")
    @classmethod
    def _check_hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        for host in hosts:
            _host_of(host)
        return hosts

    @field_validator("pypi_mirror", "npm_mirror")
    @classmethod
    def _check_mirror(cls, url: str) -> str:
        if url and not (url.startswith(("http://", "https://")) and _host_of(url)):
            raise ValueError("a mirror's address starts with https:// or http://")
        return url

    @property
    def limits(self) -> Limits:
        return Limits(self.memory_mb, self.disk_mb, self.processes, self.output_mb)

    @property
    def allowed_hosts(self) -> list[Host]:
        return [_host_of(name) for name in (*self.allow_hosts, self.pypi_mirror, self.npm_mirror) if name]


def _host_of(address: str) -> Host:
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not parts.hostname or not re.fullmatch(r"[\w:][\w.:-]*", parts.hostname):
        raise ValueError("write a host as `name` or `name:port`")
    return Host(parts.hostname, parts.port)
