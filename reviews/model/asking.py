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


class ModelPaused(Exception):
    """No call can work until a person acts (a bad key, no balance). Stages let this through."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


AskModel = Callable[[Question], Reply]
