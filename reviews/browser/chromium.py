"""Chromium, inside the entry's sandbox. Its only network is the entry's loopback.

So no request, WebSocket, WebRTC packet or DNS query has anywhere else to go, and `file:` finds only
toolchains. Playwright stays outside, and talks to it through a pipe.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self, TypeVar

from playwright.async_api import Browser, Playwright, async_playwright

from reviews.sandbox.box import HOME, Sandbox
from reviews.sandbox.limits import MEGABYTE
from values.messages import Message, say

T = TypeVar("T")

LAUNCH_SECONDS = 60
CLOSE_SECONDS = 10
SCRATCH_BYTES = 512 * MEGABYTE
FLAGS = (
    *("--headless", "--remote-debugging-pipe", "--no-startup-window", "--user-data-dir=/tmp/profile"),
    "--no-sandbox",  # its own needs user namespaces, which ours denies
    *("--no-first-run", "--disable-gpu", "--disable-dev-shm-usage", "--disable-extensions", "--mute-audio"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"),
    *("--disable-component-extensions-with-background-pages", "--disable-default-apps", "--disable-breakpad"),
    *("--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows"),
    *("--disable-renderer-backgrounding", "--disable-back-forward-cache", "--disable-prompt-on-repost"),
    *("--password-store=basic", "--hide-scrollbars", "--force-color-profile=srgb"),
    "--disable-features=Translate,MediaRouter,OptimizationHints,HttpsUpgrades,PaintHolding,RenderDocument,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI",
    # A headless browser otherwise says that it has no mouse, and pages hide what appears on hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)


class BrowserTrouble(Exception):
    """The browser or the page did not do what was asked. It decides nothing about the entry."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


async def within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """A page can spin for ever, and several of Playwright's calls would wait as long."""
    try:
        return await asyncio.wait_for(work, seconds)
    except TimeoutError:
        message = say("The page did not respond within %(seconds)s seconds.", seconds=round(seconds))
        raise BrowserTrouble(message) from None
    except BrowserTrouble:
        raise
    except Exception as error:  # a lost connection to Playwright's driver is a bare Exception
        first_line = str(error).partition("\n")[0][:200]
        raise BrowserTrouble(say("The browser reported: %(error)s", error=first_line)) from None


class Chromium:
    """The event loop runs only inside `run`. Between calls the model can be asked, and Django's ORM used."""

    browser: Browser

    def __init__(self, sandbox: Sandbox, executable: str) -> None:
        mounts = [
            word for folder in ("/tmp", HOME) for word in ("--size", str(SCRATCH_BYTES), "--tmpfs", folder)
        ]
        self._arguments = sandbox.confined([executable, *FLAGS], mounts, {})
        self._scratch = sandbox.scratch
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._playwright: Playwright | None = None

    def __enter__(self) -> Self:
        try:
            self.run(self._launch(), LAUNCH_SECONDS)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self._playwright:
            with suppress(BrowserTrouble):
                self.run(self._playwright.stop(), CLOSE_SECONDS)
        self._runner.close()

    def run(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        return self._runner.run(within(seconds, work))

    async def _launch(self) -> None:
        self._playwright = await async_playwright().start()
        # Given no folders, Playwright makes two temporary ones, which a killed worker would leave behind.
        context = await self._playwright.chromium.launch_persistent_context(
            self._scratch,
            artifacts_dir=self._scratch,
            executable_path=self._arguments[0],
            args=self._arguments[1:],
            ignore_default_args=True,
            env={"LANG": "C.UTF-8"},
        )
        assert context.browser is not None
        self.browser = context.browser
