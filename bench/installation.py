"""A real installation on loopback, with its servers, for the benches that load the whole service."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import click
import psutil

from proofmark.environment import OUR_VARIABLES, start_django
from tests.support.git import GitServer
from tests.support.model_server import ModelServer
from tests.support.servers import S3, PostgreSQL, Redis, free_port, wait_until

on_option = click.option(
    "--on",
    type=click.Choice(["embedded", "postgresql", "spread"]),
    default="embedded",
    help="The default set-up; PostgreSQL with Redis; or those with S3, on machines that share no folder.",
)
OF_FAULTS = re.compile(r'"logger": "(celery.worker|multiprocessing)')  # a lost broker, or a lost child
MACHINES = {"web": ["web"], "readers": ["fetch", "inspect", "sandbox"], "judges": ["judge"]}


class Installation:
    def __init__(self, on: str, concurrency: int, cleanup: ExitStack) -> None:
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="proofmark-bench-")))
        (self.folder / "git").mkdir()
        self.git = cleanup.enter_context(GitServer(self.folder / "git"))
        self.model = cleanup.enter_context(ModelServer())
        self.model.requests = self.model.headers = deque(maxlen=0)  # thousands of prompts are not kept
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "log"
        self.env: dict[str, str] = self.model.env | {
            "PROOFMARK_HOME": str(self.folder / "home"),
            "PROOFMARK_URL": self.url,
            "PROOFMARK_GIT_ALLOW": self.git.url,
            "PROOFMARK_RUN_ENABLED": "false",
            "PROOFMARK_LLM_CONCURRENCY": str(concurrency),
        }
        self.postgresql = self.redis = None
        if on != "embedded":
            self.postgresql, self.redis = cleanup.enter_context(PostgreSQL()), cleanup.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgresql.new_database(), "REDIS_URL": self.redis.url}
        if on == "spread":
            self.env |= cleanup.enter_context(S3()).new_bucket()
            self.env["PROOFMARK_SECRET_KEY"] = "a-sample-key-that-the-machines-share"
        self._machines = MACHINES if on == "spread" else {"home": []}
        self._supervisors: dict[str, subprocess.Popen[bytes]] = {}
        cleanup.callback(self.stop)

    def start(self, **settings: str) -> None:
        """All machines start at once, on an empty database. Then this process joins, to set up and watch."""
        self.env |= settings
        for name in self._machines:
            self._start_machine(name)
        for name in [name for name in os.environ if name.startswith(OUR_VARIABLES)]:
            del os.environ[name]
        os.environ.update(self.env)
        start_django()
        wait_until(
            lambda: all(self.processes_of(part) for part in ("web", "fetch", "judge")), "it has started"
        )
        self.call("/healthz")

    def _start_machine(self, name: str) -> None:
        command = [sys.executable, "-m", "proofmark", "serve", "--port", str(self.port)]
        command += [f"--only={part}" for part in self._machines[name]]
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(OUR_VARIABLES)}
        env = inherited | self.env | {"PROOFMARK_HOME": str(self.folder / name)}
        with self.log.open("a") as log:
            self._supervisors[name] = subprocess.Popen(
                command, env=env, cwd=self.folder, stdout=log, stderr=log
            )

    def cut_power_to(self, part: str) -> None:
        """Kill the whole machine that runs this part, and start it again."""
        name = next(name for name, parts in self._machines.items() if part in parts or not parts)
        everything = psutil.Process(self._supervisors[name].pid).children(recursive=True)
        self._supervisors[name].kill()
        self._supervisors[name].wait()
        kill(everything)
        self._start_machine(name)

    def stop(self) -> None:
        for supervisor in self._supervisors.values():
            supervisor.terminate()
        for supervisor in self._supervisors.values():
            supervisor.wait()

    def processes_of(self, part: str = "") -> list[psutil.Process]:
        """Those of one part, the parent first, or of all parts."""
        found = []
        for supervisor in self._supervisors.values():
            assert supervisor.poll() is None, self.log.read_text()
            for process in psutil.Process(supervisor.pid).children(recursive=True):
                with suppress(psutil.Error):
                    command = process.cmdline()
                    if "proofmark.serving.parts" in command and (not part or part in command):
                        found.append(process)
        return found

    def megabytes(self) -> int:
        """Of all parts, with the pages that they share counted once."""
        total = 0
        for process in self.processes_of():
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
        return total // 2**20

    def wipe_broker(self) -> None:
        if self.redis:
            self.redis.stop()
            self.redis.start()
        else:
            shutil.rmtree(self.folder / "home/broker", ignore_errors=True)

    def call(self, path: str, token: str = "", data: dict[str, Any] | None = None) -> tuple[int, Any]:
        return call(self.url + path, token, data)

    def complaints(self) -> list[str]:
        """The errors in the log, and any word of a locked database."""
        lines = [line for line in self.log.read_text().splitlines() if not OF_FAULTS.search(line)]
        return [line for line in lines if '"level": "ERROR"' in line or "database is locked" in line]


def call(url: str, token: str, data: dict[str, Any] | None = None) -> tuple[int, Any]:
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    request = Request(url, json.dumps(data).encode() if data else None, headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, error.read().decode()


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def installation(on: str, concurrency: int = 64) -> Iterator[Installation]:
    with ExitStack() as cleanup:
        site = Installation(on, concurrency, cleanup)
        try:
            yield site
        except Exception:
            print(*site.complaints(), sep="\n", file=sys.stderr)
            raise


def show(figures: dict[str, Any]) -> None:
    print(json.dumps(figures, indent=1, ensure_ascii=False))


def load() -> float:
    return round(os.getloadavg()[0], 1)
