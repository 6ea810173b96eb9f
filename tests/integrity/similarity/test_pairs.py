import inspect
from importlib import import_module
from itertools import combinations

import pytest

from bench.similarity import disguise
from integrity.similarity.fingerprints import Fingerprints, fingerprint
from integrity.similarity.pairs import find_similar
from reviews.corpus import Corpus
from tests.support.snapshots import snapshot_of

UNRELATED = ("shlex", "netrc", "sched", "cmd", "fnmatch", "bisect", "glob", "queue")


def source(module):
    return inspect.getsource(import_module(module))


def prints(files):
    return fingerprint(Corpus(snapshot_of(files)))


def entry(*modules):
    return prints({f"{module}.py": source(module) for module in modules})


def keys(pairs):
    return [(pair.first, pair.second) for pair in pairs]


@pytest.mark.parametrize("module", ["difflib", "shlex", "tarfile", "calendar"])
def test_a_copy_is_found_though_renamed_reordered_and_reformatted(module):
    copy = prints({"src/mine.py": disguise(source(module), seed=1)})
    [pair] = find_similar({9: copy, 4: entry(module), 5: entry("queue")})
    assert (pair.first, pair.second) == (4, 9)
    assert min(pair.first_share, pair.second_share) > 0.6


def test_an_exact_copy_is_wholly_common():
    [pair] = find_similar({1: entry("shlex"), 2: entry("shlex")})
    assert (pair.first_share, pair.second_share) == (1, 1)


def test_padding_does_not_hide_a_copy_and_the_most_alike_come_first():
    pairs = find_similar(
        {1: entry("cmd", "glob"), 2: entry("cmd", "sched"), 3: entry("shlex"), 4: entry("shlex", "tarfile")}
    )
    assert keys(pairs) == [(3, 4), (1, 2)]
    assert pairs[0].first_share > 0.95
    assert pairs[0].second_share < 0.2


def test_a_passage_names_the_same_lines_on_both_sides():
    moved = "# Ours.\n" * 50 + source("shlex")
    [pair] = find_similar({1: entry("cmd", "shlex"), 2: prints({"a.py": source("glob"), "b.py": moved})})
    best = pair.passages[0]
    assert (best.first.path, best.second.path) == ("shlex.py", "b.py")
    assert (best.second.start, best.second.end) == (best.first.start + 50, best.first.end + 50)
    assert best.first.end - best.first.start > 100


def test_unrelated_entries_are_not_flagged():
    assert find_similar(dict(enumerate(map(entry, UNRELATED)))) == []


def test_two_independent_solutions_to_one_problem_are_not_flagged():
    assert find_similar({1: entry("getopt"), 2: entry("optparse"), 3: entry("argparse")}) == []


def test_the_supplied_starter_is_subtracted():
    entries = {1: entry("difflib", "glob"), 2: entry("difflib", "sched"), 3: entry("difflib")}
    assert len(find_similar(entries)) == 3
    assert find_similar(entries, [entry("difflib")]) == []


def test_a_starter_that_many_use_is_subtracted_unasked():
    assert find_similar({key: entry("difflib", own) for key, own in enumerate(UNRELATED[:5])}) == []


def test_a_large_starter_does_not_dilute_a_copy():
    entries = {1: entry("tarfile", "shlex"), 2: entry("tarfile", "shlex")}
    [pair] = find_similar(entries, [entry("tarfile")])
    assert pair.first_share == 1
    assert pair.passages[0].first.path == "shlex.py"


@pytest.mark.parametrize("size", [3, 4])
def test_a_ring_is_found_among_entries_that_all_use_a_starter(size):
    entries = {key: entry("difflib", own) for key, own in enumerate(UNRELATED)}
    ring = range(100, 100 + size)
    for key in ring:
        entries[key] = prints({"base.py": source("difflib"), "app.py": disguise(source("calendar"), key)})
    assert sorted(keys(find_similar(entries))) == list(combinations(ring, 2))


@pytest.mark.parametrize("repeats", [1, 200])
def test_a_few_common_lines_are_not_flagged_however_often_they_repeat(repeats):
    server = """
const app = express();
app.use(express.json());
app.get("/", (request, response) => response.send({ ok: true }));
app.listen(process.env.PORT || 3000, () => console.log("ready"));
"""
    tiny = prints({"server.js": server * repeats})
    assert len(tiny.marks) > 0
    assert find_similar({1: tiny, 2: tiny}) == []


def test_entries_with_no_code_are_not_flagged():
    assert find_similar({}) == []
    assert find_similar({1: prints({}), 2: prints({"a.py": ""}), 3: prints({"a.js": "x = 1"})}) == []


def test_neither_storing_nor_order_changes_the_result():
    entries = {1: entry("shlex", "cmd"), 2: entry("shlex"), 3: entry("cmd"), 4: prints({})}
    stored = {key: Fingerprints.load(entries[key].dump()) for key in reversed(entries)}
    assert len(find_similar(entries)) == 2
    assert find_similar(stored) == find_similar(entries)
