"""What a visit saw. It is apart from the visit, so that an entry with no page never loads Playwright."""

from typing import NamedTuple

from reviews.running.result import Case, Finding, Probe, skipped
from standards.facts import Fact
from standards.journeys import Journey

CONSOLE, REQUESTS = "browser.console_errors", "browser.failed_requests"
OVERFLOW, CONTRAST = "browser.overflows", "browser.contrast_faults"


class Sights(NamedTuple):
    facts: dict[str, Fact]
    findings: tuple[Finding, ...] = ()  # each of the kind of the fact that it bears on
    outside: tuple[str, ...] = ()  # other hosts that the page asked for
    cases: tuple[Case, ...] = ()
    probes: tuple[Probe, ...] = ()
    is_page: bool = False


def nothing_seen(fact: Fact, journeys: tuple[Journey, ...] = ()) -> Sights:
    cases = tuple(skipped(journey, fact.reason) for journey in journeys)
    return Sights(dict.fromkeys((CONSOLE, REQUESTS, OVERFLOW, CONTRAST), fact), cases=cases)
