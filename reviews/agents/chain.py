"""Chain proof: each claimed feature is traced from its entry to its display, one cited link at a time."""

from collections.abc import Sequence
from fractions import Fraction

from reviews.agents.answer import LINKS, ClaimedLink, Quotation, Unsound
from reviews.agents.quotations import find, weakness
from reviews.agents.task import Task
from reviews.corpus import Corpus
from reviews.findings import Flag, Link
from standards.points import show
from standards.scoring import Range
from values.messages import say


def check_link(claimed: ClaimedLink, corpus: Corpus, flags: Sequence[Flag]) -> Link:
    citation = None
    if claimed.state == "cited":
        quotation = Quotation(path=claimed.path or "", line=claimed.line or 0, quote=claimed.quote or "")
        found = find(quotation, corpus)
        if problem := weakness(found, "chain", corpus, flags):
            raise Unsound(problem)
        citation = found.citation
    return Link(feature=claimed.feature.strip(), link=claimed.link, state=claimed.state, citation=citation)


def award_for(chain: Sequence[Link], award: Fraction, task: Task) -> Range:
    """A feature with a missing link earns nothing. What rests on a link outside is left to a judge."""
    names = dict.fromkeys(link.feature for link in chain)
    if not names:
        raise Unsound(say("This criterion needs a chain of links for each claimed feature."))
    states = [_states([link for link in chain if link.feature == name]) for name in names]
    unbroken = Fraction(sum("missing" not in state for state in states), len(states))
    proven = Fraction(sum(state == {"cited"} for state in states), len(states))
    if award > (most := _most_for(unbroken, task)):
        raise Unsound(say("With a link missing, at most %(most)s points can be awarded.", most=show(most)))
    return Range(low=award if proven == unbroken else min(award, _sure_of(proven, task)), high=award)


def _states(links: Sequence[Link]) -> set[str]:
    feature = links[0].feature[:100]
    if {link.link for link in links} != set(LINKS):
        raise Unsound(say("The chain of “%(feature)s” does not have all five links.", feature=feature))
    states: set[str] = {link.state for link in links}
    places = {(link.citation.path, link.citation.line) for link in links if link.citation}
    if states == {"cited"} and len(places) == 1:
        raise Unsound(say("The chain of “%(feature)s” cites one line for every link.", feature=feature))
    return states


def _most_for(share: Fraction, task: Task) -> Fraction:
    """That share of the points, rounded up to an allowed award, but to full marks only if it is all."""
    if share == 1:
        return task.bounds.high
    partial = [points for points in task.awards if points < task.criterion.max]
    return next((points for points in partial if points >= share * task.criterion.max), partial[-1])


def _sure_of(share: Fraction, task: Task) -> Fraction:
    return max(
        (points for points in task.awards if points <= share * task.criterion.max), default=task.bounds.low
    )
