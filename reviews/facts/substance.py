"""Tells real files from stubs and filler, so that pointing at a stub earns nothing."""

import re

from reviews.facts.shelf import Shelf

WORD = re.compile(r"[a-z_]{2,}|[一-鿿]{2}")
FILLER = re.compile(r"lorem ipsum|占位文[字本]|填充文[字本]")
FEWEST_WORDS = 8  # different ones
MOST_REPEATS = 6  # of the average word; more is one sentence pasted over and over


def has_substance(shelf: Shelf, path: str) -> bool:
    opening = (shelf.corpus.text(path) or "")[:1500].lower()
    words = WORD.findall(opening)
    return not FILLER.search(opening) and len(set(words)) >= max(FEWEST_WORDS, len(words) / MOST_REPEATS)


def is_real_source(shelf: Shelf, path: str) -> bool:
    return shelf.corpus.role(path) in ("source", "instructions", "test") and has_substance(shelf, path)
