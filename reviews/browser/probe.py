"""Whether the browser works on this machine."""

import shutil
from pathlib import Path

from reviews.running.options import RunOptions
from reviews.sandbox.box import Sandbox
from reviews.sandbox.limits import SandboxFailure
from reviews.sandbox.toolchains import Toolchains, find_toolchains
from values.messages import Message, say

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
NO_CHROMIUM = say("Chromium is missing. Install the chromium package, or set PROOFMARK_RUN_CHROMIUM.")


def find_chromium(options: RunOptions) -> Path | None:
    found = [shutil.which(name) for name in ([options.chromium] if options.chromium else NAMES)]
    return next((Path(path).resolve() for path in found if path), None)


def toolchains_with_browser(options: RunOptions) -> Toolchains:
    """A Chromium from outside the system's packages brings its folder with it."""
    chromium = find_chromium(options)
    own_folder = [chromium.parent] if chromium and chromium.parent.name != "bin" else []
    return find_toolchains([*options.toolchains, *own_folder])


def browser_problem(options: RunOptions) -> Message | None:
    """None if Chromium draws a page inside a sandbox; otherwise why not, and the remedy."""
    from reviews.browser.chromium import LAUNCH_SECONDS, BrowserTrouble, Chromium

    executable = find_chromium(options)
    if executable is None:
        return NO_CHROMIUM
    try:
        with (
            Sandbox(toolchains_with_browser(options), options.limits) as sandbox,
            Chromium(sandbox, str(executable)) as chromium,
        ):
            page = chromium.run(chromium.browser.new_page(), LAUNCH_SECONDS)
            chromium.run(page.screenshot(), LAUNCH_SECONDS)
    except SandboxFailure as failure:
        return say("The browser runs only inside the sandbox. %(problem)s", problem=failure.message)
    except BrowserTrouble as trouble:
        return say(
            "%(path)s does not work in the sandbox, as a snap never does. Set PROOFMARK_RUN_CHROMIUM to "
            "another Chromium. %(problem)s",
            path=str(executable),
            problem=trouble.message,
        )
    return None
