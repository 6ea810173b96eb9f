"""One try at an entry, in one sandbox: run its steps, and say whose fault each failure is."""

import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

from reviews.findings import Flag
from reviews.running import environment, logs
from reviews.running.detection.idle import ignores_failure
from reviews.running.doubts import doubt_about, doubt_about_versions, doubt_while_serving
from reviews.running.options import RunOptions
from reviews.running.plan import Plan
from reviews.running.result import Step, StepName
from reviews.running.starting import Ending, watch_start
from reviews.sandbox.box import SETUP_SECONDS, Sandbox
from reviews.sandbox.program import Program
from reviews.sandbox.proxy import Proxy
from values.messages import Message, say

GUESSED = say("The command was a guess, so its failure proves nothing. The contestant can declare one.")
NOT_INSTALLED = say("It was not tried, because the entry did not install.")
RESTS_ON: dict[StepName, tuple[StepName, ...]] = {
    "install": (),
    "build": ("install",),
    "start": ("install", "build"),
    "test": ("install", "build"),
}


class Finished(NamedTuple):
    program: Program
    exit_code: int | None  # None if it had not ended by itself
    seconds: float


class Attempt:
    def __init__(self, sandbox: Sandbox, plan: Plan, options: RunOptions, hide: Callable[[str], str]) -> None:
        self.sandbox = sandbox
        self.plan = plan
        self.options = options
        self.hide = hide
        self.steps = {name: planned.step for name, planned in plan.steps.items()}
        self.port: int | None = None  # where it answers HTTP
        self.counts: logs.Counts | None = None
        self._server: Program | None = None
        self._setup_trouble: Message | None = None
        self._logs: dict[StepName, str] = {}

    @property
    def failures(self) -> list[StepName]:
        return [name for name, step in self.steps.items() if step.outcome == "failed"]

    def compare_with(self, first: "Attempt") -> list[Flag]:
        """A failure counts only if both tries saw it."""
        flags = []
        for name, step in self.steps.items():
            step = step.replace(tries=step.tries + first.steps[name].tries)
            if step.outcome == "failed" and name not in first.failures:
                step = step.replace(outcome="unknown", reason=say("It failed on only one of two tries."))
            if step.outcome == "ok" and name in first.failures:
                message = say("The step “%(step)s” failed once, and worked on a second try.", step=name)
                flags.append(Flag(kind="unsteady_step", message=message))
            self.steps[name] = step
        return flags

    def bring_up(self) -> None:
        """Install, build and start. The entry is left running."""
        self._setup_trouble = self._prepare()
        if self.steps["install"].command:
            self._install()
            if self.steps["install"].exit_code != 0:
                self._give_up(NOT_INSTALLED)
                return
        if self.steps["build"].command:
            self._record("build", self._run("build", self.options.build_seconds))
        if self.steps["start"].command:
            self._start()

    def finish(self) -> None:
        """Tests come last, so that what they leave behind cannot change what the browser sees."""
        self.sandbox.stop()
        if self._server and self.steps["start"].outcome == "ok":
            self.steps["start"] = self.steps["start"].replace(log=logs.shorten(self._shown(self._server)))
        if self.steps["test"].command and not self.steps["test"].reason:
            self._test()

    def _give_up(self, reason: Message) -> None:
        for name, step in self.steps.items():
            if step.command and not step.tries:
                self.steps[name] = step.replace(reason=reason)

    def doubt_while_serving(self) -> Message | None:
        return self.sandbox.exceeded or (
            doubt_while_serving(self._log(self._server)) if self._server else None
        )

    def _prepare(self) -> Message | None:
        """Whatever goes wrong here is our fault."""
        if not self.plan.preparation:
            return None
        with Proxy(self.sandbox, self.options.allowed_hosts) as proxy:
            program = self._launch("install", self.plan.preparation, proxy=proxy)
            exit_code = program.wait(self.options.install_seconds)
        if exit_code == 0:
            return None
        error = logs.first_error(self._shown(program))
        return say("The entry's tools could not be put in place: %(error)s", error=error)

    def _install(self) -> None:
        with Proxy(self.sandbox, self.options.allowed_hosts) as proxy:
            program = self._launch("install", self.steps["install"].command, proxy)
            finished = Finished(program, program.wait(self.options.install_seconds), program.seconds)
        self._setup_trouble = proxy.trouble() or self._setup_trouble
        self._record("install", finished)

    def _test(self) -> None:
        finished = self._run("test", self.options.test_seconds)
        counts = logs.count_tests(self._log(finished.program))
        # Tests that ran and failed show that even a guessed command was the right one.
        self._record("test", finished, proven=bool(counts and counts.failed))
        step = self.steps["test"]
        if step.outcome == "ok" and counts and (counts.failed or not counts.passed):
            reason = say("The command succeeded, but its log does not show that tests ran and passed.")
            self.steps["test"] = step.replace(outcome="unknown", reason=reason)
        elif step.outcome != "unknown":
            self.counts = counts

    def _start(self) -> None:
        program = self._server = self._launch("start", self.steps["start"].command, stdin=subprocess.PIPE)
        ending = watch_start(program, self.sandbox, self.plan, self.options)
        exit_code = program.process.poll()
        # A server that ends without ever answering has not started, whatever its exit code.
        if ending.kind == "exited" and not (exit_code == 0 and self.plan.serves):
            self.sandbox.stop()
            self._record("start", Finished(program, exit_code, program.seconds))
            return
        if ending.kind == "exited":
            program.drain()
        self.port = ending.port
        step = self._measured("start", Finished(program, exit_code, program.seconds))
        self.steps["start"] = self._judge_running(step, ending)

    def _judge_running(self, step: Step, ending: Ending) -> Step:
        if ending.kind == "answered":
            return step.replace(
                outcome="ok", reason=say("It answered on port %(port)s.", port=ending.port or 0)
            )
        if not self.plan.serves and logs.shows_a_crash(self._logs["start"]):
            reason = say("It kept running, but logged a crash, as under a file watcher.")
            return step.replace(reason=reason, first_error=logs.first_error(step.log))
        if not self.plan.serves:
            return step.replace(outcome="ok", reason=say("It kept running, and serves no web page."))
        silent = say("It never answered on a port.")
        # Only a program that is at rest without the port it declared is surely not just slow here.
        if ending.kind not in ("idle", "exited") or self.plan.port is None:
            return step.replace(reason=silent)
        doubt = self._doubt("start", None)
        return step.replace(reason=doubt) if doubt else step.replace(outcome="failed", reason=silent)

    def _doubt_from_before(self, name: StepName) -> Message | None:
        """An install can succeed without an optional download, whose lack shows only later."""
        before = [self.steps[each] for each in RESTS_ON[name]]
        if any(step.outcome == "unknown" and (step.command or step.name == "install") for step in before):
            return say("An earlier step may not have done its work, through no fault of the entry.")
        return self._setup_trouble

    def _launch(
        self, name: StepName, command: str, proxy: Proxy | None = None, stdin: int = subprocess.DEVNULL
    ) -> Program:
        variables = environment.for_step(name, self.plan, self.sandbox.toolchains)
        if proxy:
            variables |= environment.for_downloads(proxy.url, self.options)
        self.sandbox.exceeded = None
        return self.sandbox.start(self.sandbox.for_entry(["bash", "-ec", command], variables), stdin)

    def _run(self, name: StepName, seconds: float) -> Finished:
        program = self._launch(name, self.steps[name].command)
        finished = Finished(program, program.wait(seconds), program.seconds)
        self.sandbox.stop()
        return finished

    def _log(self, program: Program) -> str:
        """For programs to read. Whatever leaves this stage is `_shown`."""
        return logs.tidy(program.output)

    def _shown(self, program: Program) -> str:
        return logs.tidy(program.output, self.hide)

    def _measured(self, name: StepName, finished: Finished) -> Step:
        self._logs[name] = self._log(finished.program)
        log = self._shown(finished.program)
        return self.steps[name].replace(
            exit_code=finished.exit_code, seconds=round(finished.seconds, 2), tries=1, log=logs.shorten(log)
        )

    def _record(self, name: StepName, finished: Finished, proven: bool = False) -> None:
        step = self._measured(name, finished)
        if step.exit_code == 0 and ignores_failure(step.command):
            step = step.replace(reason=say("The command succeeds whatever happens, so it shows nothing."))
        elif step.exit_code == 0:
            step = step.replace(outcome="ok", reason=say("It ended with exit code %(code)s.", code=0))
        elif self.sandbox.exceeded:
            step = step.replace(exit_code=None, reason=self.sandbox.exceeded)
        elif step.exit_code is None:
            step = step.replace(
                reason=say("It was stopped after %(seconds)s seconds.", seconds=round(step.seconds))
            )
        else:
            step = step.replace(first_error=logs.first_error(self._shown(finished.program)))
            doubt = self._doubt(name, step.exit_code, proven)
            ended = say("It ended with exit code %(code)s.", code=step.exit_code or 0)
            step = step.replace(outcome="unknown" if doubt else "failed", reason=doubt or ended)
        self.steps[name] = step

    def _doubt(self, name: StepName, exit_code: int | None, proven: bool = False) -> Message | None:
        if doubt := self._doubt_from_before(name):
            return doubt
        if doubt := doubt_about(name, exit_code, self._logs[name], self._logs.get("install", ""), self.plan):
            return doubt
        if self.plan.steps[name].guessed and not proven:
            return GUESSED
        node = self.sandbox.start(self.sandbox.for_entry(["node", "--version"], {}))
        node.wait(SETUP_SECONDS)
        node.drain()
        return doubt_about_versions({"node": node.output, "python": sys.version}, self.plan)
