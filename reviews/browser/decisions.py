"""The two things that the model is asked: what to do next, and whether a statement holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import ConfigDict, ValidationError

from reviews.agents.prompting import fence, one_line, untranslated
from reviews.browser.screen import Screen
from reviews.model.asking import AskModel, ModelFailure, Question, Turn
from reviews.running.result import Action, Expectation, Verdict
from values.frozen import Frozen
from values.messages import Message, say

Operation = Literal[
    "tap", "type", "type_secret", "submit", "select", "check",
    "scroll_down", "scroll_up", "back", "done", "failed", "blocked",
]  # fmt: skip
RECENT_ACTIONS = 15
LONGEST_REASON = 500

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "prompts"), undefined=StrictUndefined, trim_blocks=True
)
_templates.filters |= {"fence": fence, "one_line": one_line, "untranslated": untranslated}


class Choice(Frozen):
    model_config = ConfigDict(strict=True)

    operation: Operation
    element: int | None
    text: str


class Check(Frozen):
    reason: str
    basis: Literal["present", "absent", "actions", "appearance"]
    quote: str
    verdict: Verdict


Answer = TypeVar("Answer", Choice, Check)


class Unreadable(ModelFailure):
    """The reply was not one of those on offer."""


class Adviser(NamedTuple):
    ask_model: AskModel
    language: str
    min_confidence: float
    vote: int  # a confirmation run must not be answered from the cache

    def choose(self, step: str, screen: Screen, actions: Sequence[Action], handles: list[str]) -> Choice:
        recent = actions[-RECENT_ACTIONS:]
        return self._ask(Choice, "choose", step=step, screen=screen, actions=recent, handles=handles)

    def check(
        self, statement: str, screen: Screen, actions: Sequence[Action], is_step: bool = False
    ) -> Expectation:
        """It sees what was done, and never what the call that chose it claimed."""
        if screen.is_blank:
            return Expectation(text=statement, verdict="inconclusive", reason=say("The page shows nothing."))
        done = [action for action in actions if action.operation not in ("done", "failed")][-RECENT_ACTIONS:]
        try:
            check = self._ask(
                Check, "check", statement=statement, screen=screen, actions=done, is_step=is_step
            )
        except ModelFailure as failure:
            return Expectation(text=statement, verdict="inconclusive", reason=failure.message)
        if check.verdict != "inconclusive" and (
            objection := _objection(check, screen, is_step and bool(done))
        ):
            return Expectation(text=statement, verdict="inconclusive", reason=objection)
        reason = check.reason[:LONGEST_REASON].replace("\0", "") or say("The model gave no reason.")
        return Expectation(text=statement, verdict=check.verdict, reason=reason)

    def _ask(self, shape: type[Answer], prompt: str, **values: object) -> Answer:
        system, user = (
            _templates.get_template(f"{name}.jinja").render(values, language=self.language).strip()
            for name in (f"{prompt}_system", prompt)
        )
        question = Question(
            stage="journey",
            turns=(Turn(role="system", content=system), Turn(role="user", content=user)),
            shape=shape.model_json_schema(),
            vote=self.vote,
            wants_confidence=self.min_confidence > 0,
        )
        reply = self.ask_model(question)
        if reply.confidence is not None and reply.confidence < self.min_confidence:
            raise ModelFailure(say("The model was less sure than the confidence gate requires."))
        try:
            return shape.model_validate_json(reply.text)
        except ValidationError:
            raise Unreadable(say("The model's reply was not one of those on offer.")) from None


def _objection(check: Check, screen: Screen, actions_count: bool) -> Message | None:
    """The model's verdict stands only if a program can see what it rests on."""
    quote = check.quote.strip()
    if check.basis == "appearance":
        return say("It depends on how the page looks, which cannot be judged from text.")
    if check.basis == "actions" and not actions_count:
        return say("The verdict rested on nothing that the page shows.")
    if check.basis == "present" and not (quote and screen.shows(quote)):
        return say("The words that the model quoted are not on the page.")
    if check.basis == "absent" and quote and screen.says(quote):
        return say("The words that the model missed are on the page.")
    if check.basis == "absent" and (screen.unreadable or screen.loading or (screen.is_cut and not quote)):
        return say("Part of the page could not be read, so nothing can be said to be missing.")
    return None
