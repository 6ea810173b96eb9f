"""How near a batch of reviews comes to the limit that the model's endpoint sets, and its memory.

    python -m bench.batch [--on postgresql] [--entries 300]

The entries arrive through the API. The git server, the model and the clients share the service's cores.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

import click

from bench.installation import Installation, installation, load, on_option, show
from bench.sample_entries import entry_files, make_entry
from tests.support.model_judge import well_behaved

CLIENTS = 4
PARTS = ("web", "fetch", "inspect", "sandbox", "judge", "sweeper")


@click.command(help=__doc__)
@on_option
@click.option("--entries", default=300)
@click.option("--seconds", default=2.0, help="That the model takes for each call.")
@click.option("--concurrency", default=64)
def main(on: str, entries: int, seconds: float, concurrency: int) -> None:
    figures: dict[str, Any] = {"on": on, "load before": load()}
    calls = count()

    def respond(body: dict[str, Any]) -> object:
        next(calls)
        return well_behaved(body)

    with installation(on, concurrency) as site:
        size = 0
        for number in range(entries):
            files = entry_files(number)
            size += sum(map(len, files.values()))
            make_entry(site.git.root / str(number), files)
        site.model.respond, site.model.delay = respond, seconds
        site.start()
        figures |= {"kB an entry": size // entries // 1000} | _run(site, entries)
        made = next(calls)
        limit = made * seconds / concurrency
        figures |= {"calls": made, "most at once": site.model.most_at_once, "limit, s": round(limit, 1)}
        figures["share of the limit, %"] = round(100 * limit / figures["seconds"], 1)
        show(figures | {"complaints": site.complaints()})


def _run(site: Installation, entries: int) -> dict[str, Any]:
    from bench.sample_contest import SampleContest

    contest = SampleContest(site, entries)
    memory: dict[int, int] = {}
    connections = 0
    started = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as clients:
        receipts = [clients.submit(contest.submit, number) for number in range(entries)]
        while not (all(receipt.done() for receipt in receipts) and contest.is_idle()):
            time.sleep(0.25)
            if (tenth := contest.reviewed() * 10 // entries) not in memory:
                memory[tenth] = site.megabytes()
                connections = max(connections, site.postgresql.connections() if site.postgresql else 0)
    seconds = time.monotonic() - started
    return {
        "reports": contest.reviewed(),
        "seconds": round(seconds, 1),
        "MB at each tenth": " ".join(map(str, memory.values())),
        "most connections seen": connections,
        "CPU seconds": {part: _cpu_seconds(site, part) for part in PARTS},
    }


def _cpu_seconds(site: Installation, part: str) -> int:
    return round(sum(sum(process.cpu_times()[:4]) for process in site.processes_of(part)))


if __name__ == "__main__":
    main()
