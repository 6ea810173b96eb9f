"""The way to a real model: the limit on calls at once, the deadline and the one layer of retries."""

import os
import random
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from reviews.model.asking import AskModel, ModelFailure, Question, RateLimited, Reply, Turn, Usage
from reviews.model.endpoint import Endpoint
from reviews.model.request import dispensable_part, request_body
from reviews.model.response import (
    Completion,
    Hiccup,
    Rejection,
    check_prompt_was_read,
    confidence_of,
    read_completion,
    text_of,
    usage_of,
)
from values.messages import Message, Refusal, say

Slot = Callable[[], AbstractContextManager[object]]

FAILURES_TO_BE_DOWN = 3
SECONDS_DOWN = 10
PROBE_SECONDS = 60


def connect(endpoint: Endpoint, slot: Slot | None = None) -> AskModel:
    """`slot()` is entered around each HTTP attempt, and a 429 passes through it as `RateLimited`."""
    if not endpoint.configured:
        raise Refusal(say("No model is set up. Set PROOFMARK_LLM_BASE_URL and PROOFMARK_LLM_MODEL."))
    semaphore = threading.Semaphore(endpoint.concurrency)
    return Client(endpoint, slot or (lambda: semaphore)).ask


def probe(endpoint: Endpoint) -> Reply:
    """One small real call. It raises ModelFailure or ModelPaused with what is wrong."""
    shape = {
        "type": "object",
        "properties": {"ok": {"type": "boolean"}},
        "required": ["ok"],
        "additionalProperties": False,
    }
    turn = Turn(role="user", content='Reply with this JSON and nothing else: {"ok": true}')
    impatient = endpoint.model_copy(update={"attempts": 1, "deadline": min(endpoint.deadline, PROBE_SECONDS)})
    return connect(impatient)(Question(stage="probe", turns=(turn,), shape=shape))


@dataclass
class Call:
    """One question on its way through the attempts."""

    question: Question
    refused: frozenset[str]
    usage: Usage = field(default_factory=Usage)
    waited: float = 0  # between attempts; the wait for a slot is not the call's own time
    failures: int = 0


class Outage:
    """After a few calls in a row have used up their retries, the next ones fail at once for a while."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._last: tuple[float, Message] | None = None

    def check(self) -> None:
        with self._lock:
            if self._last and self._failures >= FAILURES_TO_BE_DOWN and time.monotonic() < self._last[0]:
                raise ModelFailure(self._last[1], passing=True)

    def note_failure(self, message: Message) -> None:
        with self._lock:
            self._failures += 1
            self._last = (time.monotonic() + SECONDS_DOWN, message)

    def note_answer(self) -> None:
        with self._lock:
            self._failures = 0


class Client:
    def __init__(self, endpoint: Endpoint, slot: Slot) -> None:
        self._endpoint = endpoint
        self._slot = slot
        self._outage = Outage()
        self._refused: frozenset[str] = frozenset()
        self._opening = threading.Lock()

    def ask(self, question: Question) -> Reply:
        call = Call(question, self._refused)
        try:
            return self._persist(call)
        except ModelFailure as failure:
            final = ModelFailure(failure.message, failure.passing)
            final.usage = call.usage
            raise final from None

    def _persist(self, call: Call) -> Reply:
        while True:
            body = request_body(call.question, self._endpoint, call.refused)
            try:
                return self._reply(call, self._attempt(call, body))
            except Rejection as rejection:
                if not (part := dispensable_part(body, rejection.complaint)):
                    raise
                call.refused |= {part}
            except RateLimited as limited:
                busy = say("The model's provider is limiting our calls (HTTP 429).")
                # Limits are mostly by the minute, which the usual attempts would not outlast.
                self._back_off(call, Hiccup(busy, limited.retry_after), self._endpoint.attempts * 2)
            except Hiccup as hiccup:
                self._back_off(call, hiccup, self._endpoint.attempts)

    def _attempt(self, call: Call, body: dict[str, object]) -> Completion:
        with self._opening:
            # Importing openai takes most of a second, which a review served from the cache need not pay.
            from reviews.model.transport import transport_to

            transport = transport_to(self._endpoint, os.getpid())
        with self._slot():
            self._outage.check()
            started = time.monotonic()
            try:
                return read_completion(transport.post(body, self._seconds_left(call)))
            except TimeoutError:
                late = say("The model did not answer in %(seconds)g s.", seconds=self._endpoint.deadline)
                self._outage.note_failure(late)
                raise ModelFailure(late, passing=True) from None
            finally:
                call.usage += Usage(seconds=time.monotonic() - started)

    def _reply(self, call: Call, completion: Completion) -> Reply:
        self._outage.note_answer()
        self._refused |= call.refused
        usage = usage_of(completion, call.question, self._endpoint)
        call.usage += usage
        check_prompt_was_read(completion, usage, call.question, self._endpoint)
        choice = completion.choices[0]
        return Reply(
            text=text_of(choice),
            model=completion.model or self._endpoint.model,
            fingerprint=completion.system_fingerprint or "",
            usage=call.usage,
            confidence=confidence_of(choice, call.question.shape) if call.question.wants_confidence else None,
        )

    def _back_off(self, call: Call, hiccup: Hiccup, attempts: int) -> None:
        """Wait for the next attempt, or give up where none is left or it would come too late."""
        wait = hiccup.retry_after or self._endpoint.backoff * 2**call.failures * random.uniform(0.5, 1)
        call.failures += 1
        if call.failures >= attempts or wait >= self._seconds_left(call):
            if hiccup.passing:
                self._outage.note_failure(hiccup.message)
            raise hiccup
        time.sleep(wait)
        call.waited += wait

    def _seconds_left(self, call: Call) -> float:
        return self._endpoint.deadline - call.usage.seconds - call.waited
