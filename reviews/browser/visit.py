"""One visit to a running entry: the survey, the journeys, and last the probes, which leave litter."""

from collections.abc import Mapping

from reviews.browser.album import Album
from reviews.browser.chromium import BrowserTrouble, Chromium
from reviews.browser.decisions import Adviser
from reviews.browser.exploring import TRIALS, explore
from reviews.browser.journeys import Outing, walk
from reviews.browser.sights import CONSOLE, REQUESTS, Sights, nothing_seen
from reviews.browser.survey import survey
from reviews.browser.tab import Site, Tab
from reviews.running.attempt import Attempt
from reviews.running.result import skipped
from standards.facts import Fact
from standards.journeys import Journey
from values.messages import say

NO_MODEL = say("No model is set up to walk journeys.")


def visit(
    attempt: Attempt,
    executable: str,
    journeys: tuple[Journey, ...],
    adviser: Adviser | None,
    secrets: Mapping[str, str],
    album: Album,
) -> Sights:
    seconds = attempt.options.page_seconds
    try:
        with Chromium(attempt.sandbox, executable) as chromium:
            origin = f"http://localhost:{attempt.port}"
            site = Site(chromium.browser, origin, attempt.hide, attempt.sandbox.processes.cpu_seconds)
            tab = chromium.run(Tab(site).create(), seconds)
            sights = _survey(chromium, tab, album, attempt)
            if adviser:
                outing = Outing(
                    chromium, site, adviser, album, secrets, attempt.options, attempt.doubt_while_serving
                )
                cases = tuple(walk(journey, outing) for journey in journeys)
            else:
                cases = tuple(skipped(journey, NO_MODEL) for journey in journeys)
            probes = (
                chromium.run(explore(tab, album, seconds), (len(TRIALS) + 1) * seconds)
                if sights.is_page
                else []
            )
            return sights._replace(cases=cases, probes=tuple(probes))
    except BrowserTrouble as trouble:
        return nothing_seen(Fact.unknown(attempt.sandbox.exceeded or trouble.message), journeys)


def _survey(chromium: Chromium, tab: Tab, album: Album, attempt: Attempt) -> Sights:
    try:
        sights = chromium.run(survey(tab, album), attempt.options.page_seconds)
    except BrowserTrouble as trouble:
        chromium.run(tab.close(), attempt.options.page_seconds)
        return nothing_seen(Fact.unknown(attempt.sandbox.exceeded or trouble.message))
    if tab.failed_requests and (doubt := attempt.doubt_while_serving()):
        doubted = dict.fromkeys((CONSOLE, REQUESTS), Fact.unknown(doubt))
        findings = tuple(finding for finding in sights.findings if finding.kind not in doubted)
        return sights._replace(facts=sights.facts | doubted, findings=findings)
    return sights
