"""What the fault run reads from the database. Import this only once the installation has started."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Q

from bench.installation import Installation
from bench.sample_contest import SampleContest
from entries.storing import open_snapshot
from jobs.models import Job
from jobs.outages import patiently
from reviews.model.asking import AskModel
from reviews.model.client import connect
from reviews.model.endpoint import Endpoint
from reviews.models import Review
from reviews.pipeline import review_snapshot
from reviews.report import Report
from tests.support.servers import wait_until


class Watch:
    def __init__(self, site: Installation, teams: int) -> None:
        self.contest = SampleContest(site, teams)
        self._finishes: dict[int, set[tuple[int, datetime | None]]] = defaultdict(set)  # by entry

    def wait(self, condition: Callable[[], Any], what: str) -> Any:
        return wait_until(lambda: patiently(condition), what, seconds=300, every=0.02)

    def wait_for_the_end(self) -> None:
        def has_ended() -> bool:
            idle = self.contest.is_idle()
            done = Review.objects.filter(state=Review.State.DONE)
            for entry, review, at in done.values_list("entry", "pk", "finished_at"):
                self._finishes[entry].add((review, at))
            return idle

        wait_until(has_ended, "every review has ended", seconds=300, every=0.2)

    def running(self, queue: str) -> dict[int, str]:
        """Each job with its holder."""
        return dict(Job.objects.filter(queue=queue, state=Job.State.RUNNING).values_list("pk", "holder"))

    def moved_on(self, jobs: dict[int, str], killed: bool) -> bool:
        stalled = Q(state=Job.State.WAITING) | Q(holder__in=list(jobs.values()) if killed else [])
        return not Job.objects.filter(stalled, pk__in=list(jobs)).exists()

    def verdict(self) -> dict[str, int]:
        reviews = list(Review.objects.select_related("submission", "version"))
        with ThreadPoolExecutor(4) as pool:
            undisturbed = list(pool.map(partial(_review_here, connect(Endpoint(deadline=300))), reviews))
        reports = [review.report for review in reviews]
        return {
            "reviews": len(reviews),
            "finished once": sum(len(finishes) == 1 for finishes in self._finishes.values()),
            "as when undisturbed": sum(
                report is not None and report.dimensions == calm.dimensions
                for report, calm in zip(reports, undisturbed, strict=True)
            ),
            "different totals": len({report.total for report in undisturbed}),
        }


def _review_here(ask_model: AskModel, review: Review) -> Report:
    """With no queue, cache or database."""
    with open_snapshot(review.submission) as snapshot:
        return review_snapshot(snapshot, review.version.rubric, ask_model, review.submission.commands).report
