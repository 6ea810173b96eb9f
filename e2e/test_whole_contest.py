"""One contest, from its Standard to its exports, as its people go through it."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from standards.models import StandardVersion
from tests.support.world import FILES, STANDARD

UNTESTED = {name: text for name, text in FILES.items() if "test" not in name}


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ranking(page):
    """Each row's rank, team and total."""
    return page.locator(".ranking").first.locator("tbody :is(td:first-child, th, .final)")


def download(page, name):
    with page.expect_download() as started:
        follow(page, name)
    return Path(started.value.path()).read_text("utf-8-sig")


def publish_standard(page):
    page.goto("/admin/standards/standard/add/")
    page.get_by_label("Name").fill("Small")
    page.get_by_label("Text", exact=True).fill(STANDARD)
    press(page, "Publish")
    expect(page.get_by_text("Published small v1.")).to_be_visible()


def submit(page, url):
    page.goto("/")
    follow(page, "Submit an entry")
    page.get_by_label("Repository", exact=True).fill(url)
    press(page, "Submit")
    expect(page.get_by_role("heading", name="Reviewed")).to_be_visible()


def judge_both(page, override=None):
    """Accepts the machine's points, but for an override on the contestant's greeting."""
    page.goto("/")
    follow(page, "Your judging", "Team of contestant")
    if override:
        greeting = page.get_by_role("form", name="Greeting works")
        greeting.click()
        greeting.get_by_label("Points").fill(override)
        greeting.get_by_label("Reason").fill("An empty name fails at greeter.py:3.")
        greeting.get_by_label("Reason").press("Enter")
    page.get_by_role("button", name="Finish and go on").click()
    expect(page.get_by_role("heading", name="Team of rival")).to_be_visible()
    page.get_by_role("button", name="Finish and go on").click()
    expect(page.get_by_text("You have judged all of your entries.")).to_be_visible()


@pytest.mark.journey(
    "cross-feature",
    proves="A contest runs from Standard through judging and an override to publishing, appeal and export",
)
def test_a_whole_contest(world, browse):
    organiser, team, rival = browse(world.organiser), browse(world.contestant), browse(world.rival)
    judges = browse(world.judge), browse(world.person("second-judge", "judge"))
    organiser.on("dialog", lambda dialog: dialog.accept())
    publish_standard(organiser)
    world.contest.tracks.create(name="Small things", version=StandardVersion.objects.get(tag="small"))
    world.team(), world.team(world.rival)
    submit(team, world.repository(FILES))
    submit(rival, world.repository(UNTESTED))

    judge_both(judges[0], override="2")
    organiser.goto(world.contest.get_absolute_url())
    follow(organiser, "Results", "Publish")
    expect(organiser.get_by_role("cell", name="Waiting for judges")).to_have_count(2)
    judge_both(judges[1])
    follow(organiser, "Leaderboard")
    expect(ranking(organiser)).to_have_text(["1", "Team of contestant", "17", "2", "Team of rival", "14"])
    follow(organiser, "Judges compared")
    expect(organiser.locator("#bias tbody tr")).to_contain_text(["−3.0", "+3.0"])
    follow(organiser, "Integrity")
    press(organiser, "Check the entries")
    expect(organiser.get_by_text("No flag is waiting for you.")).to_be_visible()

    team.reload()
    expect(team.get_by_text("You will see your scores when the organiser publishes")).to_be_visible()
    follow(organiser, "Results", "Publish")
    organiser.get_by_label("Show a leaderboard to anyone").check()
    press(organiser, "Publish the results")
    follow(organiser, "Public leaderboard")
    visitor = browse()
    visitor.goto(organiser.url)
    expect(ranking(visitor)).to_have_text(["1", "Team of contestant", "17", "2", "Team of rival", "14"])

    team.reload()
    follow(team, "Read the team's report and fix list")
    expect(team.locator(".outcome")).to_have_text("17 / 20 Rank 1")
    expect(team.locator("#fixes").get_by_role("link", name="greeter.py:3").first).to_be_visible()
    assert "Greeting works\\: 5 of 8 points" in download(team, "Download as Markdown")
    team.get_by_label("Criterion").select_option(label="Greeting works")
    team.get_by_label("What was missed or misread").fill("Refusing an empty name is deliberate.")
    press(team, "Send the appeal")
    expect(team.get_by_text("Waiting for an answer")).to_be_visible()

    organiser.goto(world.contest.get_absolute_url())
    follow(organiser, "Results", "Appeals", "Team of contestant: Greeting works")
    organiser.get_by_label("Answer").fill("Agreed: it is handled on purpose.")
    organiser.get_by_label("Corrected points").fill("8")
    press(organiser, "Send the answer")
    expect(organiser.get_by_text("Corrected to 8")).to_be_visible()
    team.reload()
    follow(team, "Read the newest report")
    expect(team.locator(".outcome")).to_have_text("20 / 20 Rank 1")
    follow(team, "Version 1")
    expect(team.locator(".outcome")).to_have_text("17 / 20 Rank 1")

    follow(organiser, "Appeals", "Export")
    rows = csv.DictReader(download(organiser, "By entry").splitlines())
    assert [(row["Team"], row["Total"]) for row in rows] == [
        ("Team of contestant", "20"),
        ("Team of rival", "14"),
    ]
    follow(organiser, "Audit log")
    correction = organiser.get_by_role("row").filter(has_text="Correction")
    expect(correction).to_contain_text(re.compile(r"organiser.*points: 8", re.S))
