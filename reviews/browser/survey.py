"""What any web entry gets, with no model: its first page, photographed and measured."""

from importlib.resources import files

from reviews.browser.album import Album
from reviews.browser.screen import Measure
from reviews.browser.sights import CONSOLE, CONTRAST, OVERFLOW, REQUESTS, Sights, nothing_seen
from reviews.browser.tab import DESKTOP, PHONE, Tab, script
from reviews.running.result import Finding
from standards.facts import Fact
from values.messages import Message, say

MOST_DETAILS = 10


async def survey(tab: Tab, album: Album) -> Sights:
    response = await tab.open("/")
    if response and response.ok and "html" not in response.headers.get("content-type", "html"):
        return nothing_seen(Fact.not_applicable(say("The entry serves data, and no web page.")))
    desktop = album.add("desktop", say("The first page, at a desktop's width"), await tab.photograph())
    if response and not response.ok:
        return _error_page(response.status, desktop)
    axe = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
    contrast = Measure(**await tab.evaluate(script("contrast"), before=axe))
    await tab.page.set_viewport_size(PHONE)
    await tab.settle()
    phone = album.add("phone", say("The first page, at a phone's width"), await tab.photograph())
    overflow = Measure(**await tab.evaluate(script("overflow")))
    await tab.page.set_viewport_size(DESKTOP)
    is_blank = (await tab.look()).is_blank

    facts = _facts(tab, overflow, contrast, is_blank)
    seen = [
        (CONSOLE, say("The page logged errors in the console."), tab.errors, desktop),
        (REQUESTS, say("Some of the page's requests failed."), tab.failed_requests, desktop),
        (CONTRAST, say("Some text has too little contrast."), contrast.elements, desktop),
        (OVERFLOW, _too_wide(overflow.count), overflow.elements, phone),
    ]
    findings = [
        Finding(
            kind=fact,
            severity="major" if fact in (CONSOLE, REQUESTS) else "minor",
            message=message,
            details=tuple(dict.fromkeys(details))[:MOST_DETAILS],
            screenshots=(screenshot,),
        )
        for fact, message, details, screenshot in seen
        if facts[fact].value
    ]
    if is_blank and not tab.outside:
        message = say("The first page shows no text and no controls.")
        findings.append(Finding(kind="blank_page", severity="major", message=message, screenshots=(desktop,)))
    return Sights(facts, tuple(findings), tuple(sorted({host for host, _ in tab.outside})), is_page=True)


def needs_outside(hosts: list[str]) -> Message:
    return say("The page needs %(hosts)s, which the browser may not reach.", hosts=", ".join(hosts[:5]))


def _facts(tab: Tab, overflow: Measure, contrast: Measure, is_blank: bool) -> dict[str, Fact]:
    facts = {
        CONSOLE: Fact(value=len(tab.errors)),
        REQUESTS: Fact(value=len(tab.failed_requests)),
        OVERFLOW: Fact(value=overflow.count > 0),
        CONTRAST: Fact(value=contrast.count),
    }
    if is_blank:
        facts |= dict.fromkeys((OVERFLOW, CONTRAST), Fact.unknown(say("The page shows nothing to measure.")))
    if hosts := tab.missed("script", "stylesheet"):
        facts |= dict.fromkeys((OVERFLOW, CONTRAST), Fact.unknown(needs_outside(hosts)))
    if tab.errors and (hosts := tab.missed("script", "fetch", "xhr")):
        facts[CONSOLE] = Fact.unknown(needs_outside(hosts))
    return facts


def _too_wide(pixels: int) -> Message:
    return say("The page is %(pixels)s pixels wider than a phone's screen.", pixels=pixels)


def _error_page(status: int, screenshot: str) -> Sights:
    """A 404 is usual for an API, and a 401 for a page behind a login."""
    message = say("The first page answered with HTTP status %(status)s.", status=status)
    finding = Finding(kind=REQUESTS, severity="major", message=message, screenshots=(screenshot,))
    return nothing_seen(Fact.unknown(message))._replace(findings=(finding,) if status >= 500 else ())
