from entries.snapshot import Change, Diff
from reviews.corpus import Corpus
from reviews.evidence.index import build_index
from reviews.evidence.leads import find_leads
from standards.facts import Citation, Fact
from standards.rubric import Criterion, Dimension, Filter
from tests.support.snapshots import snapshot_of

CACHES = {"a.py": "def cache_a(): ...\n", "b.py": "def cache_b(): ...\n"}


def leads_for(files, name, patterns=(), known=None, diff=None, **fields):
    criterion = Criterion(name=name, max=1, **fields)
    dimension = Dimension(name="Quality", max=1, criteria=(criterion,), filter=Filter(patterns=patterns))
    return find_leads(build_index(Corpus(snapshot_of(files, diff=diff))), dimension, known or {})


def paths(leads):
    return [excerpt.path for excerpt in leads.evidence[0]]


def test_without_patterns_the_filter_chooses_the_entrys_own_files():
    assert leads_for({**CACHES, "node_modules/c.js": "cache"}, "cache").files == ("a.py", "b.py")


def test_the_filter_is_a_start_and_not_a_fence():
    leads = leads_for(CACHES, "cache", patterns=("B.PY",))
    assert (leads.files, paths(leads)) == (("b.py",), ["b.py", "a.py"])


def test_a_filtered_file_is_shown_though_it_uses_other_words():
    files = {"report.md": "# Where it does not help\n", "other.md": "# Thanks\n"}
    assert paths(leads_for(files, "Limitations", patterns=("report.md",))) == ["report.md"]


def test_a_changed_file_comes_before_its_like():
    diff = Diff(base="0", branch="main", changes=(Change(path="b.py", status="modified"),))
    assert paths(leads_for(CACHES, "cache", diff=diff)) == ["b.py", "a.py"]


def test_the_kind_of_proof_decides_what_leads():
    files = {"docs/cache.md": "# Cache\nThe cache is a cache.\n", "store.py": "def get(): return cache\n"}
    assert paths(leads_for(files, "cache", proof="code")) == ["store.py", "docs/cache.md"]
    assert paths(leads_for(files, "cache", proof="document")) == ["docs/cache.md", "store.py"]


def test_a_term_is_searched_even_if_it_is_a_common_word():
    files = {"a.md": "Thanks.\n", "b.md": "Before: an hour.\n"}
    assert paths(leads_for(files, "对比", terms=("before", "minutes"))) == ["b.md"]


def test_the_source_of_a_named_fact_is_shown():
    known = {"tests.files": Fact(value=1, sources=(Citation(path="check.py", line=1, quote="go()"),))}
    files = {**CACHES, "check.py": "go()\n"}
    assert "check.py" not in paths(leads_for(files, "cache", known=known))
    assert "check.py" in paths(leads_for(files, "cache", known=known, facts=("tests.files",)))


def test_a_claim_is_followed_from_its_document_into_the_source():
    files = {f"{name}.js": f"function {name}() {{}}\n" for name in "abcde"}
    files |= {"design.md": "# 防抖\n由 `settleDown()` 完成。\n", "zzz/x.js": "function settleDown() {}\n"}
    assert paths(leads_for(files, "防抖", proof="code")) == ["zzz/x.js", "design.md"]


def test_one_rich_file_does_not_fill_the_evidence():
    rich = "".join(f"def cache_{n}():\n" + "    cache = cache + cache\n" * 20 for n in range(20))
    files = {"cache.py": rich} | {f"m{n}.py": f"def f{n}(): return cache\n" for n in range(9)}
    found = paths(leads_for(files | {f"x{n}.py": "pass\n" for n in range(20)}, "cache"))
    assert (found[0], len(found)) == ("cache.py", 12)
    assert len(set(found)) >= 8


def test_a_criterion_that_matches_no_word_starts_from_the_outermost_files():
    assert set(paths(leads_for({"README.md": "Hello\n", "app.py": "run()\n"}, "Originality"))) == {
        *("README.md", "app.py")
    }
