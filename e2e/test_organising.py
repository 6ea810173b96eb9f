import re

import pytest
from playwright.sync_api import expect

from standards.models import Standard
from tests.support.service import running
from tests.support.world import STANDARD

PASSWORD = "tin-kettle-9"


@pytest.fixture
def new_installation(git_server, model, tmp_path):
    env = model.env | {
        "PROOFMARK_HOME": str(tmp_path / "home"),
        "PROOFMARK_GIT_ALLOW": git_server.url,
        "PROOFMARK_RUN_ENABLED": "false",
    }
    with running("serve", env=env) as service:
        yield service


def table(text, name="entries.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}


def figure(page, name):
    return page.locator(".figures div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


def open_tab(page, name):
    page.get_by_role("navigation", name="This contest").get_by_role("link", name=name, exact=True).click()


@pytest.mark.journey("core", proves="A newcomer goes from the first run to a reviewed entry and a judge")
def test_a_newcomer_opens_a_contest(new_installation, browse, world):
    page = browse(url=new_installation.url)
    link = re.search(r"http://\S+", new_installation.process.stdout.readline())[0]
    page.goto(link)
    page.get_by_label("Username").fill("first")
    page.get_by_label("Mail address").fill("first@example.org")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password, again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()

    page.get_by_role("link", name="Create the contest").click()
    page.locator("#id_name").fill("Autumn contest")
    page.get_by_label("Time zone").select_option("Asia/Shanghai")
    page.get_by_label("Closes").fill("2099-05-01T23:59")
    page.locator("#id_tracks-0-name").fill("Open track")
    standards = page.locator("#id_tracks-0-version")
    standards.select_option(label=standards.get_by_text("· general ·").inner_text())
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("listitem", name="Dates")).to_contain_text("2099-05-01 23:59:00 Asia/Shanghai")

    open_tab(page, "Import")
    page.get_by_label("CSV or Excel file").set_input_files(
        table(f"Team,Repository\nSample,{world.repository()}")
    )
    page.get_by_role("button", name="Import", exact=True).click()
    expect(figure(page, "Reviewed").first).to_have_text("1 / 1")

    open_tab(page, "Set-up")
    page.get_by_role("link", name="Invite judges").click()
    page.get_by_role("button", name="Invite").click()
    judge = browse(url=new_installation.url)
    judge.goto(page.get_by_label("Invitation link").input_value())
    judge.get_by_role("link", name="Make an account").click()
    judge.get_by_label("Username").fill("judge")
    judge.get_by_label("Email").fill("judge@example.org")
    judge.get_by_label("Password").fill(PASSWORD)
    judge.get_by_role("button", name="Make my account").click()
    judge.get_by_role("button", name="Accept the invitation").click()
    expect(judge.get_by_role("heading", name="Autumn contest")).to_be_visible()

    open_tab(page, "Set-up")
    expect(page.get_by_text("The contest is ready.")).to_be_visible()
    judge.goto(link)
    expect(judge.get_by_role("heading", name="This link no longer works")).to_be_visible()


@pytest.mark.journey("negative", proves="An import names its bad rows, and a failed entry is retried")
def test_an_import_with_slips_is_previewed_and_its_failure_retried(browse, world):
    assert world.track
    rows = table(f"Team,Repository\nEarly,{world.git_url}/later\nWordy,see the slides\n")
    page = browse(world.organiser, viewport={"width": 375, "height": 800})
    page.goto(world.contest.get_absolute_url())
    open_tab(page, "Import")
    page.get_by_label("CSV or Excel file").set_input_files(rows)
    expect(page.get_by_role("table", name="Errors")).to_contain_text("3That is not a repository's address")
    page.get_by_role("button", name="Import the rows without errors").click()
    expect(page.get_by_role("table", name="Stopped")).to_contain_text("Early")
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    world.repository(name="later")
    page.get_by_role("button", name="Retry", exact=True).click()
    expect(figure(page, "Reviewed").first).to_have_text("1 / 1")
    open_tab(page, "Import")
    page.get_by_label("CSV or Excel file").set_input_files(rows)
    expect(figure(page, "Unchanged")).to_have_text("1")
    expect(page.get_by_text("There is nothing new to import.")).to_be_visible()


@pytest.mark.journey(
    "cross-feature", proves="A draft Standard is tried on a repository before it is published"
)
def test_a_draft_is_tried_and_its_citations_open(browse, world):
    draft = Standard.objects.create(name="Draft", source=STANDARD, owner=world.organiser)
    page = browse(world.organiser)
    page.goto(f"/admin/standards/standard/{draft.pk}/change/")
    page.get_by_role("link", name="Try on a repository").click()
    page.get_by_label("Repository").fill(world.repository())
    page.get_by_role("button", name="Start the trial").click()
    criterion = page.get_by_role("article", name="Greeting works")
    expect(criterion).to_contain_text("By the model")
    criterion.locator("figcaption a").first.click()
    expect(page.locator(".source .marked").first).to_be_visible()
