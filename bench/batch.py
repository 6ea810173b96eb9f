"""How near a batch of reviews comes to the limit that the model's endpoint sets, and its memory.

    python -m bench.batch [--on postgresql] [--entries 300]

The entries arrive through the API. The git server, the model and the clients share the service's cores.
Afterwards a backup is restored into an empty folder, and every report is read from both.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

import click

from bench.installation import Installation, call, installation, load, on_option, show
from bench.sample_entries import entry_files, make_entry
from tests.support.model_judge import well_behaved
from tests.support.service import proofmark, running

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
    figures = {
        "reports": contest.reviewed(),
        "seconds": round(seconds, 1),
        "MB at each tenth": " ".join(map(str, memory.values())),
        "most connections seen": connections,
        "CPU seconds": {part: _cpu_seconds(site, part) for part in PARTS},
        "load after": load(),
        "MB of rows and of files": contest.megabytes_stored(),
    }
    return figures | _back_up_and_restore(site, *contest.reports())


def _back_up_and_restore(site: Installation, token: str, paths: list[str]) -> dict[str, Any]:
    backup = site.folder / "backup.zip"
    empty = dict.fromkeys(site.env, "") | {"PROOFMARK_HOME": str(site.folder / "empty")}
    empty["PROOFMARK_SECRET_KEY"] = site.env.get("PROOFMARK_SECRET_KEY", "")
    figures = {}
    for verb, env in (("backup", site.env), ("restore", empty)):
        started = time.monotonic()
        proofmark(verb, backup, env=env, check=True)
        figures[f"{verb}, s"] = round(time.monotonic() - started, 1)
    with running("serve", "--only=web", env=empty) as restored:
        copies = [call(restored.url + path, token) for path in paths]
    same = sum(copy == (200, site.call(path, token)[1]) for copy, path in zip(copies, paths, strict=True))
    return figures | {"backup, MB": backup.stat().st_size // 2**20, "reports the same after it": same}


def _cpu_seconds(site: Installation, part: str) -> int:
    return round(sum(sum(process.cpu_times()[:4]) for process in site.processes_of(part)))


if __name__ == "__main__":
    main()
