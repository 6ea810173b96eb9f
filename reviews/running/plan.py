"""What will be run: the contestant's commands where there are any, and the detected ones otherwise."""

import re
import shlex
from typing import NamedTuple

from entries.snapshot import Commands, Snapshot
from reviews.findings import Flag
from reviews.running.detection.idle import does_nothing, ignores_failure
from reviews.running.detection.layout import detect, is_extension, subprojects, uses_another_stack
from reviews.running.detection.node import package_of, scripts
from reviews.running.detection.project import Command, Detected, Project
from reviews.running.result import Step, StepName
from values.messages import Message, say

STEP_NAMES: tuple[StepName, ...] = ("install", "build", "test", "start")
EXAMPLE_SETTINGS = (".env.example", ".env.sample", ".env.template")
RUNS_A_SCRIPT = re.compile(r"(?:npm|pnpm|yarn) +(?:run +)?([\w:-]+)")
SEVERAL = re.compile(r"(?<![&>])&(?![&>])|concurrently|run-p|npm-run-all|turbo|parallel|honcho|foreman")
USUAL_PORT = 8000

NOTHING_TO_DO: dict[StepName, Message] = {
    "install": say("There is nothing to install."),
    "build": say("There is nothing to build."),
    "test": say("No tests were found to run."),
    "start": say("There is nothing to start, as with an extension, a library or a set of skills."),
}
NOT_DETECTED = say("No command was declared, and none could be detected.")


class Planned(NamedTuple):
    step: Step  # as it stands if it is never run
    guessed: bool = False

    @property
    def is_declared(self) -> bool:
        return bool(self.step.command) and self.step.command == self.step.declared


class Plan(NamedTuple):
    steps: dict[StepName, Planned]
    preparation: str  # our own commands, which put the entry's tools in place
    port: int | None  # as declared
    serves: bool
    flags: tuple[Flag, ...]
    root: Project
    projects: list[Project]  # the root, and the folders that have a manifest

    @property
    def starts_several(self) -> bool:
        """As a front end and a back end, either of which may answer first."""
        command = self.steps["start"].step.command
        script = RUNS_A_SCRIPT.fullmatch(command)
        return SEVERAL.search(scripts(self.root).get(script[1], "") if script else command) is not None

    @property
    def port_variable(self) -> int | None:
        """PORT is not always set, since a front end and a back end that both obey it would collide."""
        asks = re.search(r"\$\{?PORT\b", self.steps["start"].step.command)
        return self.port or (USUAL_PORT if asks else None)


def make_plan(snapshot: Snapshot, commands: Commands) -> Plan:
    root = Project(snapshot)
    detected = detect(root)
    steps: dict[StepName, Planned] = {}
    flags = []
    for name in STEP_NAMES:
        declared = getattr(commands, name).replace("\r\n", "\n").replace("\0", "").strip()
        idle = bool(declared) and _does_nothing(declared, root)
        steps[name] = _planned(name, declared, idle, detected, root)
        if idle:
            message = say("The command declared for “%(step)s” does nothing, and was set aside.", step=name)
            flags.append(Flag(kind="command_does_nothing", message=message))
        elif ignores_failure(declared):
            message = say("The command declared for “%(step)s” succeeds whatever happens.", step=name)
            flags.append(Flag(kind="command_ignores_failure", message=message))
    projects = [root, *subprojects(root)]
    serves = detected.serves or commands.port is not None
    return Plan(steps, _preparation(steps, projects), commands.port, serves, tuple(flags), root, projects)


def _does_nothing(command: str, root: Project) -> bool:
    script = RUNS_A_SCRIPT.fullmatch(command)
    if script and script[1] != "install":
        command = scripts(root).get(script[1], command)
    return does_nothing(command)


def _planned(name: StepName, declared: str, idle: bool, detected: Detected, root: Project) -> Planned:
    found: Command | None = getattr(detected, name)
    if found and "\0" in found.line:
        found = None
    chosen = Command(declared) if declared and not idle else found
    step = Step(name=name, declared=declared, detected=found.line if found else "", outcome="unknown")
    if chosen:
        return Planned(step.replace(command=chosen.line), chosen.guessed)
    if _may_be_missed(name, detected, root):
        return Planned(step.replace(reason=NOT_DETECTED))
    return Planned(step.replace(outcome="not_applicable", reason=NOTHING_TO_DO[name]))


def _may_be_missed(name: StepName, detected: Detected, root: Project) -> bool:
    if name == "start":
        return not is_extension(root) and (detected.may_start or uses_another_stack(root))
    return not detected.install and not detected.start and uses_another_stack(root)


def _preparation(steps: dict[StepName, Planned], projects: list[Project]) -> str:
    bodies = [body for project in projects for body in scripts(project).values()]
    words = set(
        re.findall(r"[\w-]+", " ".join([planned.step.command for planned in steps.values()] + bodies))
    )
    lines = []
    for project in projects:
        for example in [name for name in EXAMPLE_SETTINGS if project.has(name) and not project.has(".env")][
            :1
        ]:
            lines.append(f"(cd {shlex.quote(project.folder or '.')} && cp {example} .env)")

    tools = sorted(words & {"uv", "poetry", "pipenv", "pytest"})
    has_python = any(path.endswith(".py") for path in projects[0].paths)
    if tools or words & {"pip", "pip3"} or (has_python and steps["install"].is_declared):
        lines.append("python3 -m venv ~/venv")
    elif has_python and words:  # so that this machine's own packages neither help nor hinder
        lines.append("python3 -m venv --without-pip ~/venv")
    if tools:
        lines.append(shlex.join(["pip", "install", "--quiet", *tools]))

    for manager, lockfile in (("pnpm", "pnpm-lock.yaml"), ("yarn", "yarn.lock")):
        if manager in words:
            owner = next((project for project in projects if project.has(lockfile)), projects[0])
            lines.append(f"npm install --global {package_of(manager, owner)}")
    return "\n".join(lines)
