"""A contestant's whole job, and the slips that people make on the way."""

import re
import threading
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from contests.models import Contest
from tests.support.git import commit_files
from tests.support.model_judge import well_behaved
from tests.support.world import FILES


@pytest.fixture
def form(browse, world):
    """The submission form, open in the contestant's browser."""
    assert world.track
    world.team()
    page = browse(world.contestant)
    page.goto("/")
    page.get_by_role("link", name="Submit an entry").click()
    return page


def send(page, url, button="Submit"):
    page.get_by_label("Repository", exact=True).fill(url)
    page.get_by_role("button", name=button, exact=True).click()


def history(page):
    return page.get_by_role("table").locator("tbody tr")


@pytest.mark.journey("core", proves="A newcomer joins a team, rehearses, mends a cap, submits and withdraws")
def test_from_an_invitation_to_a_receipt(form, browse, world):
    form.goto("/")
    form.get_by_role("link", name="Your team").click()
    page = browse()
    page.goto(form.get_by_label("Invitation link").input_value())
    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label("Email").fill("newcomer@example.org")
    page.get_by_label("Password").fill("a long sample password")
    page.get_by_label("Password").press("Enter")
    page.get_by_role("button", name="Accept the invitation").click()
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_text(["contestant", "newcomer"])

    url = world.repository({name: text for name, text in FILES.items() if "test" not in name}, name="app")
    page.get_by_role("link", name="Entries", exact=True).click()
    page.get_by_role("link", name="Submit an entry").click()
    send(page, url, "Dry run first")
    expect(page.get_by_text("To avoid it: Add a test.")).to_be_visible()

    commit = commit_files(world.folder / "app", FILES)
    page.get_by_role("link", name="Go on to submit").click()
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.get_by_text(commit)).to_be_visible()
    expect(page.get_by_role("heading", name="Reviewed")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("heading", name="Withdrawn")).to_be_visible()


@pytest.mark.journey("persistence", proves="Progress is live by dimension, and survives a reload midway")
def test_one_dimension_shows_as_done_while_another_is_being_judged(form, world, model):
    go_on = threading.Event()

    def slow_on_documents(request):
        if "README explains the greeting" in str(request["messages"]):
            go_on.wait(120)
        return well_behaved(request)

    model.respond = slow_on_documents
    send(form, world.repository())
    expect(form.get_by_text("Code (done)")).to_be_visible()
    form.reload()
    expect(form.get_by_text("Code (done)")).to_be_visible()
    expect(form.get_by_text("Documents (done)")).to_have_count(0)
    go_on.set()
    expect(form.get_by_text("Documents (done)")).to_be_visible()


@pytest.mark.journey("negative", proves="Bad input gets one clear message, and the form keeps what was typed")
def test_a_wrong_branch_is_named_and_a_zip_is_the_other_way_in(form, world, tmp_path):
    url = f"{world.repository()}/tree/mian"
    send(form, url)
    expect(form.locator(".errorlist li")).to_have_text([re.compile("mian.*main")])
    expect(form.get_by_label("Repository", exact=True)).to_have_value(url)

    with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
        for name, text in FILES.items():
            archive.writestr(name, text)
    form.get_by_text("Upload a zip instead").click()
    form.get_by_label("Zip file").set_input_files(tmp_path / "entry.zip")
    send(form, "")
    expect(form.get_by_text("An uploaded zip")).to_be_visible()
    expect(history(form)).to_contain_text(["Stands", "Refused"])


@pytest.mark.journey("boundary", proves="A form left open past the deadline is refused, with the times")
def test_a_form_left_open_is_refused_after_the_deadline(form, world):
    Contest.objects.update(closes_at=timezone.now() - timedelta(seconds=2), time_zone="Asia/Shanghai")
    send(form, world.repository())
    expect(
        form.get_by_text(re.compile("closed at .* Asia/Shanghai. It is now .* Asia/Shanghai"))
    ).to_be_visible()


@pytest.mark.journey(
    "ui", proves="A double click on a slow network, back and forward, and a second tab count once"
)
def test_sending_the_same_commit_again_costs_nothing(form, world, git_server, monkeypatch):
    url = world.repository()
    second_tab = form.context.new_page()
    second_tab.goto(form.url)
    monkeypatch.setattr(git_server, "delay", 0.3)
    slow = {"offline": False, "latency": 300, "downloadThroughput": 100_000, "uploadThroughput": 100_000}
    form.context.new_cdp_session(form).send("Network.emulateNetworkConditions", slow)
    form.get_by_label("Repository", exact=True).fill(url)
    form.get_by_role("button", name="Submit", exact=True).dblclick()
    expect(form.get_by_role("heading", name="Receipt")).to_be_visible()
    form.go_back()
    expect(form.get_by_role("button", name="Submit", exact=True)).to_be_enabled()
    form.go_forward()
    expect(history(form)).to_have_count(1)
    send(second_tab, url)
    expect(second_tab.get_by_text("4 submissions left.")).to_be_visible()


@pytest.mark.journey("boundary", proves="The longest team name fits a phone's screen")
def test_a_very_long_team_name_wraps(browse, world):
    assert world.track
    page = browse(world.rival, viewport={"width": 375, "height": 700})
    page.goto(f"/contests/{world.contest.pk}/submit/")
    page.get_by_label("Team name").fill("W" * 200)
    send(page, world.repository())
    expect(page.get_by_role("heading", name="W" * 200)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
