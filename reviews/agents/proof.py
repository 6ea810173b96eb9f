"""From the model's answer to a verdict: the award must be allowed, and the proof must hold."""

from collections.abc import Sequence
from fractions import Fraction

from reviews.agents.answer import Answer, Unsound
from reviews.agents.chain import award_for, check_link
from reviews.agents.inquiry import Inquiry
from reviews.agents.quotations import Found, find, is_flagged, weakness
from reviews.agents.task import Task
from reviews.corpus import Corpus
from reviews.findings import Flag, Verdict
from standards.points import show
from standards.rubric import Proof
from standards.scoring import Range
from values.messages import say


def check(answer: Answer, task: Task, inquiry: Inquiry, flags: Sequence[Flag]) -> Verdict:
    """Raises Unsound with the first thing that is wrong. Nothing is clamped, rounded or left out to fit."""
    corpus, proof = inquiry.reader.corpus, task.criterion.proof
    if answer.award is None and answer.requests:
        raise Unsound(say("The reply asks for more when no requests are left."))
    if not answer.reason:
        raise Unsound(say("The reply gives no reason."))
    found = [find(quotation, corpus) for quotation in answer.citations]
    chain = tuple(check_link(link, corpus, flags) for link in answer.chain) if proof == "chain" else ()
    cited = [*(each.citation for each in found), *(link.citation for link in chain if link.citation)]
    verdict = Verdict(
        reason=answer.reason,
        citations=tuple(dict.fromkeys(citation for citation in cited if not is_flagged(citation, flags))),
        chain=chain,
    )
    if answer.award is None:
        reason = say("The model could not tell: %(reason)s", reason=answer.reason)
        return verdict.model_copy(update={"reason": reason})

    points = _allowed(answer.award, task)
    award = Range(low=points, high=points)
    if points > task.bounds.low and proof == "chain":
        award = award_for(chain, points, task)
    elif points > task.bounds.low:
        _require_proof(found, proof, corpus, flags)
        if proof == "checked" and not (inquiry.searches or inquiry.reader.saw_everything):
            raise Unsound(say("“Nothing wrong found” needs at least one search, and none was made."))
    return verdict.model_copy(update={"award": award})


def _allowed(award: float, task: Task) -> Fraction:
    nearest = min(task.awards, key=lambda points: abs(points - award))
    # The model was told the awards as they are displayed, so a third is 0.33.
    if award in (float(nearest), float(show(nearest))):
        return nearest
    awards = task.awards_in_words
    raise Unsound(say("The award %(award)s is not one of %(awards)s.", award=f"{award:g}", awards=awards))


def _require_proof(found: Sequence[Found], proof: Proof, corpus: Corpus, flags: Sequence[Flag]) -> None:
    problems = []
    for each in found:
        if not (problem := weakness(each, proof, corpus, flags)):
            return
        problems.append(problem)
    if problems:
        raise Unsound(say("No quotation proves the award. %(problem)s", problem=problems[0]))
    raise Unsound(say("Points were awarded without a quotation."))
