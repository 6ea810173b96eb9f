"""Real PostgreSQL and Redis, and an S3 server, each on a loopback port of its own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis

PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=PATIENCE_SECONDS, every=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(every)
    return result


def accepts(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """It keeps its port and its folder through `stop` and `start`."""

    user = None
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="proofmark-server-"))
        self.set_up()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def set_up(self):
        pass

    def is_ready(self):
        return accepts(self.port)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), f"{self} is up")
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class PostgreSQL(Server):
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    stop_signal = signal.SIGQUIT  # as in a crash: the next start has to recover

    def __init__(self, durable=True):
        self.durable = durable

    def set_up(self):
        installed = [*Path("/usr/lib/postgresql").glob("*/bin/initdb")] or [Path(shutil.which("initdb"))]
        self.programs = max(installed).parent
        if self.user:
            shutil.chown(self.folder, self.user)
        command = [self.programs / "initdb", "--no-sync", "--auth=trust", "--username=proofmark"]
        command += ["--encoding=UTF8", "--locale=C.UTF-8", "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", *where, *([] if self.durable else ["-F"])]

    def url(self, database="postgres"):
        return f"postgres://proofmark@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        try:
            return self.ask("SELECT true")
        except psycopg.OperationalError:
            return False

    def ask(self, query):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            answer = connection.execute(query)
            return answer.fetchone()[0] if answer.description else None

    def new_database(self):
        name = f"d{uuid.uuid4().hex}"
        self.ask(f"CREATE DATABASE {name}")
        return self.url(name)

    def connections(self):
        return self.ask("SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'")


class Redis(Server):
    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def wipe(self):
        with redis.Redis(host="127.0.0.1", port=self.port) as client:
            client.flushall()


class S3(Server):
    KEYS = {"aws_access_key_id": "sample-access-key", "aws_secret_access_key": "sample-secret-key"}

    def command(self):
        return [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(self.port)]

    def new_bucket(self):
        """The variables that name it."""
        name = uuid.uuid4().hex
        self.client().create_bucket(Bucket=name)
        return {
            "PROOFMARK_S3_BUCKET": name,
            "PROOFMARK_S3_ENDPOINT": f"http://127.0.0.1:{self.port}",
            "PROOFMARK_S3_ACCESS_KEY": self.KEYS["aws_access_key_id"],
            "PROOFMARK_S3_SECRET_KEY": self.KEYS["aws_secret_access_key"],
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def client(self):
        import boto3

        os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
        endpoint = f"http://127.0.0.1:{self.port}"
        return boto3.client("s3", endpoint_url=endpoint, region_name="us-east-1", **self.KEYS)
