"""The stages as workers run them: each is a job that stores its result and queues the next."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from contests.models import Contest
from contests.pausing import pause_reviews
from entries.models import Entry
from entries.storing import open_snapshot
from jobs.queueing import Hold, Lease, Task, TryLater, task
from reviews.corpus import Corpus
from reviews.evidence.index import Index
from reviews.inspection import inspect
from reviews.metering import ContestPaused, model_for
from reviews.model.asking import AskModel, ModelPaused
from reviews.models import Image, JudgedDimension, Review, Stages
from reviews.pipeline import judge_dimensions
from reviews.report import Report
from reviews.running.options import RunOptions
from reviews.running.stage import run_entry
from reviews.score import score
from reviews.signals import review_finished
from reviews.stopping import fail_review

# While the model is away a stage is tried again. On its last try, what is unanswered is left open.
RUNNING_TRIES = 6
JUDGING_TRIES = 60


@task("inspect", tries=5, give_up=fail_review)
def inspect_entry(lease: Lease) -> None:
    with _working_on(lease) as review, open_snapshot(review.submission) as snapshot:
        inspection, index = inspect(Corpus(snapshot), review.version.rubric)
    stages = Stages(review=review, inspection=inspection)
    stages.index.save("index", ContentFile(index.dump()), save=False)
    with lease.finishing():
        stages.save()
        advance(review, Review.State.RUNNING)


@task("sandbox", tries=RUNNING_TRIES, give_up=fail_review)
def run_in_sandbox(lease: Lease) -> None:
    started = time.monotonic()
    with _working_on(lease) as review, open_snapshot(review.submission) as snapshot:
        rubric, commands = review.version.rubric, review.submission.commands
        ask_model = model_for(review, lease, RUNNING_TRIES) if rubric.journeys else None
        run, pictures = run_entry(snapshot, rubric, commands, ask_model, RunOptions(), _baseline(review))
    images = [Image(review=review, name=name) for name in pictures]
    for image in images:
        image.file.save(image.name, ContentFile(pictures[image.name]), save=False)
    with lease.finishing():
        Image.objects.bulk_create(images)
        Stages.objects.filter(review=review).update(run=run, run_seconds=time.monotonic() - started)
        advance(review, Review.State.JUDGING)


@task("judge", tries=JUDGING_TRIES, give_up=fail_review)
def judge_entry(lease: Lease) -> None:
    started = time.monotonic()
    with _working_on(lease) as review:
        stages = review.stages
        if ask_model := model_for(review, lease, JUDGING_TRIES):
            _judge_what_is_left(review, ask_model)
    assert stages.inspection
    assert stages.run
    review.refresh_from_db(fields=["spending"])
    judgements = dict(review.judged.values_list("position", "judgement"))
    seconds = {"run": stages.run_seconds, "judge": time.monotonic() - started}
    report = score(review.version.rubric, stages.inspection, stages.run, judgements, review.spending, seconds)
    _store_report(lease, review, report)


@transaction.atomic
def _store_report(lease: Lease, review: Review, report: Report) -> None:
    """The entry is locked before the job, as a resubmission does it: the signal's listeners need both."""
    list(Entry.objects.select_for_update().filter(pk=review.entry_id))
    with lease.finishing():
        Stages.objects.filter(review=review).update(report=report)
        finished = {"state": Review.State.DONE, "total": report.total, "finished_at": timezone.now()}
        Review.objects.filter(pk=review.pk).update(**finished)
        review_finished.send(Review, review_id=review.pk)


TASKS: dict[str, Task] = {
    Review.State.INSPECTING: inspect_entry,
    Review.State.RUNNING: run_in_sandbox,
    Review.State.JUDGING: judge_entry,
}


def advance(review: Review, state: Review.State) -> None:
    Review.objects.filter(pk=review.pk).update(state=state, problem=None)
    TASKS[state].enqueue(review.pk, lane=review.contest.pk)


@contextmanager
def _working_on(lease: Lease) -> Iterator[Review]:
    review = Review.objects.select_related("submission", "version", "entry__track__contest").get(
        pk=lease.job.subject
    )
    try:
        yield review
    except ModelPaused as pause:
        _hold(lease, review.contest, pause)
        raise Hold from pause


@transaction.atomic
def _hold(lease: Lease, contest: Contest, pause: ModelPaused) -> None:
    """Under the contest's lock, so that resuming cannot come between the pause and the hold."""
    contest = Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)
    if isinstance(pause, ContestPaused) and not contest.paused_because:
        raise TryLater(pause.message)
    pause_reviews(contest, pause.message)
    lease.hold()


def _judge_what_is_left(review: Review, ask_model: AskModel) -> None:
    stages, rubric = review.stages, review.version.rubric
    assert stages.inspection
    assert stages.run
    done = set(review.judged.values_list("position", flat=True))
    left = [position for position in range(len(rubric.dimensions)) if position not in done]
    with open_snapshot(review.submission) as snapshot, stages.index.open("rb") as stored:
        index = Index.load(stored.read(), Corpus(snapshot))
        for position, judgement in judge_dimensions(
            rubric, left, stages.inspection, stages.run, index, ask_model
        ):
            judged = JudgedDimension(review=review, position=position, judgement=judgement)
            JudgedDimension.objects.bulk_create([judged], ignore_conflicts=True)


def _baseline(review: Review) -> dict[str, bytes]:
    """The newest screenshot of each name from the entry's earlier submissions."""
    earlier = Image.objects.filter(
        review__entry=review.entry,
        review__submission__dry_run=False,
        review__submission__arrived_at__lt=review.submission.arrived_at,
    )
    newest = {image.name: image for image in earlier.order_by("pk")}
    return {name: image.content() for name, image in newest.items()}
