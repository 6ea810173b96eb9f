"""Where the review of a dimension starts: the files of its filter, and excerpts for each criterion."""

from reviews.evidence.index import Index
from reviews.findings import Leads
from standards.facts import Facts
from standards.rubric import Dimension


def find_leads(index: Index, dimension: Dimension, facts: Facts) -> Leads:
    patterns = dimension.filter.patterns
    files = index.corpus.matching(patterns) if patterns else index.corpus.paths
    queries = (" ".join([item.name, item.description, *item.terms]) for item in dimension.criteria)
    return Leads(files=files, evidence=tuple(tuple(index.search(query, 12)) for query in queries))
