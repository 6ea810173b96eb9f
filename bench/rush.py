"""The last minute: every team submits, to a slow git server that they keep pushing to, while reviews run.

    python -m bench.rush [--on postgresql] [--entries 300]

The deadline is the second in which the last team sends. Submissions grow denser towards it. Each team
pushes once as its receipt comes, and others push all the time. Exits 1 if any entry is wronged.
"""

import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from bench.installation import installation, load, on_option, show
from bench.sample_entries import entry_files, make_entry, push
from tests.support.servers import wait_until

if TYPE_CHECKING:
    from bench.sample_contest import SampleContest

MINUTE = 60
PUSH_EVERY_SECONDS = 0.2


class Attempt(NamedTuple):
    sent_at: float
    answered_at: float
    status: int
    receipt: Any
    tips: list[str]  # what its branch pointed at between the two


class Repository:
    def __init__(self, folder: Path, files: dict[str, bytes]) -> None:
        self._folder, self._lock = folder, threading.Lock()
        make_entry(folder, files)
        self.tips: list[str] = []
        self.push()

    def push(self) -> None:
        with self._lock:
            self.tips.append(push(self._folder, {"push.txt": b"%d" % len(self.tips)}))

    def history(self) -> list[str]:
        with self._lock:
            return list(self.tips)


@click.command(help=__doc__)
@on_option
@click.option("--entries", default=300)
@click.option("--git-seconds", default=2.0, help="That the git server takes for each request.")
@click.option("--seed", default=0)
def main(on: str, entries: int, git_seconds: float, seed: int) -> None:
    figures: dict[str, Any] = {"on": on, "load before": load()}
    with installation(on) as site:
        repositories = [Repository(site.git.root / str(n), entry_files(n)) for n in range(entries)]
        site.git.delay, site.model.delay = git_seconds, 2
        site.start()
        from bench.sample_contest import SampleContest

        contest = SampleContest(site, entries)
        attempts = _rush(contest, repositories, random.Random(seed))
        figures["reviewed during the rush"] = contest.reviewed()
        site.model.delay = 0  # the rush is over, and only the commits that are judged matter
        wait_until(contest.is_idle, "every review has ended", seconds=900, every=1)
        accepted = {number: each for number, each in enumerate(attempts) if each.status == 201}
        lags = [contest.submission(n).arrived_at.timestamp() - each.sent_at for n, each in accepted.items()]
        right = sum(_judged_as_pinned(contest, n, each, repositories[n]) for n, each in accepted.items())
        figures |= {
            "accepted": len(accepted),
            "refused": [each.receipt for each in attempts if each.status != 201],
            "judged at the pinned commit": right,
            "longest from sending to the recorded arrival, s": round(max(lags), 2),
            "longest wait for a receipt, s": round(max(a.answered_at - a.sent_at for a in attempts), 1),
            "complaints": site.complaints(),
        }
    show(figures)
    sys.exit(right < entries or bool(figures["complaints"]))


def _rush(contest: "SampleContest", repositories: list[Repository], chance: random.Random) -> list[Attempt]:
    start = int(time.time()) + 2
    contest.close_at(datetime.fromtimestamp(start + MINUTE, UTC))
    moments = [start + MINUTE * chance.random() ** 0.75 for _ in repositories]

    def enter(number: int) -> Attempt:
        repository = repositories[number]
        time.sleep(max(moments[number] - time.time(), 0))
        before, sent_at = len(repository.history()), time.time()
        status, receipt = contest.submit(number)
        attempt = Attempt(sent_at, time.time(), status, receipt, repository.history()[before - 1 :])
        repository.push()
        return attempt

    with ThreadPoolExecutor(len(repositories)) as teams:
        attempts = [teams.submit(enter, number) for number in range(len(repositories))]
        while not all(attempt.done() for attempt in attempts):
            chance.choice(repositories).push()
            time.sleep(PUSH_EVERY_SECONDS)
    return [attempt.result() for attempt in attempts]


def _judged_as_pinned(
    contest: "SampleContest", number: int, attempt: Attempt, repository: Repository
) -> bool:
    from entries.storing import open_snapshot

    submission, pinned = contest.submission(number), attempt.receipt["commit"]
    reports = [review.report for review in submission.reviews.filter(standing=True)]
    if pinned not in attempt.tips or [report and report.commit for report in reports] != [pinned]:
        return False
    with open_snapshot(submission) as snapshot:
        return int(snapshot.read(snapshot.files["push.txt"])) == repository.tips.index(pinned)


if __name__ == "__main__":
    main()
