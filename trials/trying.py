"""A trial: one repository, reviewed in a worker by a Standard that need not be published."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import File
from django.db import transaction

from accounts.models import User
from entries.credentials import access_with, seal_credential, unseal_credential
from entries.snapshot import Commands, Snapshot
from entries.sources.address import parse_address
from entries.sources.fetching import fetch
from entries.sources.limits import Limits
from entries.sources.pinning import locate
from entries.sources.stored import read_snapshot, write_snapshot
from entries.submitting import Offer
from jobs.queueing import Lease, task
from reviews.model.asking import AskModel, ModelPaused
from reviews.model.endpoint import Endpoint
from reviews.pipeline import review_snapshot
from reviews.slots import Slots, provide_slots
from standards.models import Standard
from standards.problems import Faulty
from standards.publishing import resolve_standard
from standards.rubric import Rubric
from trials.models import Screenshot, Trial
from values.messages import Refusal, Text, say

MOST_AT_ONCE = 3  # for each organiser, since no contest's spending limit covers a trial
MOST_KEPT = 30


def rubrics_of(standard: Standard) -> dict[str, Rubric]:
    """The draft as it would be published now, by category."""
    try:
        return {each.rubric.tag: each.rubric for each in resolve_standard(standard)}
    except Faulty as faulty:
        raise faulty.in_file(standard.name) from faulty


def start_trial(standard: Standard, category: str, offer: Offer, by: User) -> Trial:
    rubric, own = _choose(rubrics_of(standard), category), Trial.objects.visible_to(by)
    if rubric.needs_base and not offer.base_branch:
        raise Refusal(say("This Standard judges an upgrade. Give the base branch that it started from."))
    if own.filter(state=Trial.State.UNDER_WAY).count() >= MOST_AT_ONCE:
        raise Refusal(say("You have %(count)s trials under way. Wait for one to end.", count=MOST_AT_ONCE))
    credential = offer.credential or parse_address(offer.url).credential
    pin = locate(offer.url, access_with(credential), Limits(), offer.ref, offer.base_branch)
    with transaction.atomic():
        trial = Trial.objects.create(
            standard=standard, by=by, rubric=rubric, pin=pin, sealed_credential=seal_credential(credential)
        )
        run_trial.enqueue(trial.pk, lane=0)
        own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_KEPT:])).delete()
    return trial


@contextmanager
def open_trial_snapshot(trial: Trial) -> Iterator[Snapshot]:
    with trial.snapshot.storage.open(trial.snapshot.name) as file:
        yield read_snapshot(file)


def _choose(rubrics: dict[str, Rubric], category: str) -> Rubric:
    if category in rubrics:
        return rubrics[category]
    if not category and len(rubrics) == 1:
        return next(iter(rubrics.values()))
    raise Refusal(say("Choose one of this Standard's categories: %(tags)s.", tags=", ".join(rubrics)))


def _fail_trial(trial_id: int, reason: Text) -> None:
    Trial.objects.filter(pk=trial_id).update(state=Trial.State.FAILED, problem=reason, sealed_credential="")


@task("sandbox", tries=2, give_up=_fail_trial)
def run_trial(lease: Lease) -> None:
    trial = Trial.objects.filter(pk=lease.job.subject).first()
    if trial is None:
        raise Refusal(say("The trial has been deleted."))
    if not trial.snapshot:
        _store_snapshot(trial)
    try:
        with open_trial_snapshot(trial) as snapshot:
            outcome = review_snapshot(snapshot, trial.rubric, _model(), Commands())
    except ModelPaused as pause:
        raise Refusal(pause.message) from pause
    with lease.finishing():
        if Trial.objects.filter(pk=trial.pk).update(state=Trial.State.DONE, report=outcome.report):
            Screenshot.objects.bulk_create(
                Screenshot(trial=trial, name=name, content=image) for name, image in outcome.images.items()
            )


def _store_snapshot(trial: Trial) -> None:
    access = access_with(unseal_credential(trial.sealed_credential))
    with fetch(trial.pin, access, Limits()) as snapshot, tempfile.TemporaryFile() as draft:
        write_snapshot(snapshot, draft)
        trial.snapshot.save("trial", File(draft), save=False)
    Trial.objects.filter(pk=trial.pk).update(snapshot=trial.snapshot.name, sealed_credential="")


def _model() -> AskModel | None:
    endpoint = Endpoint()
    if not endpoint.configured:
        return None
    from reviews.model.client import connect

    provide_slots(endpoint.concurrency)
    return connect(endpoint, Slots(endpoint.concurrency).take)
