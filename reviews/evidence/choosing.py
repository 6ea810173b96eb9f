"""Chooses among scored passages so that each one adds something to those before it."""

from collections import Counter

from reviews.corpus import Corpus
from reviews.evidence.scoring import Hit
from reviews.findings import Excerpt

# What is left of a passage's score for each one already chosen from the same place.
_SAME_FILE = 0.7
_ANOTHER_DOCUMENT = 0.9
_USEFUL = 0.1  # of the best score


def choose(corpus: Corpus, hits: list[Hit], limit: int, least_files: int = 0) -> list[Excerpt]:
    waiting = _shortlist(corpus, hits, limit)
    chosen: list[Hit] = []
    files: Counter[str] = Counter()
    documents = 0

    def worth(hit: Hit) -> float:
        score = hit.score * _SAME_FILE ** files[hit.path]
        return score * _ANOTHER_DOCUMENT**documents if _is_document(corpus, hit) else score

    while waiting and len(chosen) < limit:
        needs_new_file = limit - len(chosen) <= least_files - len(files)
        candidates = [hit for hit in waiting if hit.path not in files] if needs_new_file else []
        best = max(candidates or waiting, key=worth)
        waiting.remove(best)
        chosen.append(best)
        files[best.path] += 1
        documents += _is_document(corpus, best)
    return [hit.excerpt for hit in chosen]


def _shortlist(corpus: Corpus, hits: list[Hit], limit: int) -> list[Hit]:
    """Best first, without weak passages or copies of a better one."""
    hits = sorted(hits, key=lambda hit: -hit.score)
    lines = {path: corpus.lines(path) for path in {hit.path for hit in hits}}
    distinct: dict[str, Hit] = {}
    files: Counter[str] = Counter()
    for hit in hits:
        if hit.score >= _USEFUL * hits[0].score and files[hit.path] < limit:
            files[hit.path] += 1
            distinct.setdefault("".join(map(str.strip, lines[hit.path][hit.start - 1 : hit.end])), hit)
    return list(distinct.values())


def _is_document(corpus: Corpus, hit: Hit) -> bool:
    return corpus.role(hit.path) == "document"
