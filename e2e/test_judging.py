import pytest
from playwright.sync_api import expect

from tests.judging.cast import CAPPED, set_policy, use_standard


def reviewed(world, browse, user=None):
    """An entry whose review has finished."""
    entry = world.submit(user=user).entry
    page = browse(world.organiser)
    page.goto(entry.get_absolute_url())
    expect(page.get_by_role("link", name="Read the report")).to_be_visible()
    return entry


def desk(world, browse, entry, **options):
    page = browse(world.judge, **options)
    page.goto(entry.sheets.get(judge=world.judge).get_absolute_url())
    expect(page.locator(".item.current")).to_be_focused()
    return page


def type_in(page, *keys):
    for key in keys:
        if key in ("Enter", "Escape"):
            page.keyboard.press(key)
        else:
            page.keyboard.type(key)


@pytest.mark.journey(
    "core", proves="A judge settles an entry without the mouse and without leaving the page."
)
def test_a_judge_settles_an_entry_by_keyboard(world, browse):
    use_standard(world, CAPPED)
    first, second = reviewed(world, browse), reviewed(world, browse, world.rival)
    page, visits = desk(world, browse, first), []
    page.on("framenavigated", lambda frame: visits.append(frame.url))
    total, viewer = page.locator("#total"), page.locator("#viewer")
    expect(total).to_contain_text("1 to decide")

    type_in(page, "/", "ValueError", "Enter")
    expect(viewer.get_by_role("link", name="greeter.py:").first).to_be_focused()
    type_in(page, "Enter")
    expect(viewer.locator(".marked").filter(has_text="raise ValueError")).to_be_visible()

    type_in(page, "Escape", "x")
    expect(page.locator("#trouble")).to_contain_text("A fact is still unknown")
    type_in(page, "y", "I started it myself.", "Enter")
    expect(page.get_by_role("form", name="The entry started")).to_contain_text("Settled by judge")
    expect(page.get_by_role("form", name="Greeting works")).to_be_focused()
    expect(viewer.locator(".marked").first).to_be_visible()
    type_in(page, "a", "0", "Enter", "Only one error is handled.", "Enter", "c", "A clear README.", "Enter")
    expect(page.get_by_role("form", name="Greeting works")).to_contain_text("Accepted")
    expect(page.get_by_role("form", name="Errors are handled")).to_contain_text("Changed from 4")
    expect(total).to_contain_text("Your total 16 / 20")
    expect(page.locator("#saving")).to_have_text("✓ Saved", use_inner_text=True)
    assert visits == []

    type_in(page, "x")
    expect(page.get_by_role("heading", level=1, name=str(second))).to_be_visible()
    organiser = browse(world.organiser)
    organiser.goto(f"/entries/{first.pk}/judging/")
    expect(organiser.get_by_text("Score so far: 16. The machine's: 20.")).to_be_visible()
    organiser.get_by_role("link", name="judge", exact=True).click()
    expect(organiser.get_by_role("row", name="README explains")).to_contain_text("A clear README.")


@pytest.mark.journey("negative", proves="A stale tab is told, and never overwrites what another tab saved.")
def test_a_stale_tab_is_told(world, browse):
    entry = reviewed(world, browse)
    fresh, stale = desk(world, browse, entry), desk(world, browse, entry)
    type_in(fresh, "6", "Enter", "From the first tab.", "Enter")
    expect(fresh.get_by_role("form", name="Greeting works")).to_contain_text("Changed from 8")
    type_in(stale, "2", "Enter", "From the second tab.", "Enter")
    expect(stale.locator("#trouble")).to_contain_text("changed elsewhere")
    expect(stale.locator("#saving")).to_have_text("Not saved", use_inner_text=True)
    stale.get_by_role("link", name="Reload").click()
    expect(stale.get_by_role("form", name="Greeting works").get_by_label("Points")).to_have_value("6")


@pytest.mark.journey(
    "persistence", proves="A save that fails says so, keeps what was typed, and blocks finishing."
)
def test_a_failed_save_is_shown_and_can_be_sent_again(world, browse):
    page = desk(world, browse, reviewed(world, browse))
    greeting = page.get_by_role("form", name="Greeting works")
    page.context.set_offline(True)
    type_in(page, "6", "Enter", "Typed on a train.", "Enter", "x")
    expect(page.locator("#trouble")).to_contain_text("not saved yet")
    expect(greeting).to_contain_text("could not be reached")
    expect(greeting).to_be_focused()
    page.context.set_offline(False)
    type_in(page, "Enter")
    expect(page.locator("#saving")).to_have_text("✓ Saved", use_inner_text=True)
    page.reload()
    expect(greeting.get_by_label("Reason")).to_have_value("Typed on a train.")


@pytest.mark.journey(
    "ui", proves="On a phone, a judge scores blind, and only then sees the machine's scores."
)
def test_a_blind_judge_sees_the_machine_only_after_finishing(world, browse):
    set_policy(world, hides_machine=True)
    entry = reviewed(world, browse)
    page = desk(world, browse, entry, viewport={"width": 375, "height": 700})
    expect(page.get_by_text("The machine gave")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    type_in(page, "5", "Enter", "x")
    expect(page.locator("#trouble")).to_contain_text("Criteria still to score: 2")
    type_in(page, "3", "Enter", "4", "Enter", "x")
    expect(page.get_by_text("You have judged all of your entries")).to_be_visible()
    page.get_by_role("link", name="Finished").click()
    page.get_by_role("link", name=str(entry)).click()
    expect(page.get_by_text("The machine gave 8")).to_be_visible()
    expect(page.locator("#total")).to_contain_text("Your total 15 / 20")
