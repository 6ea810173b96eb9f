"""How much source an entry has, and in which languages."""

from collections import Counter

from reviews.corpus import Corpus
from standards.facts import Fact


def size_facts(corpus: Corpus) -> dict[str, Fact]:
    sources = [path for path in corpus.paths if corpus.role(path) in ("source", "instructions")]
    lines: Counter[str] = Counter()
    for path in sources:
        lines[corpus.language(path) or "Markdown"] += len(corpus.lines(path))
    return {
        "size.source_files": Fact(value=len(sources)),
        "size.source_lines": Fact(value=lines.total()),
        "size.languages": Fact(value=tuple(f"{name}: {count}" for name, count in lines.most_common())),
    }
