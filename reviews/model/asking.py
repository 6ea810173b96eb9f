"""All that a stage knows of the model: one callable, from a question to a reply."""

from collections.abc import Callable
from typing import Any, Literal

from values.frozen import Frozen
from values.messages import Message


class Turn(Frozen):
    role: Literal["system", "user", "assistant"]
    content: str


class Question(Frozen):
    stage: str  # what the call is for, in the record of costs: "gather", "answer", "repair", "journey"
    turns: tuple[Turn, ...]
    shape: dict[str, Any]  # the JSON schema of the reply
    vote: int = 0  # tells repeated votes apart, so that the cache does not merge them
    wants_confidence: bool = False


class Usage(Frozen):
    calls: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0  # the part of prompt_tokens that the provider had cached
    completion_tokens: int = 0
    seconds: float = 0
    price: float | None = 0  # None where no prices are set

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            prompt_tokens=self.prompt_tokens + other.prompt_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            completion_tokens=self.completion_tokens + other.completion_tokens,
            seconds=self.seconds + other.seconds,
            price=None if self.price is None or other.price is None else self.price + other.price,
        )


class Reply(Frozen):
    text: str
    model: str
    fingerprint: str = ""
    usage: Usage
    confidence: float | None = None  # where it was asked for and the provider gives probabilities


class ModelFailure(Exception):
    """One call gave nothing usable. A stage catches this, and leaves the points open with the reason."""

    def __init__(self, message: Message, passing: bool = False) -> None:
        super().__init__(message, passing)
        self.message = message
        self.passing = passing  # an outage or a timeout: the same call may work later
        self.usage = Usage()  # what it cost all the same


class ModelPaused(Exception):
    """No call can work until a person acts (a bad key, no balance). Stages let this through."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class RateLimited(Exception):
    """HTTP 429, as it passes through the slot that a call holds. It never leaves the client."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__(retry_after)
        self.retry_after = retry_after  # in seconds, where the provider said


AskModel = Callable[[Question], Reply]
