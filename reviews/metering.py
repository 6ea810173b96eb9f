"""The model as workers use it: cached, charged to the contest, and stopped when it should be."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F

from contests.models import Contest
from jobs.database_thread import on_reading_thread, on_writing_thread
from jobs.outages import DATABASE_AWAY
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


class Receipt(NamedTuple):
    """What one question brought, and what it cost."""

    review: Review
    replies: list[CachedReply]
    spending: Spending


_unrecorded: list[Receipt] = []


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
                _unrecorded.append(Receipt(review, store.unsaved, ledger.spending()))
                _record_receipts()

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
def _record_receipts() -> None:
    """All that wait go in one transaction: a turn at SQLite's lock for each would hold the model back."""
    if receipts := _unrecorded[:]:
        try:
            with transaction.atomic():
                _record(receipts)
        except DATABASE_AWAY:
            raise  # they stay, for the next attempt
        except Exception:
            del _unrecorded[: len(receipts)]  # or they would fail every later call too
            raise
        del _unrecorded[: len(receipts)]


def _record(receipts: list[Receipt]) -> None:
    # Rows are locked in order of id, so that two workers never wait for each other.
    reviews = Review.objects.filter(pk__in=[receipt.review.pk for receipt in receipts]).order_by("pk")
    spendings = dict(reviews.select_for_update(no_key=True).values_list("pk", "spending"))
    replies, prices = [], defaultdict[int, float](float)
    for receipt in receipts:
        if receipt.review.pk in spendings:  # unless its contest has been deleted
            spendings[receipt.review.pk] += receipt.spending
            prices[receipt.review.contest.pk] += receipt.spending.price or 0
            replies += receipt.replies
    CachedReply.objects.bulk_create(replies, ignore_conflicts=True)
    for review, spending in spendings.items():
        Review.objects.filter(pk=review).update(spending=spending)
    for contest, price in sorted(prices.items()):
        if price:
            Contest.objects.filter(pk=contest).update(spent=F("spent") + price)
