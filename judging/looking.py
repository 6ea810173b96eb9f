"""Looking through a frozen entry: folder by folder, or by search."""

from typing import NamedTuple

from entries.storing import open_snapshot
from reviews.corpus import Corpus
from reviews.evidence.index import Index
from reviews.findings import Excerpt
from reviews.models import Review, Stages

LONGEST_QUERY = 200
MOST_HITS = 20
LINES_A_HIT = 5


class Listed(NamedTuple):
    path: str
    name: str
    folder: bool


class Found(NamedTuple):
    path: str
    start: int
    end: int
    text: str


def list_folder(review: Review, folder: str) -> list[Listed]:
    prefix = f"{folder}/" if folder else ""
    with open_snapshot(review.submission) as snapshot:
        inside = [
            path.removeprefix(prefix).partition("/") for path in snapshot.files if path.startswith(prefix)
        ]
    listed = {Listed(prefix + name, name, bool(slash)) for name, slash, _ in inside}
    return sorted(listed, key=lambda each: (not each.folder, each.name.casefold()))


def search_entry(review: Review, query: str) -> list[Found]:
    """The best passage of each of the best files, from the index that the review stored."""
    stored = Stages.objects.only("index").get(review=review).index
    if not stored or not query:
        return []
    with open_snapshot(review.submission) as snapshot, stored.open("rb") as file:
        corpus = Corpus(snapshot)
        passages = Index.load(file.read(), corpus).search(query[:LONGEST_QUERY], MOST_HITS)
        return [_narrow(passage, corpus.lines(passage.path), query) for passage in passages]


def _narrow(passage: Excerpt, lines: list[str], query: str) -> Found:
    """A few lines from just above the one that holds the most of the query's words."""
    words = query.casefold().split()
    numbers = range(passage.start, passage.end + 1)
    best = max(numbers, key=lambda number: sum(word in lines[number - 1].casefold() for word in words))
    start = max(passage.start, best - 1)
    end = min(passage.end, start + LINES_A_HIT - 1)
    return Found(passage.path, start, end, "\n".join(line[:200] for line in lines[start - 1 : end]))
