"""Each part of the service, as one process: `python -m proofmark.serving.parts NAME`."""

import gc
import os
import resource
import signal
import sys
import threading
import warnings
from contextlib import suppress
from typing import Any

from operations.options import ServiceOptions
from proofmark.environment import start_django

INSPECT_SECONDS = 900  # an entry that takes longer to read kills its worker, and is tried again
WEB_THREADS = 128  # a submission waits on the team's git server, and the next must not wait on that
OPEN_FILES = 4096
# When cores are short, a person who waits and a model that idles come before work that can queue.
NICENESS = {"fetch": 5, "inspect": 10}


def serve_web(listener: str) -> None:
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": listener,
        "workers": ServiceOptions().web_workers,
        "threads": WEB_THREADS,
        "keepalive": 75,  # longer than a proxy's, so that the proxy is the one to hang up
        "logconfig_dict": settings.LOGGING,
        "control_socket_disable": True,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    application = get_wsgi_application()
    reverse("home")  # imports every view once, before the workers fork
    _calm_the_collector()
    Server().run()


def serve_queue(queue: str) -> None:
    from celery.exceptions import SecurityWarning

    from jobs.celery import app
    from reviews.model.endpoint import Endpoint

    warnings.simplefilter("ignore", SecurityWarning)  # that the operator chose to run as root
    counts = ServiceOptions()
    # One review keeps several calls under way, so a third as many reviews fill the model's slots.
    reviews = counts.judge_workers or 2 + Endpoint().concurrency // 3
    pools: dict[str, dict[str, Any]] = {
        "fetch": {"pool": "threads", "concurrency": counts.fetch_workers},
        "inspect": {"pool": "prefork", "concurrency": counts.inspect_workers, "time_limit": INSPECT_SECONDS},
        "sandbox": {"pool": "prefork", "concurrency": counts.sandbox_workers},
        "judge": {"pool": "threads", "concurrency": reviews},
    }
    quiet = {"quiet": True, "without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    _calm_the_collector()
    # A call holds its slot through some twenty waits for the interpreter's lock, of 5 ms each by default.
    sys.setswitchinterval(0.001)
    os.nice(NICENESS.get(queue, 0))
    app.Worker(queues=[queue], hostname=f"{queue}@{os.getpid()}", **pools[queue], **quiet).start()


def _calm_the_collector() -> None:
    """By default it walks every module and every open review several times a second."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)


def _allow_many_open_files() -> None:
    """Each thread that waits on git has several, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))


def _end_with_the_supervisor() -> None:
    """It holds the other end of our standard input, so this returns however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


def main(part: str, listener: str) -> None:
    threading.Thread(target=_end_with_the_supervisor, daemon=True).start()
    _allow_many_open_files()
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
