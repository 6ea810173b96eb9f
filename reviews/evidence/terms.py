"""Text becomes words, and words become the terms that are matched.

A word is a run of letters and digits as it is spelled, and is counted at the speed of C. The slow work of
splitting and stemming is then done once for each distinct word, not once for each use.
"""

import re
import threading
import unicodedata
from collections import Counter
from functools import lru_cache

from Stemmer import Stemmer

_SEPARATORS_TO_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Chinese, Japanese and Korean
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_SPACED_RUN = re.compile(rf"[^\W_{_UNSPACED}]+")
_HUMP = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_BRITISH = re.compile(r"is(?<=.{5})(?=e[sdr]?$|ing$|ations?$)|our(?<=.{6})(?=s?$)|c(?<=[fc]enc)(?=es?$)")
_AMERICAN = {"is": "iz", "our": "or", "c": "s"}

# Anything longer is a hash, or encoded data.
_LONGEST_WORD = 64
_MOST_PARTS = 10

_stemmer = Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def count_words(utf8: bytes) -> Counter[bytes]:
    return Counter(utf8.translate(_SEPARATORS_TO_SPACES).split())


def terms_of(text: str) -> list[str]:
    """`parseHTTPHeaders` gives its three parts and the whole; Chinese gives each pair of neighbours."""
    if text.isascii() and text.isalnum():
        return _terms_of_word(text)
    text = unicodedata.normalize("NFKC", text)
    terms = [term for word in _SPACED_RUN.findall(text) for term in _terms_of_word(word)]
    for run in UNSPACED_RUN.findall(text):
        terms += [run[start : start + 2] for start in range(max(1, len(run) - 1))]
    return terms


def _terms_of_word(word: str) -> list[str]:
    if len(word) > _LONGEST_WORD:
        return []
    if word.isdigit():
        return [word]
    parts = _HUMP.findall(word) if word.isascii() else []
    if len(parts) > _MOST_PARTS:
        return []
    if len(parts) < 2:
        return [stem(word)]
    return [stem(part) for part in (*parts, word) if len(part) > 1]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    american = _BRITISH.sub(lambda match: _AMERICAN[match[0]], word.casefold())
    with _stemmer_lock:
        return str(_stemmer.stemWord(american))
