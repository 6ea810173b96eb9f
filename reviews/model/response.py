"""Reading what an endpoint sent back: a completion, or one of the ways to say no."""

import json
import math
import re
import time
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from reviews.model.asking import ModelFailure, ModelPaused, Question, RateLimited, Usage
from reviews.model.endpoint import Endpoint
from reviews.model.request import prompt_tokens
from values.messages import Message, say

OUT_OF_MONEY = re.compile(r"insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded")
TOO_LONG = re.compile(r"exceed_context_size|context[ _](length|size|window)|too long", re.IGNORECASE)
# An error may repeat the prompt, and an entry's words must not pause a contest: there, quotes are escaped.
NO_SUCH_MODEL = re.compile(r'"(model_not_found|Model Not Exist)"')
MODERATED = re.compile(r"Content Exists Risk|content_filter|content_policy|moderation")
ABOUT_FORMAT = re.compile(r"response_format|json_schema")
# Our estimate runs high, but never by this much: fewer tokens than this share were not all of the prompt.
LEAST_SHARE_READ = 0.6


class Response(NamedTuple):
    status: int
    text: str
    retry_after: str = ""


class Hiccup(ModelFailure):
    """A failure that is worth another attempt."""

    def __init__(self, message: Message, retry_after: float | None = None, passing: bool = True) -> None:
        super().__init__(message, passing)
        self.retry_after = retry_after


class Rejection(ModelFailure):
    """The server turned the request down, perhaps only for a part that it does not know."""

    def __init__(self, message: Message, complaint: str) -> None:
        super().__init__(message)
        self.complaint = complaint


class Token(BaseModel):
    token: str
    logprob: float


class Logprobs(BaseModel):
    content: list[Token] | None = None


class Said(BaseModel):
    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Said
    finish_reason: str | None = None
    logprobs: Logprobs | None = None


class CacheCount(BaseModel):
    cached_tokens: int | None = None


class Count(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_cache_hit_tokens: int | None = None
    prompt_tokens_details: CacheCount | None = None


class Completion(BaseModel):
    choices: list[Choice]
    model: str | None = None
    system_fingerprint: str | None = None
    usage: Count | None = None


def read_completion(response: Response) -> Completion:
    if response.status != 200:
        raise _objection(response)
    try:
        completion = Completion.model_validate_json(response.text)
    except ValidationError:
        completion = Completion(choices=[])
    if not completion.choices:
        detail = _detail(response.text)
        raise Hiccup(say("The model's endpoint sent no chat completion: “%(detail)s”", detail=detail))
    return completion


def usage_of(completion: Completion, question: Question, endpoint: Endpoint) -> Usage:
    """A server that counts nothing is charged our estimate, so that a spending limit still holds."""
    count = completion.usage or Count()
    prompt = count.prompt_tokens or prompt_tokens(question)
    cached = count.prompt_cache_hit_tokens or (count.prompt_tokens_details or CacheCount()).cached_tokens or 0
    written = count.completion_tokens or 0
    price = endpoint.price(prompt, cached, written)
    return Usage(calls=1, prompt_tokens=prompt, cached_tokens=cached, completion_tokens=written, price=price)


def check_prompt_was_read(
    completion: Completion, usage: Usage, question: Question, endpoint: Endpoint
) -> None:
    """Ollama cuts a prompt that overflows its context, and answers as if nothing had happened."""
    if endpoint.provider_name != "ollama" and completion.system_fingerprint != "fp_ollama":
        return
    sent = prompt_tokens(question)
    if usage.prompt_tokens < sent * LEAST_SHARE_READ:
        raise ModelFailure(
            say(
                "Ollama read only %(read)s of about %(sent)s tokens. "
                "Start it with OLLAMA_CONTEXT_LENGTH=%(window)s.",
                read=usage.prompt_tokens,
                sent=sent,
                window=endpoint.window,
            )
        )


def text_of(choice: Choice) -> str:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise ModelFailure(_declined())
    if choice.finish_reason == "length":
        raise ModelFailure(say("The model's reply was cut off. Raise PROOFMARK_LLM_REPLY_TOKENS."))
    if choice.finish_reason in ("insufficient_system_resource", "aborted"):
        raise Hiccup(say("The provider broke off the model's reply."))
    text = _unwrapped(choice.message.content or "")
    if not text:
        raise Hiccup(say("The model's reply was empty."), passing=False)
    return text


def confidence_of(choice: Choice, shape: dict[str, Any]) -> float | None:
    """The probability of the least certain closed choice (an enum or an integer) in the reply."""
    tokens = (choice.logprobs and choice.logprobs.content) or []
    text = "".join(token.token for token in tokens)
    owners = [position for position, token in enumerate(tokens) for _ in token.token]
    chances = []
    for name, field in shape.get("properties", {}).items():
        values = list(re.finditer(rf'"{re.escape(name)}"\s*:\s*"?([^",}}\s]+)', text))
        if values and re.search("enum|integer", json.dumps(field)):
            positions = set(owners[values[-1].start(1) : values[-1].end(1)])
            chances.append(math.exp(sum(tokens[position].logprob for position in positions)))
    return min(chances, default=None)


def _unwrapped(content: str) -> str:
    """Without the thinking and the Markdown fence that some models put round their JSON."""
    text = content.strip()
    if not text.startswith(("{", "```")) and (text.startswith("<think>") or "</think>" in text):
        text = text.partition("</think>")[2].strip()
    fenced = re.fullmatch(r"[^{`]*```(?:json)?\s*(\{.*\})\s*```[^{`]*", text, re.DOTALL)
    return fenced[1] if fenced else text


def _objection(response: Response) -> Exception:
    status, text = response.status, response.text
    if status in (400, 403) and MODERATED.search(text):
        return ModelFailure(_declined())
    if pause := _reason_to_pause(response):
        return ModelPaused(pause)
    if status == 429:
        return RateLimited(_seconds(response.retry_after))
    detail = _detail(text)
    if status in (400, 413, 422, 500) and TOO_LONG.search(text):
        return ModelFailure(
            say(
                "The prompt does not fit the model. Set PROOFMARK_LLM_CONTEXT_TOKENS to its context size. "
                "It said: “%(detail)s”",
                detail=detail,
            )
        )
    message = say("The model's endpoint answered HTTP %(status)s: “%(detail)s”", status=status, detail=detail)
    if status in (400, 422) or ABOUT_FORMAT.search(text):
        return Rejection(message, text)
    if status in (408, 409) or status >= 500:
        return Hiccup(message, _seconds(response.retry_after))
    return ModelFailure(message)


def _reason_to_pause(response: Response) -> Message | None:
    # What a provider says of a bad key often repeats part of it, so its words are left out.
    if response.status == 401:
        return say("The model's provider refused the key. Check PROOFMARK_LLM_API_KEY.")
    if response.status == 403:
        return say("The model's provider denies access to this key, model or region (HTTP 403).")
    if response.status == 402 or (response.status == 429 and OUT_OF_MONEY.search(response.text)):
        return say("The account with the model's provider has no balance left. Add credit, then resume.")
    if response.status in (404, 405) or 300 <= response.status < 400 or NO_SUCH_MODEL.search(response.text):
        return say(
            "No such model is served at that address (HTTP %(status)s). "
            "Check PROOFMARK_LLM_MODEL, and PROOFMARK_LLM_BASE_URL, which usually ends in /v1.",
            status=response.status,
        )
    return None


def _declined() -> Message:
    return say("The model's provider declined this content, so it could not be judged.")


def _detail(body: str) -> str:
    said = re.search(r'"message"\s*:\s*"((?:[^"\\]|\\.)*)"', body)
    return " ".join((said[1] if said else body).split())[:200]


def _seconds(retry_after: str) -> float | None:
    """Retry-After is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    try:
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    except ValueError:
        return None
