"""Whether the sandbox works on this machine."""

import sys

from reviews.sandbox.box import SETUP_SECONDS, Sandbox, system_program
from reviews.sandbox.limits import Limits, SandboxFailure
from reviews.sandbox.toolchains import find_toolchains
from values.messages import Message, say


def sandbox_problem() -> Message | None:
    """None if a program runs in a sandbox; otherwise why not, and the remedy."""
    if not sys.platform.startswith("linux"):
        return say("The sandbox needs Linux. Run the workers of the sandbox queue there.")
    try:
        system_program("bwrap", "bubblewrap")
        system_program("nsenter", "util-linux")
    except SandboxFailure as failure:
        return failure.message
    try:
        with Sandbox(find_toolchains(), Limits()) as sandbox:
            program = sandbox.start(sandbox.for_entry(["true"], {}))
            if program.wait(SETUP_SECONDS) == 0:
                return None
    except SandboxFailure as failure:
        return _with_remedy(failure.message)
    return _with_remedy(say("The sandbox could not be set up: %(error)s", error=program.output.strip()))


def proxy_problem() -> Message | None:
    """Without the proxy, entries still run, but cannot download their packages."""
    try:
        system_program("squid", "squid")
    except SandboxFailure as failure:
        return failure.message
    return None


def _with_remedy(problem: Message) -> Message:
    return say(
        "%(problem)s It needs bubblewrap 0.8 or later, and user namespaces. On Ubuntu, allow them with "
        "`sysctl kernel.apparmor_restrict_unprivileged_userns=0`; a container must be privileged.",
        problem=problem,
    )
