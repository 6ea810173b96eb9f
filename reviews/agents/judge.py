"""One dimension: gather evidence for its open criteria together, then answer them one a call."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from reviews.agents.answer import Answer, Unsound
from reviews.agents.briefing import Brief, write_briefing
from reviews.agents.inquiry import Inquiry
from reviews.agents.options import AgentOptions
from reviews.agents.prompting import render
from reviews.agents.proof import check
from reviews.agents.task import Task
from reviews.evidence.index import Index
from reviews.findings import Flag, Judgement, Leads, Verdict
from reviews.model.asking import AskModel, ModelFailure
from standards.facts import Facts
from standards.points import as_number, show
from standards.rubric import Rubric
from standards.scoring import Range, bounds_of
from values.messages import say

MOST_GROUPS_AT_ONCE = 16
LEAST_TOKENS_FOR_A_CRITERION = 3_000
LANGUAGES = {"en": "English", "zh-hans": "Simplified Chinese (简体中文)"}


class Findings(NamedTuple):
    verdicts: dict[int, Verdict]  # by the criterion's number
    inquiries: list[Inquiry]


def judge_dimension(
    rubric: Rubric,
    position: int,
    facts: Facts,
    leads: Leads,
    index: Index,
    ask_model: AskModel,
    options: AgentOptions,
    flags: Iterable[Flag] = (),
) -> Judgement:
    dimension = rubric.dimensions[position]
    tasks = [
        Task(number, criterion, bounds_of(criterion, facts), rubric.step, evidence)
        for number, (criterion, evidence) in enumerate(
            zip(dimension.criteria, leads.evidence, strict=True), 1
        )
    ]
    aimed_at_us = [flag for flag in flags if flag.kind == "injection"]
    brief = Brief(dimension, facts, leads.files, aimed_at_us)
    instructions = render("system", language=LANGUAGES.get(rubric.language, rubric.language))

    def judge(group: Sequence[Task]) -> Findings:
        inquiry = Inquiry(instructions, index, ask_model, options)
        inquiry.tell(write_briefing(brief, group, inquiry.reader, options, inquiry.tokens_left))
        return _judge_group(group, inquiry, brief.flags, options.votes)

    with ThreadPoolExecutor(MOST_GROUPS_AT_ONCE) as pool:
        groups = list(pool.map(judge, _in_groups([task for task in tasks if task.bounds.open], options)))
    verdicts = {number: verdict for group in groups for number, verdict in group.verdicts.items()}
    inquiries = [inquiry for group in groups for inquiry in group.inquiries]
    return Judgement(
        verdicts=tuple(verdicts.get(task.number) for task in tasks),
        files_read=tuple(sorted({path for inquiry in inquiries for path in inquiry.reader.files})),
        transcript=tuple(exchange for inquiry in inquiries for exchange in inquiry.exchanges),
    )


def _in_groups(tasks: Sequence[Task], options: AgentOptions) -> list[Sequence[Task]]:
    """Neighbours stay together, in groups of even size. A small context gets smaller groups."""
    size = min(options.group, options.prompt_tokens // LEAST_TOKENS_FOR_A_CRITERION)
    count = ceil(len(tasks) / size)
    return [tasks[len(tasks) * group // count : len(tasks) * (group + 1) // count] for group in range(count)]


def _judge_group(tasks: Sequence[Task], shared: Inquiry, flags: Sequence[Flag], votes: int) -> Findings:
    try:
        if len(tasks) * votes > 1:
            _gather(shared)
    except ModelFailure as failure:
        # After an outage each criterion would only wait out its own retries in turn.
        if failure.passing:
            return Findings({task.number: Verdict(reason=failure.message) for task in tasks}, [shared])

    forks = [(task, shared.fork(task.criterion.name, vote)) for task in tasks for vote in range(votes)]
    with ThreadPoolExecutor(len(forks)) as pool:
        answers = list(pool.map(lambda fork: _answer(fork[0], fork[1], flags), forks))
    verdicts = {task.number: _tally(answers[n * votes : (n + 1) * votes]) for n, task in enumerate(tasks)}
    return Findings(verdicts, [shared, *(inquiry for _, inquiry in forks)])


def _gather(inquiry: Inquiry) -> None:
    """The last round is kept back: what a criterion lacks often shows only when it is being decided."""
    with suppress(Unsound):
        template = "gather"
        while inquiry.rounds_left > 1 and (requests := inquiry.ask("gather", template).requests):
            inquiry.follow_up(requests)
            template = "gather_more"


def _answer(task: Task, inquiry: Inquiry, flags: Sequence[Flag]) -> Verdict:
    try:
        try:
            verdict = _settle(task, inquiry, flags, "answer")
        except Unsound as unsound:
            verdict = _settle(task, inquiry, flags, "repair", problem=unsound.message)
    except Unsound as unsound:
        reason = say("The model's answer failed its checks twice. %(problem)s", problem=unsound.message)
        verdict = Verdict(reason=reason)
    except ModelFailure as failure:
        return Verdict(reason=failure.message)
    first_search = " ".join([task.criterion.name, *task.criterion.terms])
    return verdict.model_copy(update={"searched": tuple(dict.fromkeys([first_search, *inquiry.searches]))})


def _settle(task: Task, inquiry: Inquiry, flags: Sequence[Flag], stage: str, **values: object) -> Verdict:
    template, doubted = stage, stage == "repair"
    while True:
        may_ask = inquiry.rounds_left > 0
        answer = inquiry.ask(stage, template, task=task, **values)
        if may_ask and answer.requests:
            inquiry.follow_up(answer.requests)
            template = "answer"
        elif may_ask and not doubted and _gives_up_unseen(answer, task, inquiry):
            template, doubted = "look_first", True
        else:
            return check(answer, task, inquiry, flags)


def _gives_up_unseen(answer: Answer, task: Task, inquiry: Inquiry) -> bool:
    """First hits cannot show that something is absent, so a model that never looked further is asked once."""
    if answer.citations or inquiry.rounds_used or answer.award not in (None, task.bounds.low):
        return False
    return not inquiry.reader.saw_everything


def _tally(verdicts: Sequence[Verdict]) -> Verdict:
    """Votes settle a criterion only when they agree. Their spread is left to a judge."""
    if len(verdicts) == 1:
        return verdicts[0]
    awards = [verdict.award for verdict in verdicts if verdict.award]
    votes = tuple(as_number(verdict.award.high) if verdict.award else None for verdict in verdicts)
    if len(awards) < len(verdicts):
        return next(verdict for verdict in verdicts if not verdict.award).model_copy(update={"votes": votes})
    spread = Range(low=min(award.low for award in awards), high=max(award.high for award in awards))
    points = [award.high for award in awards]
    lowest, highest = verdicts[points.index(min(points))], verdicts[points.index(max(points))]
    if lowest is highest:
        return highest.model_copy(update={"award": spread, "votes": votes})
    reason = say(
        "The votes split. For %(high)s: %(reason_for)s For %(low)s: %(reason_against)s",
        high=show(spread.high),
        low=show(spread.low),
        reason_for=highest.reason,
        reason_against=lowest.reason,
    )
    citations = tuple(dict.fromkeys(highest.citations + lowest.citations))
    return highest.model_copy(
        update={"award": spread, "votes": votes, "reason": reason, "citations": citations}
    )
