"""The model as workers use it: cached, charged to the contest, and stopped when it should be."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial

from django.db import transaction
from django.db.models import Exists, F

from contests.models import Contest
from jobs.database_thread import on_reading_thread, on_writing_thread
from jobs.queueing import Lease, LeaseLost, TryLater
from reviews.model.asking import AskModel, ModelFailure, ModelPaused, Question, Reply
from reviews.model.cache import cached
from reviews.model.endpoint import Endpoint
from reviews.model.ledger import Ledger, Spending
from reviews.models import CachedReply, Review
from reviews.slots import Slots, provide_slots
from values.messages import say

PATIENCE_SECONDS = 1800  # with a call that hangs on each try

# The client is shared by all reviews, so each thread tells it what to check once it has a slot.
_check: ContextVar[Callable[[], None]] = ContextVar("check")


class ContestPaused(ModelPaused):
    """The contest was already paused when this call's turn came."""


def model_for(review: Review, lease: Lease, tries: int) -> AskModel | None:
    """An outage raises `TryLater`, until the job has had `tries` of them."""
    endpoint = Endpoint(model=review.model) if review.model else Endpoint()
    if not endpoint.configured or review.submission.dry_run:
        return None
    provide_slots(endpoint.concurrency)
    client = _client(endpoint)

    def ask(question: Question) -> Reply:
        _check.set(partial(_check_may_ask, review, lease, endpoint))
        ledger, store = Ledger(), ContestStore(review.contest)
        try:
            return cached(ledger.wrap(client), endpoint, store)(question)
        except ModelFailure as failure:
            tried = lease.tries_survived
            if failure.passing and tried < tries and tried * failure.usage.seconds < PATIENCE_SECONDS:
                raise TryLater(failure.message) from failure
            raise
        finally:
            if ledger.spending().stages:
                _record(review, store.unsaved, ledger.spending())

    return ask


class ContestStore:
    """New replies wait in `unsaved`, to be stored in one transaction with what they cost."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self.unsaved: list[CachedReply] = []

    @on_reading_thread
    def get(self, key: str) -> str | None:
        replies = CachedReply.objects.filter(contest=self._contest, key=key)
        return replies.values_list("reply", flat=True).first()

    def put(self, key: str, value: str) -> None:
        self.unsaved.append(CachedReply(contest=self._contest, key=key, reply=value))


@cache
def _client(endpoint: Endpoint) -> AskModel:
    from reviews.model.client import connect

    slots = Slots(endpoint.concurrency)

    @contextmanager
    def checked_slot() -> Iterator[None]:
        # Checked after the wait, or every call in line would go out past a cancellation or the limit.
        with slots.take():
            _check.get()()
            yield

    return connect(endpoint, checked_slot)


@on_reading_thread
def _check_may_ask(review: Review, lease: Lease, endpoint: Endpoint) -> None:
    contests = Contest.objects.filter(Exists(lease.row), pk=review.contest.pk)
    if not (row := contests.values_list("paused_because", "spending_limit", "spent").first()):
        raise LeaseLost
    paused_because, limit, spent = row
    if paused_because:
        raise ContestPaused(paused_because)
    if limit is None:
        return
    if endpoint.price(0, 0, 0) is None:
        raise ModelPaused(
            say(
                "The spending limit cannot be kept without the model's prices. "
                "Set PROOFMARK_LLM_INPUT_PRICE and PROOFMARK_LLM_OUTPUT_PRICE, or remove the limit."
            )
        )
    if spent >= limit:
        raise ModelPaused(say("The spending limit of %(limit)s has been reached.", limit=str(limit)))


@on_writing_thread
@transaction.atomic
def _record(review: Review, replies: list[CachedReply], spending: Spending) -> None:
    reviews = Review.objects.select_for_update(no_key=True).filter(pk=review.pk).order_by()
    for so_far in reviews.values_list("spending", flat=True):  # none, once the contest has been deleted
        reviews.update(spending=so_far + spending)
        CachedReply.objects.bulk_create(replies, ignore_conflicts=True)
        if spending.price:
            Contest.objects.filter(pk=review.contest.pk).update(spent=F("spent") + spending.price)
