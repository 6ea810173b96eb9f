import json
import math
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from email.utils import formatdate

import pytest

from reviews.model.asking import ModelFailure, ModelPaused, Question, RateLimited, Turn
from reviews.model.client import FAILURES_TO_BE_DOWN, connect, probe
from reviews.model.endpoint import Endpoint
from tests.support.model_server import HANG, KEY, ModelServer, Raw, completion

SHAPE = {"type": "object", "properties": {"ok": {"type": "boolean"}}}
OK = '{"ok": true}'


def question(text="Is it so? Reply in JSON.", **fields):
    return Question(
        **{"stage": "answer", "turns": (Turn(role="user", content=text),), "shape": SHAPE, **fields}
    )


def endpoint_of(server, **settings):
    return Endpoint(**{"base_url": server.url, "model": "m", "api_key": KEY, "backoff": 0, **settings})


def error(status, message, **fields):
    return Raw(status, body={"error": {"message": message, **fields}})


def in_turn(*replies):
    waiting = iter(replies)
    return lambda body: next(waiting)


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


def test_a_reply_carries_the_model_its_tokens_and_their_price(server):
    usage = {"prompt_tokens": 1000, "completion_tokens": 50, "prompt_cache_hit_tokens": 600}
    server.respond = lambda body: Raw(200, body=completion(OK, usage=usage, model="m-1017"))
    reply = connect(endpoint_of(server, input_price=2, cached_price=0.04, output_price=8))(question())
    assert (reply.text, reply.model, reply.fingerprint) == (OK, "m-1017", "fp_loopback")
    assert (reply.usage.calls, reply.usage.prompt_tokens, reply.usage.cached_tokens) == (1, 1000, 600)
    assert reply.usage.price == pytest.approx((400 * 2 + 600 * 0.04 + 50 * 8) / 1e6)


def test_without_prices_the_price_is_unknown_and_not_zero(server):
    assert probe(endpoint_of(server)).usage.price is None


@pytest.mark.parametrize(
    ("provider", "format_", "fields"),
    [
        (
            "deepseek",
            "json_object",
            {"max_tokens": 32000, "temperature": 0, "thinking": {"type": "disabled"}},
        ),
        ("openai", "json_schema", {"max_completion_tokens": 16000, "reasoning_effort": "none"}),
        ("ollama", "json_schema", {"max_tokens": 8192, "temperature": 0, "reasoning_effort": "none"}),
        *[
            (name, "json_schema", {"max_tokens": 8192, "temperature": 0, "chat_template_kwargs": switch})
            for name in ("llama.cpp", "vllm")
            for switch in [{"enable_thinking": False}]
        ],
    ],
)
def test_each_provider_is_asked_in_its_own_dialect(server, provider, format_, fields):
    connect(endpoint_of(server, provider=provider, thinking=False))(question())
    (body,) = server.requests
    assert body.pop("response_format")["type"] == format_
    assert (json.dumps(SHAPE) in body.pop("messages")[0]["content"]) == (format_ == "json_object")
    assert body == {"model": "m", **fields}


def test_the_prompt_and_the_reply_together_stay_within_the_context(server):
    connect(endpoint_of(server, context_tokens=4096))(question("word " * 2000))
    assert 512 <= server.requests[0]["max_tokens"] <= 4096 - 2000


def test_further_votes_are_sampled(server):
    connect(endpoint_of(server))(question(vote=1))
    assert server.requests[0]["temperature"] > 0


def test_a_server_that_rejects_schemas_is_asked_more_plainly_from_then_on(server):
    server.respond = lambda body: error(400, "Invalid request") if "response_format" in body else OK
    ask = connect(endpoint_of(server))
    assert [ask(question()).text, ask(question()).text] == [OK, OK]
    formats = [body.get("response_format", {}).get("type") for body in server.requests]
    assert formats == ["json_schema", "json_object", None, None]


def test_one_bad_request_does_not_cost_later_calls_their_schema(server):
    server.respond = in_turn(*[error(400, "No")] * 3, OK)
    ask = connect(endpoint_of(server))
    with pytest.raises(ModelFailure):
        ask(question())
    ask(question())
    assert server.requests[-1]["response_format"]["type"] == "json_schema"


def test_a_parameter_that_the_server_names_is_left_out(server):
    server.respond = lambda body: error(400, "Unsupported: 'temperature'") if "temperature" in body else OK
    assert connect(endpoint_of(server))(question()).text == OK
    assert server.requests[-1]["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(
    "content", [f"<think>{{hm}}</think>\n{OK}", f"hm</think>{OK}", f"Here:\n```json\n{OK}\n```", f"\n\n{OK} "]
)
def test_thinking_and_markdown_fences_are_taken_off(server, content):
    server.respond = lambda body: content
    assert connect(endpoint_of(server))(question()).text == OK


def test_a_think_tag_that_the_reply_only_quotes_stays(server):
    server.respond = lambda body: '{"quote": "</think>```json {} ```"}'
    assert json.loads(connect(endpoint_of(server))(question()).text) == {"quote": "</think>```json {} ```"}


@pytest.mark.parametrize(
    "hiccup",
    [
        error(500, "Oops"),
        error(503, "Overloaded"),
        Raw(200, body="\n\n\n"),
        Raw(200, {"Content-Type": "text/html"}, "<html>Sign in</html>"),
        Raw(200, body={"error": {"message": "upstream"}}),
        Raw(200, {"Content-Length": 500, "Connection": "close"}, '{"choi'),
        "     ",
        Raw(200, body=completion(None)),
        Raw(200, body=completion("{", finish_reason="insufficient_system_resource")),
        Raw(200, body=completion("{", finish_reason="aborted")),
    ],
)
def test_a_hiccup_is_retried_a_fixed_number_of_times(server, hiccup):
    server.respond = in_turn(hiccup, OK, *[hiccup] * 3)
    ask = connect(endpoint_of(server, attempts=3))
    assert ask(question()).text == OK
    with pytest.raises(ModelFailure):
        ask(question())
    assert len(server.requests) == 5


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (Raw(200, body=completion('{"ok": tr', finish_reason="length")), "cut off"),
        (Raw(200, body=completion("", finish_reason="content_filter")), "declined"),
        (Raw(200, body={"choices": [{"message": {"refusal": "I cannot."}}]}), "declined"),
        (error(400, "Content Exists Risk"), "declined"),
        (error(400, "too many", type="exceed_context_size_error"), "PROOFMARK_LLM_CONTEXT_TOKENS"),
        (error(500, "the request exceeds the available context size"), "PROOFMARK_LLM_CONTEXT_TOKENS"),
    ],
)
def test_what_a_retry_cannot_mend_fails_at_once_with_its_cause(server, response, cause):
    server.respond = lambda body: response
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint_of(server))(question())
    assert cause in str(caught.value.message)
    assert (caught.value.passing, len(server.requests)) == (False, 1)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(401, f"Incorrect API key: {KEY}"), "PROOFMARK_LLM_API_KEY"),
        (error(402, "Insufficient Balance"), "no balance"),
        (error(429, "Quota", code="credit_balance_exhausted"), "no balance"),
        (error(429, "Quota", code="project_spend_limit_exceeded"), "no balance"),
        (error(429, "Quota", type="insufficient_quota"), "no balance"),
        (error(403, "Country not supported"), "region"),
        (error(404, "model 'm' not found"), "PROOFMARK_LLM_MODEL"),
        (error(400, "Model Not Exist"), "PROOFMARK_LLM_MODEL"),
        (Raw(307, {"Location": "/elsewhere"}), "PROOFMARK_LLM_BASE_URL"),
    ],
)
def test_what_only_a_person_can_mend_pauses_the_work(server, response, cause):
    server.respond = lambda body: response
    with pytest.raises(ModelPaused) as caught:
        connect(endpoint_of(server))(question())
    assert cause in str(caught.value.message)
    assert KEY not in repr(caught.value)
    assert len(server.requests) == 1


def test_an_entrys_words_that_an_error_repeats_do_not_pause_the_work(server):
    server.respond = lambda body: error(400, f"Invalid: {body['messages'][0]['content']}")
    with pytest.raises(ModelFailure):
        connect(endpoint_of(server))(question('if code in ("insufficient_quota", "model_not_found"):'))


def test_a_rate_limit_is_given_twice_the_attempts(server):
    server.respond = lambda body: error(429, "Rate limit reached: tokens per minute")
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint_of(server, attempts=3))(question())
    assert (caught.value.passing, len(server.requests)) == (True, 6)


def test_a_key_that_the_server_echoes_is_hidden(server):
    server.respond = lambda body: error(500, f"Bad header Bearer {KEY}")
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint_of(server))(question())
    assert "Bearer [key]" in str(caught.value.message)


def test_openai_variables_are_never_sent(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "not-ours")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: not-ours\nAuthorization: Bearer not-ours")
    connect(endpoint_of(server, api_key=""))(question())
    assert "not-ours" not in str(server.headers[0])


def test_a_lone_surrogate_does_not_break_the_call(server):
    assert connect(endpoint_of(server))(question("name \udcd6.txt")).text == OK


def drip():
    for _ in range(600):
        yield b"\n"
        time.sleep(0.05)
    yield json.dumps(completion(OK)).encode()


@pytest.mark.parametrize("respond", [lambda body: HANG, lambda body: Raw(200, body=drip())])
def test_the_deadline_holds_against_silence_and_against_dripping(server, respond):
    server.respond = respond
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint_of(server, deadline=0.3))(question())
    assert (str(caught.value.message), caught.value.passing) == ("The model did not answer in 0.3 s.", True)


def test_retry_after_is_obeyed_outside_the_slot_which_learns_of_it(server):
    events = []

    @contextmanager
    def slot():
        events.append(time.monotonic())
        try:
            yield
        except RateLimited as limited:
            events.append(limited.retry_after)
            raise

    server.respond = in_turn(Raw(429, {"Retry-After": "0.3"}), OK)
    connect(endpoint_of(server), slot)(question())
    first, retry_after, second = events
    assert retry_after == 0.3
    assert second - first >= 0.3


@pytest.mark.parametrize("retry_after", ["3600", formatdate(4_000_000_000, usegmt=True)])
def test_a_wait_past_the_deadline_is_not_begun(server, retry_after):
    server.respond = lambda body: Raw(429, {"Retry-After": retry_after})
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint_of(server))(question())
    assert (caught.value.passing, len(server.requests)) == (True, 1)


def test_once_the_endpoint_is_down_calls_fail_without_trying(server):
    server.respond = lambda body: error(502, "Bad gateway")
    ask = connect(endpoint_of(server, attempts=2))
    for _ in range(23):
        with pytest.raises(ModelFailure) as caught:
            ask(question())
        assert caught.value.passing
    assert len(server.requests) == 2 * FAILURES_TO_BE_DOWN


def test_a_closed_port_is_named():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        with pytest.raises(ModelFailure) as caught:
            probe(Endpoint(base_url=address, model="m"))
    assert str(caught.value.message) == "The model's endpoint at 127.0.0.1 could not be reached."


def test_no_more_calls_run_at_once_than_the_setting_allows(server):
    server.delay = 0.02
    with ThreadPoolExecutor(24) as pool:
        replies = list(pool.map(connect(endpoint_of(server, concurrency=3)), [question()] * 24))
    assert [reply.text for reply in replies] == [OK] * 24
    assert server.most_at_once <= 3


@pytest.mark.parametrize(("provider", "fingerprint"), [("ollama", ""), ("other", "fp_ollama")])
def test_a_prompt_that_ollama_cut_in_silence_is_a_failure(server, provider, fingerprint):
    cut = completion(OK, usage={"prompt_tokens": 2050}, system_fingerprint=fingerprint)
    server.respond = lambda body: Raw(200, body=cut)
    ask = connect(endpoint_of(server, provider=provider))
    assert ask(question("some words " * 900)).text == OK
    with pytest.raises(ModelFailure) as caught:
        ask(question("some words " * 3000))
    assert "OLLAMA_CONTEXT_LENGTH=32768" in str(caught.value.message)


def test_confidence_is_the_probability_of_the_least_certain_choice(server):
    chances = {
        '{"why": "': 1,
        "hm": 0.01,
        '", "do": "': 1,
        "ta": 0.9,
        "p": 1,
        '", "on": ': 1,
        "1": 0.8,
        "2": 0.5,
    }
    answer = completion("".join(chances) + "}")
    tokens = [{"token": token, "logprob": math.log(chance)} for token, chance in chances.items()]
    answer["choices"][0]["logprobs"] = {"content": tokens}
    server.respond = lambda body: Raw(200, body=answer)
    shape = {"properties": {"why": {"type": "string"}, "do": {"enum": ["tap"]}, "on": {"type": "integer"}}}
    reply = connect(endpoint_of(server))(question(shape=shape, wants_confidence=True))
    assert server.requests[0]["logprobs"] is True
    assert reply.confidence == pytest.approx(0.4)


def test_openai_is_imported_only_when_a_call_is_made():
    program = "import sys, reviews.model.client; print('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
