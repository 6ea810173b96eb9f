"""What a sub-agent starts with: the guideline, the facts, the tree, the diff and the first excerpts."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entries.snapshot import Diff
from reviews.agents.options import AgentOptions
from reviews.agents.prompting import one_line, render, untranslated
from reviews.agents.reading import Reader, place
from reviews.agents.requests import clip
from reviews.agents.task import Task
from reviews.evidence.tree import map_tree
from reviews.findings import Flag
from reviews.model.tokens import BYTES_PER_TOKEN, count_tokens
from standards.catalogue import CATALOGUE
from standards.facts import Fact, Facts
from standards.rubric import Dimension

# The share of the free context that the briefing may take. The rest is for follow-ups and answers.
BRIEFING_SHARE = 0.6
LEAST_EVIDENCE_IN_CRITERIA = 3
GENERAL_FACTS = ("size.", "tests.", "licence.", "run.", "browser.", "journey")
MOST_PLACES = 8
MOST_FLAGS = 10
MOST_VALUES = 25


class Budget(NamedTuple):
    evidence: int
    chosen_files: int
    tree: int
    facts: int
    diff: int

    def within(self, tokens: int) -> "Budget":
        share = min(max(tokens, 0) / sum(self), 1)
        return Budget(*(int(part * share) for part in self))


class Brief(NamedTuple):
    """All that is known of one dimension before the model is asked."""

    dimension: Dimension
    facts: Facts
    files: tuple[str, ...]  # what its filter chose
    flags: Sequence[Flag]


def write_briefing(
    brief: Brief, tasks: Sequence[Task], reader: Reader, options: AgentOptions, room: int
) -> str:
    corpus = reader.corpus
    standard = render("standard", dimension=brief.dimension, tasks=tasks)
    budget = Budget(
        evidence=options.evidence_tokens * max(len(tasks), LEAST_EVIDENCE_IN_CRITERIA),
        chosen_files=options.evidence_tokens * 2 if brief.dimension.filter.patterns else 0,
        tree=900,
        facts=1_200,
        diff=2_500 if corpus.diff else 0,
    ).within(int((room - count_tokens(standard)) * BRIEFING_SHARE))
    places = clip(_places(tasks), budget.evidence // 5)
    _take_first_evidence(brief, tasks, reader, budget.evidence - count_tokens(places), budget.chosen_files)
    return render(
        "briefing",
        standard=standard,
        facts=clip("\n".join(_fact_lines(brief, tasks)), budget.facts),
        tree=clip(map_tree(corpus, int(budget.tree * BYTES_PER_TOKEN * 0.9)), budget.tree),
        diff=corpus.diff and _diff_text(corpus.diff, reader.files, budget.diff),
        places=places,
        flagged=[flag for flag in brief.flags if flag.path in reader.files][:MOST_FLAGS],
        excerpts=reader.turn_page(),
        everything=reader.saw_everything,
    )


def _take_first_evidence(
    brief: Brief, tasks: Sequence[Task], reader: Reader, tokens: int, extra: int
) -> None:
    for position, task in enumerate(tasks):
        tokens -= reader.take_best(task.evidence, tokens // (len(tasks) - position))
    tokens += extra
    if brief.dimension.filter.patterns:
        tokens -= reader.take_best([reader.whole(path) for path in brief.files[:50]], tokens)
    # A small entry is shown whole, which also shows what it lacks.
    corpus = reader.corpus
    if (
        sum(corpus.snapshot.files[path].size for path in corpus.paths)
        < (tokens + extra) * BYTES_PER_TOKEN * 2
    ):
        for path in corpus.paths:
            tokens -= reader.take(reader.whole(path), tokens)


def _places(tasks: Sequence[Task]) -> str:
    hits = (", ".join(map(place, task.evidence[:MOST_PLACES])) or "no hits" for task in tasks)
    return "\n".join(f"{task.number}: {found}" for task, found in zip(tasks, hits, strict=True))


def _fact_lines(brief: Brief, tasks: Sequence[Task]) -> Iterator[str]:
    """The facts that the criteria and the rules name, in full; then those that bear on any entry."""
    rules = [*brief.dimension.rules, *(rule for task in tasks for rule in task.criterion.rules)]
    named = {name for task in tasks for name in task.criterion.facts}
    named |= {condition.fact for rule in rules for condition in rule.when}
    for name in sorted(named & brief.facts.keys()):
        label = f" ({untranslated(CATALOGUE[name].label)})" if name in CATALOGUE else ""
        sources = ", ".join(f"{source.path}:{source.line}" for source in brief.facts[name].sources[:3])
        yield one_line(f"{name}{label} = {_value(brief.facts[name])}{sources and f' [{sources}]'}")
    general = sorted(name for name in brief.facts.keys() - named if name.startswith(GENERAL_FACTS))
    others = [name for name in general if isinstance(brief.facts[name].value, int)]
    yield "; ".join(f"{name} = {_value(brief.facts[name])}" for name in others)


def _value(fact: Fact) -> str:
    if fact.value is None:
        return f"{'unknown' if fact.applicable else 'not applicable'}: {untranslated(fact.reason)[:200]}"
    if isinstance(fact.value, tuple) and len(fact.value) > MOST_VALUES:
        return (
            f"{json.dumps(fact.value[:MOST_VALUES], ensure_ascii=False)} and more, {len(fact.value)} in all"
        )
    return json.dumps(fact.value, ensure_ascii=False)


def _diff_text(diff: Diff, relevant: Sequence[str], tokens: int) -> str:
    """Every changed path, then the patches, those of the files in evidence first."""
    changes = sorted(diff.changes, key=lambda change: change.path not in relevant)
    parts = [clip("\n".join(f"{change.status} {one_line(change.path)}" for change in changes), tokens // 3)]
    left = tokens - count_tokens(parts[0])
    for change in changes:
        if change.patch and left > tokens // 10:
            parts.append(f"=== {one_line(change.path)}\n{clip(change.patch, min(left, tokens // 4))}")
            left -= count_tokens(parts[-1])
    return "\n".join(parts)
