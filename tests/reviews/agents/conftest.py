from fractions import Fraction

import pytest

from reviews.agents.judge import judge_dimension
from reviews.agents.options import AgentOptions
from reviews.corpus import Corpus
from reviews.evidence.index import build_index
from reviews.evidence.leads import find_leads
from reviews.model.client import connect
from reviews.model.endpoint import Endpoint
from standards.rubric import Dimension, Rubric
from tests.support.model_server import ModelServer
from tests.support.snapshots import snapshot_of


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def judge(model):
    """Judge one dimension of these criteria, through the real client."""

    def judge(files, *criteria, facts=None, flags=(), dimension=None, rubric=None, diff=None, **options):
        total = sum((criterion.max for criterion in criteria), Fraction(0))
        whole = Dimension(name="Robustness", max=total, criteria=criteria, **dimension or {})
        standard = Rubric(dimensions=(whole,), **rubric or {})
        index = build_index(Corpus(snapshot_of(files, diff=diff)))
        leads = find_leads(index, whole, facts or {})
        ask = connect(Endpoint(base_url=model.url, model="m", backoff=0))
        return judge_dimension(standard, 0, facts or {}, leads, index, ask, AgentOptions(**options), flags)

    return judge
