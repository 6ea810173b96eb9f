"""Walk one journey, once: its steps within their budgets, then its expectations."""

import re
import time
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from reviews.browser.album import Album
from reviews.browser.chromium import BrowserTrouble, Chromium
from reviews.browser.decisions import Adviser, Choice, Unreadable
from reviews.browser.operating import operate, refusal
from reviews.browser.screen import Screen
from reviews.browser.survey import needs_outside
from reviews.browser.tab import Site, Tab
from reviews.model.asking import ModelFailure
from reviews.running.options import RunOptions
from reviews.running.result import Action, Case, Expectation, skipped
from standards.journeys import Journey
from values.messages import Message, Text, say

# The model has no way to name an address, so a program carries out these steps of the organiser's.
OPENS = re.compile(r"(?:open|visit|go to|打开|访问)\s*(/[!-~]*?)[.。]?", re.IGNORECASE)
RELOADS = re.compile(r"(?:(?:reload|refresh)(?: the page)?|(?:刷新|重新加载)(?:页面)?)[.。]?", re.IGNORECASE)
MOST_REJECTIONS = 2
MOST_IN_VAIN = 3
LATE_CHANGE_SECONDS = 2

T = TypeVar("T")


class Ending(NamedTuple):
    status: Literal["PASS", "FAIL", "SKIP"]
    reason: Text


class Outing(NamedTuple):
    """What the journeys of one run share."""

    chromium: Chromium
    site: Site
    adviser: Adviser
    album: Album
    secrets: Mapping[str, str]
    options: RunOptions
    server_doubt: Callable[[], Message | None]


@dataclass
class Spent:
    """What one step has used of its budgets."""

    first_action: int
    began: float = field(default_factory=time.monotonic)
    calls: int = 0
    actions: int = 0
    rejections: int = 0
    in_vain: int = 0  # operations in a row that changed nothing

    def is_past(self, options: RunOptions) -> bool:
        is_late = time.monotonic() - self.began >= options.step_seconds
        return is_late or self.calls >= options.step_calls or self.in_vain == MOST_IN_VAIN


def walk(journey: Journey, outing: Outing) -> Case:
    if not journey.expect:
        return skipped(journey, say("The journey expects nothing, so it could never fail."))
    return Walk(journey, outing).case()


class Walk:
    def __init__(self, journey: Journey, outing: Outing) -> None:
        self.journey = journey
        self.outing = outing
        self.tab = Tab(outing.site)
        self.actions: list[Action] = []
        self.expectations: list[Expectation] = []
        self.screenshots: list[str] = []

    def case(self) -> Case:
        try:
            self._run(self.tab.create())
            try:
                ending = self._walk()
            finally:
                self._run(self.tab.close())
        except BrowserTrouble as trouble:
            ending = Ending("SKIP", trouble.message)
        if ending.status == "FAIL" and (doubt := self._doubt()):
            ending = Ending(
                "SKIP", say("It failed, but perhaps through no fault of the entry. %(doubt)s", doubt=doubt)
            )
        unchecked = [
            Expectation(text=text, verdict="inconclusive", reason=say("The journey did not get this far."))
            for text in self.journey.expect[len(self.expectations) :]
        ]
        return skipped(self.journey, ending.reason).model_copy(
            update={
                "status": ending.status,
                "expectations": (*self.expectations, *unchecked),
                "actions": tuple(self.actions),
                "screenshots": tuple(self.screenshots),
            }
        )

    def _walk(self) -> Ending:
        self._run(self.tab.open(self.journey.route))
        self._photograph("start", say("Journey %(id)s, at its start", id=self.journey.id))
        ending = self._take_steps() or self._check_expectations()
        self._photograph("end", say("Journey %(id)s, at its end", id=self.journey.id))
        return ending

    def _take_steps(self) -> Ending | None:
        for step in self.journey.steps:
            if opens := OPENS.fullmatch(step.strip()):
                self._run(self.tab.open(opens[1]))
                self.actions.append(Action(step=step, operation="open", value=opens[1]))
            elif RELOADS.fullmatch(step.strip()):
                self._run(self.tab.reload())
                self.actions.append(Action(step=step, operation="reload"))
            elif ending := self._pursue(step):
                reason = say("At the step “%(step)s”: %(reason)s", step=step, reason=ending.reason)
                return ending._replace(reason=reason)
        return None

    def _pursue(self, step: str) -> Ending | None:
        """None once the step is confirmed as done."""
        spent = Spent(first_action=len(self.actions))
        while not spent.is_past(self.outing.options):
            screen = self._look()
            spent.calls += 1
            try:
                choice = self.outing.adviser.choose(step, screen, self.actions, sorted(self.outing.secrets))
            except Unreadable as failure:
                self.actions.append(Action(step=step, operation="none", note=failure.message))
                spent.in_vain += 1
                continue
            except ModelFailure as failure:
                return Ending("SKIP", failure.message)

            if choice.operation == "blocked":
                return Ending("SKIP", say("It needs something that the browser's operations cannot do."))
            if choice.operation in ("done", "failed"):
                if ending := self._weigh_claim(step, choice, spent):
                    return None if ending.status == "PASS" else ending
            elif spent.actions == self.outing.options.step_actions:
                break
            else:
                spent.actions += 1
                spent.in_vain = 0 if self._act(step, choice, screen) else spent.in_vain + 1
        if spent.in_vain == MOST_IN_VAIN:
            return Ending("SKIP", say("Three operations in a row changed nothing."))
        return Ending("SKIP", say("The step used up its budget of calls, actions or time."))

    def _weigh_claim(self, step: str, claim: Choice, spent: Spent) -> Ending | None:
        """None if it is rejected for the first time."""
        spent.calls += 1
        check = self._check(step, self.actions[spent.first_action :], is_step=True)
        if claim.operation == "done" and check.verdict == "holds":
            return Ending("PASS", check.reason)
        if claim.operation == "failed" and check.verdict == "fails":
            return Ending("FAIL", check.reason)
        note = say("A check did not confirm this: %(reason)s", reason=check.reason)
        self.actions.append(Action(step=step, operation=claim.operation, note=note))
        spent.rejections += 1
        if spent.rejections < MOST_REJECTIONS:
            return None
        return Ending("FAIL" if check.verdict == "fails" else "SKIP", check.reason)

    def _act(self, step: str, choice: Choice, screen: Screen) -> bool:
        """Whether the page changed."""
        journey_text = "\n".join(self.journey.steps + self.journey.expect)
        listed = choice.element is not None and 0 <= choice.element < len(screen.elements)
        target = str(screen.elements[choice.element or 0]) if listed else ""
        note = refusal(choice, screen, journey_text, self.outing.secrets)
        if note is None:
            try:
                self._run(operate(self.tab, choice, screen, self.outing.secrets))
            except BrowserTrouble as trouble:
                note = trouble.message
        changed = note is None and self._look() != screen
        if not changed and note is None:
            note = say("The page did not change.")
        has_value = choice.operation in ("type", "type_secret", "select")
        value = self.outing.site.hide(choice.text)[:200] if has_value else ""
        self.actions.append(
            Action(step=step, operation=choice.operation, target=target, value=value, note=note or "")
        )
        return changed

    def _check_expectations(self) -> Ending:
        for text in self.journey.expect:
            self.expectations.append(self._check(text, self.actions))
        for expectation in self.expectations:
            if expectation.verdict == "fails":
                reason = say(
                    "“%(text)s” does not hold: %(why)s", text=expectation.text, why=expectation.reason
                )
                return Ending("FAIL", reason)
        for expectation in self.expectations:
            if expectation.verdict == "inconclusive":
                reason = say(
                    "“%(text)s” is left to a judge: %(why)s", text=expectation.text, why=expectation.reason
                )
                return Ending("SKIP", reason)
        return Ending("PASS", say("Every step was carried out, and every expectation holds."))

    def _check(self, statement: str, actions: list[Action], is_step: bool = False) -> Expectation:
        """A slow page must not fail: one that changes soon afterwards is judged as it then is."""
        screen = self._look()
        patience = time.monotonic() + LATE_CHANGE_SECONDS
        check = self.outing.adviser.check(statement, screen, actions, is_step)
        if check.verdict != "fails":
            return check
        while (later := self._look()) == screen and time.monotonic() < patience:
            self._run(self.tab.settle())
        if later.loading:
            return Expectation(
                text=statement, verdict="inconclusive", reason=say("The page was still loading.")
            )
        return check if later == screen else self.outing.adviser.check(statement, later, actions, is_step)

    def _doubt(self) -> Message | None:
        hosts = self.tab.missed("document", "script", "fetch", "xhr", "eventsource", "websocket")
        return needs_outside(hosts) if hosts else self.outing.server_doubt()

    def _look(self) -> Screen:
        return self._run(self.tab.look())

    def _photograph(self, moment: str, caption: Message) -> None:
        image = self._run(self.tab.photograph())
        self.screenshots.append(self.outing.album.add(f"journey-{self.journey.id}-{moment}", caption, image))

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return self.outing.chromium.run(work, self.outing.options.page_seconds)
