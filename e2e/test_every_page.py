"""Every page that the permission matrix names, so that a new page is checked without being listed here.

A row arranges its own state, which is rolled back after it. No other process can see that state, so here
Django's test client answers the browser, through the same middleware as the service.
"""

import contextvars
import re
from urllib.parse import urlencode, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from entries.teams import create_team
from judging.rulings import disqualify
from tests.results.judged import enter, judge
from tests.support.world import FILES, World, sample_files
from tests.web.test_permission_matrix import AREAS

SITE = "http://localhost"
LONG_NAME = "一个名字很长的队伍 with_a_long_name_that_has_no_space_to_break_at_on_a_phone"
PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 800}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # all that the dark scheme can change
# Preloading would copy our stylesheets into the page, which its content security policy forbids.
RUN_AXE = """async only => (await axe.run({...only, preload: false, resultTypes: ["violations"]})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => `${found.id} at ${found.nodes[0].target}`)"""


class Inspector:
    """A browser that notes what is wrong with each page that it is shown."""

    def __init__(self, page):
        self.page, self.faults, self.seen = page, [], set()
        page.route("**/*", self._answer)
        page.on("pageerror", lambda error: self._note(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and self._note(line.text))

    def inspect(self, client, url):
        """Passes over what is not a page, and a page that another reader was shown just the same."""
        self.client, self.url, self.language = client, url, "en"
        self.context = contextvars.copy_context()  # it holds the connection, and so the transaction
        response = client.get(url)
        if response.status_code in (302, 405) or "text/html" not in response["Content-Type"]:
            return
        content = re.sub(r'<header class="top">.*?</header>|value="\w{64}"', "", response.text, flags=re.S)
        if content not in self.seen:
            self.seen.add(content)
            self._check_on_a_phone("zh-hans")
            self._check_on_a_phone("en")
            self._check_with_axe()

    def _check_on_a_phone(self, language):
        self.language = language
        self.page.set_viewport_size(PHONE)
        self.page.goto(SITE + self.url)
        if self.url == reverse("api-docs"):
            self.page.get_by_role("button", name="Expand operation").first.click()
        if self.page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            self._note(f"overflows in {language}")

    def _check_with_axe(self):
        self.page.set_viewport_size(DESKTOP)
        self.page.evaluate(AXE_SCRIPT)
        for scheme, options in (("light", {}), ("dark", {"runOnly": COLOUR_RULES})):
            self.page.emulate_media(color_scheme=scheme)
            for violation in self.page.evaluate(RUN_AXE, options):
                self._note(f"{scheme}: {violation}")

    def _answer(self, route):
        address = urlsplit(route.request.url)
        if f"{address.scheme}://{address.netloc}" != SITE:
            self._note(f"loads {route.request.url}")
            route.abort()
            return
        if "hx-request" in route.request.headers:  # a poll would redraw the page in the midst of a check
            route.fulfill(status=204)
            return
        headers = {"Accept-Language": self.language, "Accept": route.request.headers.get("accept", "*/*")}
        path = f"{address.path}?{address.query}"
        response = self.context.copy().run(self.client.get, path, headers=headers)
        route.fulfill(status=response.status_code, headers=dict(response.headers), body=response.getvalue())

    def _note(self, fault):
        self.faults.append(f"{self.url}: {fault}")


@pytest.fixture
def inspector(chromium):
    with chromium.new_context(reduced_motion="reduce") as context:
        yield Inspector(context.new_page())


@pytest.fixture
def full(chromium, db, tmp_path, settings, monkeypatch):
    """A judged entry with a long name, which a rule has capped, and a disqualified one."""
    monkeypatch.setenv("PROOFMARK_RUN_ENABLED", "false")
    settings.GIT_ALLOW = (tmp_path.as_uri(),)
    world = World(tmp_path, tmp_path.as_uri())
    create_team(world.contest, world.contestant, LONG_NAME)
    world.review = world.reviewed({name: text for name, text in FILES.items() if "test" not in name})
    judge(world.review.entry, {world.judge: [6, 3, 4]}, comment="A sample remark.")
    disqualify(enter(world, "Latecomers"), "It came late.")
    return world


def page_rows(area):
    """A form may have a row only for its POST, so those routes are tried too."""
    rows = [row for row in AREAS[area] if row.route == "api-docs" or not row.route.startswith("api-")]
    got = {row.route for row in rows if row.method == "get"}
    return [row for row in rows if row.method == "get" or row.route not in got]


def readers(row, world):
    """One of each role. What none of the cast may see is shown to a superuser."""
    if not row.allowed:
        return [User.objects.create_superuser("operator")]
    cast = {
        "visitor": None,
        "contestant": world.contestant,
        "judge": world.judge,
        "organiser": world.organiser,
    }
    return [user for name, user in cast.items() if name in row.allowed]


@pytest.mark.journey("ui", proves="Every page is accessible, fits a phone, and needs no other host")
@pytest.mark.parametrize("area", [area for area in AREAS if any(row.allowed for row in page_rows(area))])
def test_every_page(area, full, inspector):
    for row in page_rows(area):
        with transaction.atomic():
            url = reverse(row.route, args=row.args(full))
            if row.method == "get" and (query := urlencode(row.data(full))):
                url += f"?{query}"
            for reader in readers(row, full):
                inspector.inspect(full.client(reader), url)
            transaction.set_rollback(True)
    assert inspector.seen
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.journey("ui", proves="So is a long report, with its caps and quotations, and the desk beside it")
def test_the_pages_of_a_long_report(world, browse, inspector):
    url = world.repository(sample_files("overclaiming"))
    submission = world.submit(url, track=world.preset_track("track2-ide-new"))
    page = browse(world.judge)
    page.goto(submission.entry.get_absolute_url())
    report = page.get_by_role("link", name="Read the report").get_attribute("href")
    sheet = submission.entry.sheets.get(judge=world.judge)
    for url in (report, sheet.get_absolute_url()):
        inspector.inspect(world.client(world.judge), url)
    assert len(inspector.seen) == 2
    assert not inspector.faults, "\n".join(inspector.faults)
