"""Run an entry, and say what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from secrets import token_urlsafe
from urllib.parse import urlsplit

from entries.snapshot import Commands, Snapshot
from reviews.browser.album import Album
from reviews.browser.probe import NO_CHROMIUM, find_chromium, toolchains_with_browser
from reviews.browser.sights import Sights, nothing_seen
from reviews.findings import Flag
from reviews.model.asking import AskModel
from reviews.running.attempt import Attempt
from reviews.running.facts import case_facts, differences, reconciled, step_facts
from reviews.running.findings import findings_of, placed_cases, suggestions_of
from reviews.running.hiding import Hider
from reviews.running.options import RunOptions
from reviews.running.plan import Plan, make_plan
from reviews.running.result import Run, Step, not_run
from reviews.sandbox.box import Sandbox
from reviews.sandbox.copying import copy_in
from reviews.sandbox.limits import SandboxFailure
from reviews.sandbox.probe import sandbox_problem
from standards.facts import Fact
from standards.rubric import Rubric
from values.messages import Message, say

NEW_PASSWORD = "new_password"  # the handle of a password made for this run, to sign up and log in with


def run_entry(
    snapshot: Snapshot,
    rubric: Rubric,
    commands: Commands,
    ask_model: AskModel | None,
    options: RunOptions,
    baseline: Mapping[str, bytes] = {},
) -> tuple[Run, dict[str, bytes]]:
    """The run, and its images by name."""
    if not options.enabled:
        return not_run(rubric, say("Running entries is switched off.")), {}
    if problem := sandbox_problem():
        reason = say("The entry was not run, because there is no sandbox. %(problem)s", problem=problem)
        return not_run(rubric, reason), {}

    secrets = {NEW_PASSWORD: f"Pw7-{token_urlsafe(9)}"}
    secrets |= {handle: secret.get_secret_value() for handle, secret in options.secrets.items()}
    mirror_passwords = [urlsplit(url).password or "" for url in (options.pypi_mirror, options.npm_mirror)]
    journey_text = "\n".join(text for journey in rubric.journeys for text in journey.steps + journey.expect)
    hide = Hider(snapshot, [*secrets.values(), *mirror_passwords], journey_text)
    trial = Trial(snapshot, rubric, make_plan(snapshot, commands), ask_model, options, secrets, hide)

    album = Album(baseline)
    run = trial.run(album)
    if options.confirm and not run.not_run_reason:
        differing = differences(run.facts, trial.run(Album({}), vote=1).facts)
        run = run.model_copy(update={"facts": reconciled(run.facts, differing), "differences": differing})
    return run, album.images if run.screenshots else {}


@dataclass(frozen=True)
class Trial:
    snapshot: Snapshot
    rubric: Rubric
    plan: Plan
    ask_model: AskModel | None
    options: RunOptions
    secrets: dict[str, str]
    hide: Hider

    def run(self, album: Album, vote: int = 0) -> Run:
        try:
            return self._run(album, vote)
        except SandboxFailure as failure:
            reason = failure.message
        except OSError as error:
            reason = say("The sandbox failed: %(error)s", error=str(error))
        return not_run(self.rubric, reason).model_copy(update={"flags": self.plan.flags})

    def _run(self, album: Album, vote: int) -> Run:
        """An install or a start that fails is tried once more from scratch. Tests and journeys never are."""
        first: Attempt | None = None
        while True:
            with Sandbox(toolchains_with_browser(self.options), self.options.limits) as sandbox:
                attempt = Attempt(sandbox, self.plan, self.options, self.hide)
                if any(planned.step.command for planned in self.plan.steps.values()):
                    copy_in(self.snapshot, sandbox)
                    attempt.bring_up()
                if first is None and attempt.failures:
                    first = attempt
                    continue
                sights = self._visit(attempt, album, vote)
                flags = attempt.compare_with(first) if first else []
                attempt.finish()
            return self._result(attempt, sights, album, flags)

    def _visit(self, attempt: Attempt, album: Album, vote: int) -> Sights:
        journeys = self.rubric.journeys
        if attempt.port is None:
            return nothing_seen(_no_page(attempt), journeys)
        executable = find_chromium(self.options)
        if executable is None:
            return nothing_seen(Fact.unknown(NO_CHROMIUM), journeys)

        from reviews.browser.decisions import Adviser
        from reviews.browser.visit import visit

        adviser = None
        if self.ask_model:
            adviser = Adviser(self.ask_model, self.rubric.language, self.options.min_confidence, vote)
        return visit(attempt, str(executable), journeys, adviser, self.secrets, album)

    def _result(self, attempt: Attempt, sights: Sights, album: Album, flags: list[Flag]) -> Run:
        cases = placed_cases(sights.cases, self.rubric)
        findings = findings_of(attempt.steps.values(), sights, self.rubric)
        if sights.outside:
            flags = [*flags, Flag(kind="page_needs_outside", message=_asked_outside(sights.outside))]
        return Run(
            facts=step_facts(attempt.steps, attempt.counts) | sights.facts | case_facts(cases),
            flags=(*self.plan.flags, *flags),
            steps=tuple(map(self._without_secrets, attempt.steps.values())),
            cases=cases,
            probes=sights.probes,
            findings=findings,
            suggestions=suggestions_of(findings, cases),
            screenshots=tuple(album.screenshots),
        )

    def _without_secrets(self, step: Step) -> Step:
        """Contestants put keys in their commands, as in `API_KEY=… npm start`."""
        return step.replace(
            **{name: self.hide(getattr(step, name)) for name in ("declared", "detected", "command")}
        )


def _no_page(attempt: Attempt) -> Fact:
    if attempt.steps["start"].outcome in ("ok", "not_applicable") and not attempt.plan.serves:
        return Fact.not_applicable(say("The entry serves no web page."))
    return Fact.unknown(say("The entry served no page for the browser to open."))


def _asked_outside(hosts: tuple[str, ...]) -> Message:
    return say(
        "The page asked for %(hosts)s. The browser reaches only the entry, so the page may look or work "
        "worse here than it does for its users.",
        hosts=", ".join(hosts[:5]),
    )
