import pytest

from reviews.corpus import Corpus
from reviews.facts.establish import establish_facts
from tests.support.snapshots import snapshot_of


@pytest.fixture
def facts_of():
    """The facts of `{path: text or bytes}`. Every source is checked to quote the line that it names."""

    def establish(files, declared=(), submodule=None, **fields):
        snapshot = snapshot_of({**files, submodule: b""} if submodule else files, **fields)
        if submodule:
            snapshot.files[submodule] = snapshot.files[submodule]._replace(kind="submodule")
        corpus = Corpus(snapshot)
        facts = establish_facts(corpus, declared)
        for fact in facts.values():
            assert fact.value is not None or str(fact.reason)
            for source in fact.sources:
                assert source.quote in corpus.lines(source.path)[source.line - 1]
        return facts

    return establish
