"""The entry point: every fact that can be read from an entry's files."""

from collections.abc import Sequence

from reviews.corpus import Corpus
from reviews.facts.size import size_facts
from standards.facts import DeclaredFact, Fact


def establish_facts(corpus: Corpus, declared: Sequence[DeclaredFact] = ()) -> dict[str, Fact]:
    reports = [path for path in corpus.paths if path.lower().endswith("efficiency-report.md")]
    written = any((corpus.text(path) or "").strip() for path in reports)
    return size_facts(corpus) | {"efficiency_report.exists": Fact(value=written)}
