"""Against a real llama-server: LLAMA_SERVER_URL=http://127.0.0.1:8089/v1 pytest -m llama

Any model will do. A tiny one judges badly, which shows that nonsense never becomes a score. Start the
server with `-c 8192`, and for a tiny model `--repeat-penalty 1.5`, or it rambles until it is cut off.
"""

import os

import pytest

from reviews.model.asking import ModelFailure, Question, Turn
from reviews.model.client import connect, probe
from reviews.model.endpoint import Endpoint
from reviews.pipeline import review_snapshot
from standards.rubric import Criterion, Dimension, Rubric
from tests.support.snapshots import snapshot_of

pytestmark = pytest.mark.llama

FILES = {
    "README.md": "# Fetcher\n\nInstall it with pip install fetcher.\n",
    "src/app.py": "def fetch(address):\n    for attempt in range(3):\n        return download(address)\n",
}
CRITERIA = (Criterion(name="Retries", max=2, proof="code"), Criterion(name="Says how to install", max=1))


@pytest.fixture
def endpoint():
    address = os.environ["LLAMA_SERVER_URL"]
    return Endpoint(base_url=address, model="any", provider="llama.cpp", reply_tokens=300, concurrency=1)


def test_the_probe_gets_the_shape_that_it_asked_for(endpoint):
    reply = probe(endpoint)
    assert "".join(reply.text.split()) in ('{"ok":true}', '{"ok":false}')
    assert reply.usage.completion_tokens > 0


def test_a_choice_comes_with_its_probability(endpoint):
    shape = {"type": "object", "properties": {"sky": {"enum": ["blue", "red"]}}, "required": ["sky"]}
    turn = Turn(role="user", content="What colour is the sky? Reply in JSON.")
    reply = connect(endpoint)(Question(stage="journey", turns=(turn,), shape=shape, wants_confidence=True))
    assert 0 < reply.confidence <= 1


def test_an_overflow_names_the_setting(endpoint):
    question = Question(stage="answer", turns=(Turn(role="user", content="a b " * 150_000),), shape={})
    with pytest.raises(ModelFailure) as caught:
        connect(endpoint)(question)
    assert "PROOFMARK_LLM_CONTEXT_TOKENS" in str(caught.value.message)


def test_a_review_finishes_and_every_citation_is_in_the_commit(endpoint):
    rubric = Rubric(dimensions=(Dimension(name="Robustness", max=3, criteria=CRITERIA),))
    report = review_snapshot(snapshot_of(FILES), rubric, connect(endpoint)).report
    assert report.usage.calls >= 3
    for criterion in report.dimensions[0].criteria:
        print(criterion.low, criterion.high, criterion.reason, criterion.citations)
        assert str(criterion.reason)
        assert criterion.low == 0 or criterion.citations
        for citation in criterion.citations:
            assert citation.quote.splitlines()[0] in FILES[citation.path].splitlines()[citation.line - 1]
