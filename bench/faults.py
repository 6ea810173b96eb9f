"""Reviews while workers are killed, the broker is wiped, the database restarts and the model misbehaves.

    python -m bench.faults [--on postgresql] [--reviews 100] [--seed 0] [--fault NAME]...

Each fault strikes while its own share of the entries is being reviewed. The model's awards depend on its
whole prompt, and every report is compared with that of an undisturbed review. Exits 1 if any differs.
"""

import hashlib
import json
import random
import sqlite3
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from bench.installation import Installation, installation, kill, load, on_option, show
from bench.sample_entries import entry_files, make_entry
from tests.support.model_judge import task_of, well_behaved
from tests.support.model_server import HANG, Raw

if TYPE_CHECKING:
    from bench.fault_watch import Watch

CONCURRENCY = 16
CALL_SECONDS = 0.1


class Model:
    """Gives each prompt an award of its own, and counts how often each is answered."""

    def __init__(self) -> None:
        self.trouble: object = None
        self.troubled = threading.Event()
        self.answered: Counter[bytes] = Counter()

    def respond(self, body: dict[str, Any]) -> object:
        if trouble := self.trouble:
            self.troubled.set()
            return trouble
        digest = hashlib.sha256(json.dumps(body["messages"]).encode()).digest()
        self.answered[digest] += 1
        reply = well_behaved(body)
        if reply["citations"]:
            allowed = task_of(body).partition("Allowed awards: ")[2].splitlines()[0].split(", ")
            reply["award"] = float(allowed[digest[0] % len(allowed)])
        return reply


class Faults:
    def __init__(self, site: Installation, model: Model, seconds: float) -> None:
        self.site, self.model, self.seconds = site, model, seconds

    def kill(self, part: str) -> None:
        kill(self.site.processes_of(part))

    def kill_children(self, part: str) -> None:
        """As the kernel does when memory runs out. The supervisor sees nothing of it."""
        kill(self.site.processes_of(part)[1:])

    def cut_power(self) -> None:
        self.site.cut_power_to("judge")

    def wipe_broker(self) -> None:
        self.site.wipe_broker()

    def restart_database(self) -> None:
        """SQLite has no server to restart, so it is locked instead."""
        if server := self.site.postgresql:
            server.stop()
            time.sleep(self.seconds)
            server.start()
        else:
            with closing(sqlite3.connect(self.site.folder / "home/db.sqlite3", timeout=30)) as database:
                database.execute("BEGIN EXCLUSIVE")
                time.sleep(self.seconds)

    def answer(self, trouble: object) -> None:
        self.model.troubled.clear()
        self.model.trouble = trouble
        assert self.model.troubled.wait(120), "no call met the trouble"
        time.sleep(self.seconds)
        self.model.trouble = None


# Each with the queue that must be at work when it strikes.
FAULTS: dict[str, tuple[str, Callable[[Faults], None]]] = {
    "kill-fetch": ("fetch", partial(Faults.kill, part="fetch")),
    "kill-inspect": ("inspect", partial(Faults.kill_children, part="inspect")),
    "kill-judge": ("judge", partial(Faults.kill, part="judge")),
    "cut-power": ("judge", Faults.cut_power),
    "wipe-broker": ("fetch", Faults.wipe_broker),
    "restart-database": ("judge", Faults.restart_database),
    "hang": ("judge", partial(Faults.answer, trouble=HANG)),
    "429": ("judge", partial(Faults.answer, trouble=Raw(429, {"Retry-After": "1"}))),
    "500": ("judge", partial(Faults.answer, trouble=Raw(500))),
}


@click.command(help=__doc__)
@on_option
@click.option("--reviews", default=100)
@click.option("--files", default=100, help="In each entry.")
@click.option("--seed", default=0)
@click.option("--fault", "names", multiple=True, type=click.Choice(list(FAULTS)), help="All, unless given.")
@click.option("--seconds", default=10.0, help="That an outage lasts, and that a call may hang.")
def main(on: str, reviews: int, files: int, seed: int, names: tuple[str, ...], seconds: float) -> None:
    figures: dict[str, Any] = {"on": on, "seed": seed, "load before": load()}
    chance, model = random.Random(seed), Model()
    order = chance.sample(names or list(FAULTS), len(names or FAULTS))
    with installation(on, CONCURRENCY) as site:
        for number in range(reviews):
            make_entry(site.git.root / str(number), entry_files(number, files))
        site.model.respond, site.model.delay, site.git.delay = model.respond, CALL_SECONDS, CALL_SECONDS
        site.start(PROOFMARK_LLM_DEADLINE=str(max(seconds, 3)))
        from bench.fault_watch import Watch

        watch, faults = Watch(site, reviews), Faults(site, model, seconds)
        figures["seconds to resume"] = {
            name: _strike(watch, faults, name, range(turn, reviews, len(order)), chance)
            for turn, name in enumerate(order)
        }
        watch.wait_for_the_end()
        figures["calls"] = len(model.answered)
        figures["calls answered again"] = model.answered.total() - len(model.answered)
        figures["complaints"] = site.complaints()
        site.model.delay = 0
        figures |= watch.verdict()
    show(figures)
    sys.exit(not reviews == figures["finished once"] == figures["as when undisturbed"])


def _strike(watch: "Watch", faults: Faults, name: str, teams: range, chance: random.Random) -> float:
    """Seconds from the fault's end until all that it interrupted goes on, and the model answers."""
    queue, fault = FAULTS[name]
    answered = faults.model.answered
    watch.wait_for_the_end()
    before = len(answered)
    with ThreadPoolExecutor(len(teams)) as clients:
        assert {status for status, _ in clients.map(watch.contest.submit, teams)} == {201}
    if queue == "judge":
        after = before + chance.randint(2, 4) * len(teams)
        watch.wait(lambda: len(answered) >= after, "some calls have been answered")
    interrupted = watch.wait(lambda: watch.running(queue), f"{queue} is at work")
    fault(faults)
    ended, answers = time.monotonic(), answered.total()
    watch.wait(lambda: watch.moved_on(interrupted, killed=name.startswith(("kill", "cut"))), "jobs go on")
    watch.wait(lambda: answered.total() > answers or watch.contest.is_idle(), "the model is asked again")
    return round(time.monotonic() - ended, 1)


if __name__ == "__main__":
    main()
