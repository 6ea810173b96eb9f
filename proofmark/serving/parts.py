"""Each part of the service, as one process: `python -m proofmark.serving.parts NAME`."""

import os
import signal
import sys
import threading
import warnings
from typing import Any

from proofmark.environment import start_django

INSPECT_SECONDS = 900  # an entry that takes longer to read kills its worker, and is tried again


def serve_web(listener: str) -> None:
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse
    from gunicorn.app.base import BaseApplication

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            # Many threads, because a submission waits on the team's git server.
            options = {"bind": listener, "workers": _count("WEB", 2), "threads": 32, "loglevel": "warning"}
            for name, value in (options | {"control_socket_disable": True}).items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    application = get_wsgi_application()
    reverse("home")  # imports every view once, before the workers fork
    Server().run()


def serve_queue(queue: str) -> None:
    from celery.exceptions import SecurityWarning

    from jobs.celery import app
    from reviews.model.endpoint import Endpoint

    warnings.simplefilter("ignore", SecurityWarning)  # that the operator chose to run as root
    cores = os.cpu_count() or 1
    pools: dict[str, dict[str, Any]] = {
        "fetch": {"pool": "threads", "concurrency": _count("FETCH", 16)},
        "inspect": {
            "pool": "prefork",
            "concurrency": _count("INSPECT", cores),
            "time_limit": INSPECT_SECONDS,
        },
        "sandbox": {"pool": "prefork", "concurrency": _count("SANDBOX", min(cores, 4))},
        # One review keeps several calls under way, so a third as many reviews fill the model's slots.
        "judge": {"pool": "threads", "concurrency": _count("JUDGE", 2 + Endpoint().concurrency // 3)},
    }
    quiet = {"quiet": True, "without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    app.Worker(queues=[queue], hostname=f"{queue}@{os.getpid()}", **pools[queue], **quiet).start()


def _count(part: str, default: int) -> int:
    return int(os.environ.get(f"PROOFMARK_{part}_WORKERS") or default)


def _end_with_the_supervisor() -> None:
    """It holds the other end of our standard input, so this returns however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


def main(part: str, listener: str) -> None:
    threading.Thread(target=_end_with_the_supervisor, daemon=True).start()
    start_django()
    if part == "web":
        serve_web(listener)
    elif part == "sweeper":
        from jobs.sweeping import keep_sweeping

        keep_sweeping()
    else:
        serve_queue(part)


if __name__ == "__main__":
    main(*sys.argv[1:])
