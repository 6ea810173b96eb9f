"""Tells real files from stubs and filler, so that pointing at a stub earns nothing."""

import re

from reviews.facts.shelf import Shelf

WORD = re.compile(r"[a-z_]{2,}|[一-鿿]{2}")
FILLER = re.compile(r"lorem ipsum|占位文[字本]|填充文[字本]")
OPENING = 1500  # characters
FEWEST_WORDS = 8  # different ones
MOST_REPEATS = 6  # of the average word; more is one sentence pasted over and over


def is_filler(text: str) -> bool:
    words = _opening_words(text)
    return bool(FILLER.search(text[:OPENING].lower())) or len(words) > len(set(words)) * MOST_REPEATS


def has_substance(shelf: Shelf, path: str) -> bool:
    text = shelf.corpus.text(path) or ""
    return len(set(_opening_words(text))) >= FEWEST_WORDS and not is_filler(text)


def is_real_source(shelf: Shelf, path: str) -> bool:
    return shelf.corpus.role(path) in ("source", "instructions", "test") and has_substance(shelf, path)


def _opening_words(text: str) -> list[str]:
    return WORD.findall(text[:OPENING].lower())
