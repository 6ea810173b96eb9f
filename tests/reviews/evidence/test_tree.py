from reviews.corpus import Corpus
from reviews.evidence.tree import list_folder, map_tree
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


def test_a_listing_says_how_long_each_file_is_or_why_it_is_not_read():
    corpus = Corpus(snapshot_of(SMALL))
    assert list_folder(corpus, ".").split("\n")[1:] == [
        "src/ (2 files)",
        "README.md (2 lines)",
        "demo.mp4 (not read: Binary file)",
    ]
    assert list_folder(corpus, "../src") == "No such folder."


def test_a_long_listing_says_how_much_it_leaves_out():
    corpus = Corpus(snapshot_of({f"data/{number}.csv": "a" for number in range(250)}))
    assert list_folder(corpus, "data").endswith("… and 50 more")
