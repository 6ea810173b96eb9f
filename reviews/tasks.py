"""The stages as workers run them: each is a job that stores its result and queues the next."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.base import ContentFile
from django.utils import timezone

from contests.pausing import pause_reviews
from entries.storing import open_snapshot
from jobs.queueing import Hold, Lease, Task, task
from reviews.corpus import Corpus
from reviews.evidence.index import Index
from reviews.inspection import inspect
from reviews.metering import model_for
from reviews.model.asking import AskModel, ModelPaused
from reviews.models import Image, JudgedDimension, Review, Stages
from reviews.pipeline import judge_dimensions
from reviews.running.options import RunOptions
from reviews.running.stage import run_entry
from reviews.score import score
from reviews.signals import review_finished
from reviews.stopping import fail_review


@task("inspect", tries=5, give_up=fail_review)
def inspect_entry(lease: Lease) -> None:
    with _working_on(lease) as review, open_snapshot(review.submission) as snapshot:
        inspection, index = inspect(Corpus(snapshot), review.version.rubric)
    stages = Stages(review=review, inspection=inspection)
    stages.index.save("index", ContentFile(index.dump()), save=False)
    with lease.finishing():
        stages.save()
        advance(review, Review.State.RUNNING)


@task("sandbox", tries=8, give_up=fail_review)
def run_in_sandbox(lease: Lease) -> None:
    started = time.monotonic()
    with _working_on(lease) as review, open_snapshot(review.submission) as snapshot:
        rubric, commands = review.version.rubric, review.submission.commands
        ask_model = model_for(review, lease) if rubric.journeys else None
        run, pictures = run_entry(snapshot, rubric, commands, ask_model, RunOptions(), _baseline(review))
    images = [Image(review=review, name=name) for name in pictures]
    for image in images:
        image.file.save(image.name, ContentFile(pictures[image.name]), save=False)
    with lease.finishing():
        Image.objects.bulk_create(images)
        Stages.objects.filter(review=review).update(run=run, run_seconds=time.monotonic() - started)
        advance(review, Review.State.JUDGING)


# This worker holds many reviews at once, so most that die with it are innocent: hence the many tries.
@task("judge", tries=20, give_up=fail_review)
def judge_entry(lease: Lease) -> None:
    started = time.monotonic()
    with _working_on(lease) as review:
        stages = review.stages
        if ask_model := model_for(review, lease):
            _judge_what_is_left(review, ask_model)
    assert stages.inspection
    assert stages.run
    review.refresh_from_db(fields=["spending"])
    judgements = dict(review.judged.values_list("position", "judgement"))
    seconds = {"run": stages.run_seconds, "judge": time.monotonic() - started}
    report = score(review.version.rubric, stages.inspection, stages.run, judgements, review.spending, seconds)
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
        pause_reviews(review.contest, pause.message)
        raise Hold from pause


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
