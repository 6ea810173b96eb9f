"""The inspect stage: all that programs can learn from a snapshot without running it."""

import time

from reviews.corpus import Corpus
from reviews.evidence.flags import raise_flags
from reviews.evidence.index import Index, build_index
from reviews.evidence.leads import find_leads
from reviews.facts.establish import establish_facts
from reviews.findings import Flag, Leads, Unread
from reviews.report import DiffSummary
from standards.facts import Fact
from standards.rubric import Rubric
from values.frozen import Frozen
from values.messages import say

NO_BASE = say("This is an upgrade, but no base branch was named (--base-branch), so there is no diff.")


class Inspection(Frozen):
    commit: str
    diff: DiffSummary | None
    facts: dict[str, Fact]
    flags: tuple[Flag, ...]
    not_read: tuple[Unread, ...]
    leads: tuple[Leads, ...]  # for each dimension
    seconds: float


def inspect(corpus: Corpus, rubric: Rubric) -> tuple[Inspection, Index]:
    started = time.monotonic()
    snapshot = corpus.snapshot
    index = build_index(corpus)
    facts = establish_facts(corpus, rubric.declared_facts)
    flags = raise_flags(corpus)
    if snapshot.no_diff_reason or (rubric.needs_base and not snapshot.diff):
        flags += (Flag(kind="no-diff", message=snapshot.no_diff_reason or NO_BASE),)
    inspection = Inspection(
        commit=snapshot.commit,
        diff=_summarise_diff(corpus),
        facts=facts,
        flags=flags,
        not_read=corpus.not_read,
        leads=tuple(find_leads(index, dimension, facts) for dimension in rubric.dimensions),
        seconds=time.monotonic() - started,
    )
    return inspection, index


def _summarise_diff(corpus: Corpus) -> DiffSummary | None:
    if not (diff := corpus.snapshot.diff):
        return None
    return DiffSummary(base=diff.base, branch=diff.branch, files=tuple(c.path for c in diff.changes))
