from django.utils import translation

from reviews.agents.listing import list_folder
from reviews.corpus import Corpus
from tests.support.snapshots import snapshot_of
from values.messages import translate_with

SMALL = {"src/app.py": "a", "src/ui/page.js": "a", "README.md": "a\nb\n", "demo.mp4": b"\0"}


def test_a_listing_says_how_long_each_file_is_or_why_it_is_not_read():
    corpus = Corpus(snapshot_of(SMALL))
    assert list_folder(corpus, ".").split("\n") == [
        "src/ (2 files)",
        "README.md (2 lines)",
        "demo.mp4 (not read: Binary file)",
    ]
    assert list_folder(corpus, "../src") == "No such folder."


def test_a_long_listing_says_how_much_it_leaves_out():
    corpus = Corpus(snapshot_of({f"data/{number}.csv": "a" for number in range(250)}))
    assert list_folder(corpus, "data").endswith("… and 50 more")


def test_a_listing_is_the_same_in_every_readers_language():
    translate_with(str.upper)
    try:
        assert list_folder(Corpus(snapshot_of({"demo.mp4": b"\0"})), "") == "demo.mp4 (not read: Binary file)"
    finally:
        translate_with(translation.gettext)
