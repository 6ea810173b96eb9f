"""A question as the body of a request, less whatever this server has turned down before."""

import json
from typing import Any

from reviews.model.asking import Question
from reviews.model.endpoint import Endpoint
from reviews.model.tokens import count_tokens

VOTE_TEMPERATURE = 0.7
LEAST_REPLY_TOKENS = 512
DISPENSABLE = ("logprobs", "temperature", "reasoning_effort", "chat_template_kwargs", "max_tokens")


def prompt_tokens(question: Question) -> int:
    return sum(count_tokens(turn.content) for turn in question.turns)


def request_body(question: Question, endpoint: Endpoint, refused: frozenset[str]) -> dict[str, Any]:
    dialect = endpoint.dialect
    room = max(endpoint.window - prompt_tokens(question), LEAST_REPLY_TOKENS)
    body: dict[str, Any] = {
        "model": endpoint.model,
        "messages": [{"role": turn.role, "content": _encodable(turn.content)} for turn in question.turns],
        dialect.cap_field: min(endpoint.reply_tokens or dialect.reply_tokens, room),
    }
    if dialect.takes_temperature:
        body["temperature"] = VOTE_TEMPERATURE if question.vote else 0
    if endpoint.thinking is not None:
        body |= dialect.thinking_on if endpoint.thinking else dialect.thinking_off
    if question.wants_confidence and dialect.gives_probabilities:
        body["logprobs"] = True
    if dialect.format == "json_schema" and "json_schema" not in refused:
        schema = {"name": "reply", "strict": True, "schema": question.shape}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    else:
        body["messages"][0]["content"] += f"\n\nThe JSON schema of your reply: {json.dumps(question.shape)}"
        if "json_object" not in refused:
            body["response_format"] = {"type": "json_object"}
    return {name: value for name, value in body.items() if name not in refused}


def dispensable_part(body: dict[str, Any], complaint: str) -> str | None:
    """What to leave out after a server turned `body` down: the part that it names, else the format."""
    for name in DISPENSABLE:
        if name in body and name in complaint:
            return name
    return body["response_format"]["type"] if "response_format" in body else None


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
