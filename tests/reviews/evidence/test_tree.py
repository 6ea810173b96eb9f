from reviews.corpus import Corpus
from reviews.evidence.tree import map_tree
from tests.support.snapshots import snapshot_of

SMALL = {
    "README.md": "a\nb\n",
    "demo.mp4": "x",
    "src/app.py": "a",
    "src/ui/page.js": "a",
    "node_modules/a/b.js": "a",
}


def test_a_small_entry_is_mapped_whole():
    assert map_tree(Corpus(snapshot_of(SMALL)), 1000).split("\n") == [
        "./: src/(2), node_modules/(not read), README.md, demo.mp4",
        "src/: ui/(1), app.py",
        "src/ui/: page.js",
    ]


def test_a_large_entry_shows_its_last_top_folder_within_the_budget():
    files = {f"docs/part{part}/page{page}.md": "a" for part in range(20) for page in range(30)}
    drawn = map_tree(Corpus(snapshot_of(files | {"zzz/core.py": "a"})), 600)
    assert len(drawn) <= 600
    assert "zzz/: core.py" in drawn


def test_the_budget_holds_even_against_a_thousand_top_folders():
    assert len(map_tree(Corpus(snapshot_of({f"f{number}/a.py": "a" for number in range(1000)})), 600)) == 600
