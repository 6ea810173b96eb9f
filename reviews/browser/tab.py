"""One page of the entry, with nothing remembered from any other, and a record of what went wrong in it."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from playwright.async_api import (
    Browser,
    ConsoleMessage,
    Dialog,
    Error,
    Locator,
    Request,
    Response,
    ViewportSize,
    WebSocket,
)

from reviews.browser.screen import MOST_ELEMENTS, MOST_TEXT, Screen

DESKTOP = ViewportSize(width=1280, height=800)
PHONE = ViewportSize(width=375, height=812)
MARK = "data-proofmark"
MOST_RECORDED = 200
QUIET_MS = 150
SETTLE_SECONDS = 8
THINKING_SECONDS = 0.4
ACTION_MS = 10_000
LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
NEVER_ENDING = ("eventsource", "websocket", "media")

# With only a loopback, Chromium calls itself offline, and some pages then wait instead of fetching.
ONLINE = "Object.defineProperty(Navigator.prototype, 'onLine', { get: () => true })"


class Site(NamedTuple):
    browser: Browser
    origin: str
    hide: Callable[[str], str]
    cpu_seconds: Callable[[], float]  # of the whole sandbox


class Outside(NamedTuple):
    """A request for something other than the entry, which had nowhere to go."""

    host: str
    kind: str


@cache
def script(name: str) -> str:
    return (Path(__file__).parent / "scripts" / f"{name}.js").read_text()


class Tab:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.errors: list[str] = []
        self.failed_requests: list[str] = []
        self.server_errors: list[str] = []
        self.outside: set[Outside] = set()
        self.dialogs: list[str] = []
        self._pending: set[Request] = set()
        self._has_socket = False

    async def create(self) -> Self:
        self._context = await self.site.browser.new_context(
            viewport=DESKTOP, accept_downloads=False, reduced_motion="reduce"
        )
        await self._context.add_init_script(ONLINE)
        self.page = await self._context.new_page()
        self.page.set_default_timeout(ACTION_MS)
        self.page.set_default_navigation_timeout(0)  # the caller's deadline applies
        self._session = await self._context.new_cdp_session(self.page)
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self._note(self.errors, f"{error.name}: {error.message}"))
        self.page.on("dialog", self._on_dialog)
        self.page.on("websocket", self._on_socket)
        self.page.on("request", self._on_request)
        self.page.on("response", self._on_response)
        self.page.on("requestfinished", lambda request: self._pending.discard(request))
        self.page.on("requestfailed", self._on_failure)
        return self

    async def close(self) -> None:
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(self._context.close(), SETTLE_SECONDS)

    async def open(self, route: str) -> Response | None:
        """Only the path of the route counts, so it cannot name another site."""
        parts = urlsplit(route)._replace(scheme="", netloc="")
        response = await self.page.goto(f"{self.site.origin}/{parts.geturl().lstrip('/')}")
        await self.settle()
        return response

    async def reload(self) -> Response | None:
        response = await self.page.reload()
        await self.settle()
        return response

    async def settle(self) -> None:
        """Wait until nothing is being fetched and the page has stopped changing."""
        deadline = time.monotonic() + SETTLE_SECONDS
        while time.monotonic() < deadline:
            if not self._pending:
                with suppress(Error):  # a navigation took the document away
                    await self.evaluate(script("quiet"), quietMs=QUIET_MS, mostMs=1500)
                    if not await self._is_thinking() and not self._pending:
                        return
            await asyncio.sleep(0.02)

    async def _is_thinking(self) -> bool:
        """Over a WebSocket, as with Streamlit, no request shows that the server is still at work."""
        if not self._has_socket:
            return False
        before = self.site.cpu_seconds()
        await asyncio.sleep(THINKING_SECONDS)
        return self.site.cpu_seconds() - before > THINKING_SECONDS / 8

    async def evaluate(self, function: str, before: str = "", **arguments: object) -> Any:
        """Run in a world of its own, where the page's scripts cannot replace what it calls."""
        frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": MARK})
        call = {
            "expression": f"{before};\n{function}({json.dumps(arguments)})",
            "contextId": world["executionContextId"],
            "awaitPromise": True,
            "returnByValue": True,
        }
        reply = await self._session.send("Runtime.evaluate", call)
        if "exceptionDetails" in reply:
            raise Error(reply["exceptionDetails"]["text"])
        return self._hidden(reply["result"].get("value"))

    async def look(self) -> Screen:
        seen = await self.evaluate(script("look"), mark=MARK, mostElements=MOST_ELEMENTS, mostText=MOST_TEXT)
        return Screen(**seen, dialogs=tuple(self.dialogs[-5:]), loading=bool(self._pending))

    def element(self, index: int) -> Locator:
        """As numbered by the latest look."""
        return self.page.locator(f'[{MARK}="{index}"]').first

    async def photograph(self) -> bytes:
        return await self.page.screenshot(animations="disabled", timeout=0)

    def missed(self, *kinds: str) -> list[str]:
        """The other hosts from which the page wanted something of these kinds. Fonts change little."""
        return sorted({host for host, kind in self.outside if kind in kinds and "font" not in host})

    def _hidden(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key == "operations" else self._hidden(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._hidden(item) for item in value]
        return self.site.hide(value) if isinstance(value, str) else value

    def _note(self, record: list[str], text: str) -> None:
        if len(record) < MOST_RECORDED:
            record.append(self.site.hide(text[:5000].replace(self.site.origin, ""))[:300])

    def _on_console(self, message: ConsoleMessage) -> None:
        # A failed request is counted once, as that.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._note(self.errors, message.text)

    async def _on_dialog(self, dialog: Dialog) -> None:
        self._note(self.dialogs, f"{dialog.type}: {dialog.message}")
        with suppress(Error):
            await dialog.accept()

    def _on_socket(self, socket: WebSocket) -> None:
        self._has_socket = True
        if urlsplit(socket.url).hostname not in LOOPBACK:
            self._note_outside(socket.url, "websocket")

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request() and request.frame is self.page.main_frame:
            self._pending.clear()
        if request.resource_type not in NEVER_ENDING and request.url.startswith("http"):
            self._pending.add(request)

    def _on_response(self, response: Response) -> None:
        if "event-stream" in response.headers.get("content-type", ""):
            self._pending.discard(response.request)
        # The browser asks for the icon by itself.
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            line = f"{response.status} {response.request.method} {response.url}"
            self._note(self.failed_requests, line)
            if response.status >= 500:
                self._note(self.server_errors, line)

    def _on_failure(self, request: Request) -> None:
        self._pending.discard(request)
        host = urlsplit(request.url).hostname
        if not host or "ERR_ABORTED" in (request.failure or ""):
            return
        if host in LOOPBACK and "REFUSED" not in (request.failure or ""):
            self._note(self.failed_requests, f"{request.failure} {request.method} {request.url}")
        else:  # a closed port may be a service that we do not run
            self._note_outside(request.url, request.resource_type)

    def _note_outside(self, url: str, kind: str) -> None:
        if len(self.outside) < MOST_RECORDED:
            self.outside.add(Outside(self.site.hide(urlsplit(url).netloc.rpartition("@")[2]), kind))
