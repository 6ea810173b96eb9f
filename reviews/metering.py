"""The model as workers use it: cached, charged to the contest, and stopped when it should be."""

from functools import cache

from django.db import transaction
from django.db.models import F

from contests.models import Contest
from jobs.database_thread import on_database_thread
from jobs.queueing import Lease, LeaseLost, TryLater
from reviews.model.asking import AskModel, ModelFailure, ModelPaused, Question, Reply
from reviews.model.cache import cached
from reviews.model.endpoint import Endpoint
from reviews.model.ledger import Ledger, Spending
from reviews.models import CachedReply, Review
from reviews.slots import Slots, provide_slots
from values.messages import say

TRIES_THROUGH_AN_OUTAGE = 6  # after these, the points that the model did not answer are left open


def model_for(review: Review, lease: Lease) -> AskModel | None:
    endpoint = Endpoint(model=review.model) if review.model else Endpoint()
    if not endpoint.configured or review.submission.dry_run:
        return None
    provide_slots(endpoint.concurrency)
    client = _client(endpoint)

    def ask(question: Question) -> Reply:
        _check_may_ask(review, lease, endpoint)
        ledger = Ledger()
        try:
            return ledger.wrap(client)(question)
        except ModelFailure as failure:
            if failure.passing and lease.job.tries < TRIES_THROUGH_AN_OUTAGE:
                raise TryLater(failure.message) from failure
            raise
        finally:
            _charge(review, ledger.spending())

    return cached(ask, endpoint, ContestStore(review.contest))


class ContestStore:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest

    @on_database_thread
    def get(self, key: str) -> str | None:
        return (
            CachedReply.objects.filter(contest=self._contest, key=key).values_list("reply", flat=True).first()
        )

    @on_database_thread
    def put(self, key: str, value: str) -> None:
        reply = CachedReply(contest=self._contest, key=key, reply=value)
        CachedReply.objects.bulk_create([reply], ignore_conflicts=True)


@cache
def _client(endpoint: Endpoint) -> AskModel:
    from reviews.model.client import connect

    return connect(endpoint, Slots(endpoint.concurrency).take)


@on_database_thread
def _check_may_ask(review: Review, lease: Lease, endpoint: Endpoint) -> None:
    if not lease.row.exists():
        raise LeaseLost
    contests = Contest.objects.filter(pk=review.contest.pk)
    paused_because, limit, spent = contests.values_list("paused_because", "spending_limit", "spent").get()
    if paused_because:
        raise ModelPaused(paused_because)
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


@on_database_thread
@transaction.atomic
def _charge(review: Review, spending: Spending) -> None:
    reviews = Review.objects.select_for_update().filter(pk=review.pk)
    for so_far in reviews.order_by().values_list("spending", flat=True):
        reviews.update(spending=so_far + spending)
    if spending.usage.price:
        Contest.objects.filter(pk=review.contest.pk).update(spent=F("spent") + spending.usage.price)
