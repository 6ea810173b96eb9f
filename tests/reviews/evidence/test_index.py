import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviews.corpus import Corpus
from reviews.evidence.index import Index, build_index
from tests.support.snapshots import snapshot_of

FILES = {
    "api/client.ts": "export function parseHTTPHeaders(raw) {\n  return raw.split(':');\n}\n",
    "api/socket.ts": "const channel = new WebSocket(address);\n",
    "jobs/ratelimit.py": "def wait():\n    normalize(env)\n",
    "jobs/again.cj": "func withRetry(action) {\n    backoff()\n}\n",
    "docs/说明.md": "# 局限性\n\n只支持单个仓库。\n",
    "billing/run.py": "def total(rows):\n    return sum(rows)\n",
    "shipping/run.py": "def total(boxes):\n    return len(boxes)\n",
    "node_modules/x/index.js": "parseHTTPHeaders();\n",
}


def index_of(files):
    return build_index(Corpus(snapshot_of(files)))


def paths(excerpts):
    return [excerpt.path for excerpt in excerpts]


@pytest.fixture(scope="module")
def index():
    return index_of(FILES)


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("parsing of a header", "api/client.ts"),
        ("parse_http_headers", "api/client.ts"),
        ("websocket", "api/socket.ts"),
        ("ＷｅｂＳｏｃｋｅｔ", "api/socket.ts"),
        ("rate limiting", "jobs/ratelimit.py"),
        ("normalisation", "jobs/ratelimit.py"),
        ("environment", "jobs/ratelimit.py"),
        ("是否有重试机制", "jobs/again.cj"),
        ("写明了局限", "docs/说明.md"),
        ("库", "docs/说明.md"),
        ("the total for shipping", "shipping/run.py"),
    ],
)
def test_a_query_finds_the_file_that_says_it_in_another_form(index, query, path):
    assert paths(index.search(query))[0] == path


def test_what_is_absent_is_not_found(index):
    assert index.search("kubernetes") == []


@pytest.mark.parametrize("folder", ["billing", "./billing/", "billing/run.py"])
def test_a_search_keeps_to_its_folder(index, folder):
    assert paths(index.search("total", folder=folder)) == ["billing/run.py"]


def test_a_folder_is_not_a_prefix_of_a_name(index):
    assert index.search("total", folder="bill") == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.text(alphabet='total"*()[\\^$-:\0\ud800 重试'))
def test_any_text_is_a_safe_query(index, query):
    assert set(paths(index.search(query))) <= set(index.corpus.paths)


def test_a_loaded_index_answers_many_threads_as_the_original_does(index):
    queries = ["total rows", "重试", "http socket", "wait env"] * 10
    loaded = Index.load(index.dump(), Corpus(snapshot_of(FILES)))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(loaded.search, queries)) == [index.search(query) for query in queries]


def test_a_copy_is_shown_once():
    body = "def refund(order):\n    order.cancel()\n"
    assert len(index_of({"a/pay.py": body, "b/pay.py": "import os\n" + body}).search("refund")) == 1


def test_a_hidden_value_cannot_be_searched_for():
    index = index_of({".env": "NAME=zanzibar\n"})
    assert (index.search("zanzibar"), paths(index.search("name"))) == ([], [".env"])


def test_a_notebook_is_searched_by_its_cells_and_cited_by_its_own_lines():
    cell = {"cell_type": "code", "outputs": [{"text": ["zanzibar"]}], "source": ["fit_model(rows)\n"]}
    index = index_of({"study.ipynb": json.dumps({"cells": [cell]}, indent=1)})
    [found] = index.search("fit the model")
    assert index.corpus.lines(found.path)[found.start - 1 : found.end] == ['    "fit_model(rows)\\n"']
    assert index.search("zanzibar") == []


@pytest.mark.parametrize("files", [{}, {"empty.py": ""}, {"imports.py": "import empty\n"}])
def test_an_entry_with_nothing_to_show_gives_nothing(files):
    assert index_of(files).search("empty") == []
