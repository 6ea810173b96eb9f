from concurrent.futures import ThreadPoolExecutor

import pytest

from reviews.model.asking import ModelFailure, Question, Turn, Usage
from reviews.model.cache import FolderStore, cached
from reviews.model.client import connect
from reviews.model.endpoint import Endpoint
from reviews.model.ledger import Ledger, Spending
from tests.support.model_server import ModelServer, Raw, completion

QUESTION = Question(stage="answer", turns=(Turn(role="user", content="是否 " * 20),), shape={})


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def remembering(server, tmp_path):
    def remembering(**settings):
        endpoint = Endpoint(**{"base_url": server.url, "model": "m", **settings})
        return cached(connect(endpoint), endpoint, FolderStore(tmp_path / "cache"))

    return remembering


def test_a_question_asked_again_costs_nothing(server, remembering):
    first, second = remembering()(QUESTION), remembering(api_key="new", concurrency=2)(QUESTION)
    assert second == first.model_copy(update={"usage": Usage()})
    assert (first.usage.calls, len(server.requests)) == (1, 1)


def test_another_model_setting_or_vote_is_asked_afresh(server, remembering):
    remembering()(QUESTION)
    remembering(model="other")(QUESTION)
    remembering(thinking=True)(QUESTION)
    remembering()(QUESTION.model_copy(update={"vote": 1}))
    assert len(server.requests) == 4


def test_a_reply_that_is_not_json_is_not_kept(server, remembering):
    server.respond = lambda body: "Sorry?"
    remembering()(QUESTION)
    remembering()(QUESTION)
    assert len(server.requests) == 2


def test_a_damaged_entry_is_replaced(server, remembering, tmp_path):
    remembering()(QUESTION)
    next((tmp_path / "cache").iterdir()).write_bytes(b'{"te\xff')
    assert [remembering()(QUESTION).usage.calls for _ in range(2)] == [1, 0]


def test_the_ledger_adds_up_calls_from_many_threads_by_stage(server):
    ledger = Ledger()
    ask = ledger.wrap(connect(Endpoint(base_url=server.url, model="m", input_price=1e6, output_price=0)))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(ask, [QUESTION] * 30 + [QUESTION.model_copy(update={"stage": "gather"})] * 10))
    spent = ledger.spending()
    assert (spent.calls, spent.prompt_tokens, spent.price) == (40, 600, 600)
    assert {stage: usage.calls for stage, usage in spent.stages.items()} == {"answer": 30, "gather": 10}
    assert (spent.models, spent.fingerprints) == (("m",), ("fp_loopback",))
    twice = sum([spent, Spending.model_validate_json(spent.model_dump_json())], Spending())
    assert (twice.calls, twice.stages["gather"].calls, twice.models) == (80, 20, ("m",))


def test_a_reply_that_was_cut_off_is_still_paid_for(server):
    server.respond = lambda body: Raw(200, body=completion("x" * 400, body, finish_reason="length"))
    ledger = Ledger()
    with pytest.raises(ModelFailure):
        ledger.wrap(connect(Endpoint(base_url=server.url, model="m")))(QUESTION)
    assert (ledger.spending().calls, ledger.spending().completion_tokens) == (1, 100)
