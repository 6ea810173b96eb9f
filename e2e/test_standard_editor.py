import json

import pytest
from playwright.sync_api import expect

from standards.loading import presets
from standards.publishing import install_presets


@pytest.fixture
def page(world, browse):
    install_presets()
    page = browse(world.organiser)
    page.goto("/admin/standards/standard/add/")
    return page


def preview(page):
    return page.get_by_role("region", name="Preview")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


@pytest.mark.journey("core", proves="A pasted Standard is previewed, and a slip is named before publishing")
def test_an_organiser_pastes_the_track_2_standard_mends_a_slip_and_publishes(page):
    prose = presets()["track2-ide-new"].split("---\n")[2].lstrip()
    page.get_by_label("Name").fill("赛道二")
    text = page.get_by_label("Text", exact=True)
    text.fill(prose.replace("范式完整性（6分）", "范式完整性（7分）"))
    expect(preview(page)).to_contain_text("is worth 20 points, but its criteria add up to 21")
    press(page, "Line 3")
    expect(text).to_be_focused()
    expect(page.locator("#gutter mark")).to_have_text("3")

    text.fill(prose)
    press(page, "track2-ide-new")
    expect(preview(page).locator(".totals dd")).to_have_text(["100", "7", "23"])
    expect(preview(page).locator("h3 .worth")).to_have_text(["20", "20", "20", "15", "10", "5", "10"])
    expect(preview(page)).to_contain_text("Guideline: 规模、功能点、技术难度 (exact)")
    expect(preview(page)).to_contain_text("ai-log-short at most 3 when ai_log.records < 3")
    press(page, "Publish")
    expect(page.get_by_text("Published track2-ide-new v1.")).to_be_visible()


@pytest.mark.journey("cross-feature", proves="A rule added by form shows in the difference between versions")
def test_an_organiser_adds_a_rule_to_a_preset_and_sees_the_difference(page):
    page.get_by_role("link", name="General hackathon").click()
    press(page, "Publish")
    expect(page.get_by_text("Published general v1.")).to_be_visible()

    press(page, "Add a rule")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("too-small")
    dialog.get_by_label("Applies to").select_option(label="Engineering craft, as a whole")
    dialog.get_by_label("Fact", exact=True).first.select_option("size.source_lines")
    dialog.get_by_label("Comparison").first.select_option("<")
    dialog.get_by_label("Value").first.fill("50")
    dialog.get_by_label("At most").fill("40")
    press(dialog, "Add")
    expect(dialog).to_contain_text("worth only 25 points")
    dialog.get_by_label("At most").fill("40%")
    press(dialog, "Add")
    expect(preview(page)).to_contain_text("Changed since version 1")

    press(page, "Publish")
    page.get_by_role("link", name="general v2").click()
    expect(page.locator(".changes .added")).to_have_text(
        "+ too-small: at most 10 when size.source_lines < 50"
    )


@pytest.mark.journey("core", proves="A table of criteria and a file of journeys become a Standard")
def test_an_organiser_opens_a_table_and_imports_journeys(page):
    def upload(tool, action, name, text):
        press(page, tool)
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_role("dialog").get_by_label("File").set_input_files(file)
        press(page.get_by_role("dialog"), action)

    upload("Open a file", "Replace the text", "a.csv", "Dimension;Criterion;Points\nApp;List;4\n;Search;6")
    expect(preview(page).locator(".totals dd")).to_have_text(["10", "1", "2"])
    upload("Import journeys", "Import", "e2e-cases.json", json.dumps([{"mapsTo": "List", "expect": "A row"}]))
    expect(preview(page).locator(".totals dd")).to_have_text(["10", "1", "2", "1"])
    expect(preview(page)).to_contain_text("fewer journeys than advised")
