"""Four things that users do unasked, each tried on the first page with no model."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from playwright.async_api import Route

from reviews.browser.album import Album
from reviews.browser.chromium import BrowserTrouble, within
from reviews.browser.screen import Measure, Screen
from reviews.browser.tab import Tab, script
from reviews.running.result import Probe, ProbeName, ProbeOutcome
from values.messages import Message, say

LONG_TEXT = "W" * 5000
LATENCY_SECONDS = 0.2  # on a loopback, a reply would come before the second press
SAMPLE_VALUES = {
    "email": "probe@example.com",
    "number": "1",
    "url": "https://example.com",
    "date": "2030-01-01",
}
TEXT_ROLES = ("textbox", "search")


class Seen(NamedTuple):
    note: Message
    outcome: ProbeOutcome = "clean"


NO_FIELD = Seen(say("The first page has no text field to try it on."), "not_tried")
NO_LINK = Seen(say("The first page has no link to another page."), "not_tried")


async def explore(tab: Tab, album: Album, seconds: float) -> list[Probe]:
    """In a tab that shows the first page already. A probe that hangs ends the rest."""
    probes = []
    try:
        for name, trial in TRIALS.items():
            probes.append(await within(seconds, _probe(name, trial, tab, album)))
    except BrowserTrouble as trouble:
        probes += [
            Probe(name=name, outcome="not_tried", note=trouble.message)
            for name in list(TRIALS)[len(probes) :]
        ]
    return probes


async def _probe(name: ProbeName, trial: Callable[[Tab], Awaitable[Seen]], tab: Tab, album: Album) -> Probe:
    earlier = {*tab.errors, *tab.server_errors}
    address = tab.page.url
    seen = await trial(tab)
    new = tuple(dict.fromkeys(line for line in tab.errors + tab.server_errors if line not in earlier))
    if new and seen.outcome == "clean" and not tab.missed("script", "fetch", "xhr"):
        seen = Seen(ERRORS_AFTER[name], "fault")
    probe = Probe(name=name, outcome=seen.outcome, note=seen.note)
    if seen.outcome == "fault":
        screenshot = album.add(name.replace("_", "-"), seen.note, await tab.photograph())
        probe = Probe(name=name, outcome="fault", note=seen.note, details=new[:5], screenshots=(screenshot,))
    if tab.page.url != address:
        await tab.open("/")
    return probe


async def _double_submit(tab: Tab) -> Seen:
    """One entry may rightly show in several places, so a single submit is the measure."""

    async def delay(route: Route) -> None:
        await asyncio.sleep(LATENCY_SECONDS if route.request.method != "GET" else 0)
        await route.fallback()

    if not await _submit(tab, "probe one"):
        return NO_FIELD
    once = (await tab.look()).text.count("probe one")
    if not once:
        return Seen(say("What was submitted is not shown, so a repeat could not be seen."), "not_tried")
    await tab.page.route("**/*", delay)
    submitted = await _submit(tab, "probe two", presses=2)
    await tab.page.unroute_all(behavior="wait")
    if not submitted:
        return NO_FIELD
    if (await tab.look()).text.count("probe two") > once:
        return Seen(say("Submitting twice in quick succession added the same thing twice."), "fault")
    return Seen(say("Submitting twice in quick succession added it only once."))


async def _long_input(tab: Tab) -> Seen:
    before = Measure(**await tab.evaluate(script("overflow")))
    if not await _submit(tab, LONG_TEXT):
        return NO_FIELD
    if Measure(**await tab.evaluate(script("overflow"))).count > before.count:
        return Seen(say("A very long input made the page wider than the screen."), "fault")
    return Seen(say("A very long input did no visible harm."))


async def _back_and_forward(tab: Tab) -> Seen:
    if not await _follow_link(tab):
        return NO_LINK
    was_blank = (await tab.look()).is_blank
    for move in (tab.page.go_back, tab.page.go_forward):
        await move()
        await tab.settle()
        if not was_blank and (await tab.look()).is_blank:
            return Seen(say("Going back and forward left the page blank."), "fault")
    return Seen(say("Going back and forward worked."))


async def _reload_midway(tab: Tab) -> Seen:
    """Away from the first page where there is another: single-page apps often cannot reload there."""
    await _follow_link(tab)
    screen = await tab.look()
    if (field := _first_field(screen)) is not None:
        await tab.element(field).fill("half written")
    failed_before = set(tab.failed_requests)
    response = await tab.reload()
    newly_refused = response and not response.ok and set(tab.failed_requests) != failed_before
    if newly_refused or ((await tab.look()).is_blank and not screen.is_blank):
        return Seen(say("Reloading midway gave an error page or a blank one."), "fault")
    return Seen(say("The page came back after a reload midway."))


def _first_field(screen: Screen) -> int | None:
    for index, element in enumerate(screen.elements):
        if element.role in TEXT_ROLES and "type" in element.operations:
            return index
    return None


async def _submit(tab: Tab, text: str, presses: int = 1) -> bool:
    screen = await tab.look()
    field = _first_field(screen)
    if field is None:
        return False
    await _fill_the_rest(tab, screen, field)
    await tab.element(field).fill(text)
    after = enumerate(screen.elements[field:], start=field)
    button = next(
        (index for index, element in after if element.role == "button" and element.operations), None
    )
    in_form = await tab.element(field).and_(tab.page.locator("form input")).count()
    box = None if in_form or button is None else await tab.element(button).bounding_box()
    for press in range(presses):
        await asyncio.sleep(LATENCY_SECONDS / 4 * press)
        # The raw keyboard and mouse, since Playwright's own actions wait for the first submit to finish.
        if box:
            await tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            await tab.page.keyboard.press("Enter")
    await tab.settle()
    return True


async def _fill_the_rest(tab: Tab, screen: Screen, field: int) -> None:
    required = tab.page.locator(":required")
    for index, element in enumerate(screen.elements[field + 1 : field + 10], start=field + 1):
        takes_sample = element.role in (*SAMPLE_VALUES, "textbox") and "type" in element.operations
        if takes_sample and await tab.element(index).and_(required).count():
            await tab.element(index).fill(SAMPLE_VALUES.get(element.role, "sample"))


async def _follow_link(tab: Tab) -> bool:
    links = [index for index, element in enumerate((await tab.look()).elements) if element.leads_within]
    if links:
        await tab.element(links[0]).dispatch_event("click")
        await tab.settle()
    return bool(links)


TRIALS: dict[ProbeName, Callable[[Tab], Awaitable[Seen]]] = {
    "back_and_forward": _back_and_forward,
    "reload_midway": _reload_midway,
    "double_submit": _double_submit,
    "long_input": _long_input,
}
ERRORS_AFTER: dict[ProbeName, Message] = {
    "back_and_forward": say("Going back and forward caused errors."),
    "reload_midway": say("Reloading midway caused errors."),
    "double_submit": say("Submitting twice in quick succession caused errors."),
    "long_input": say("A very long input caused errors."),
}
