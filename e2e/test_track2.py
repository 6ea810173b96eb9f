"""Track 2, from the organiser's Standard to the judge's report."""

import json
import re

import pytest
from playwright.sync_api import expect

from standards.loading import load_rubric
from tests.support.git import commit_files
from tests.support.world import sample_files

DIMENSIONS = {
    "开发范式设计清晰度": 20,
    "IDE集成深度": 20,
    "提效设计合理性": 20,
    "稳定性与易用性": 15,
    "规模、功能点、技术难度": 10,
    "演示与文档": 5,
    "AI使用日志": 10,
}


def report_page(browse, world, submission):
    page = browse(world.judge)
    page.goto(submission.entry.get_absolute_url())
    page.get_by_role("link", name="Read the report").click()
    return page


def reviewed(browse, world, files):
    return report_page(
        browse, world, world.submit(world.repository(files), track=world.preset_track("track2-ide-new"))
    )


def score_of(page, dimension):
    return page.get_by_role("table", name="Scores by dimension").get_by_role("row", name=dimension)


@pytest.mark.journey(
    "core", proves="An entry keeps its track's tag, and each dimension gets its own guideline"
)
def test_a_contestant_submits_and_a_judge_follows_a_quotation_into_the_source(browse, world, model):
    world.preset_track("track2-ide-new")
    world.preset_track("general")
    page = browse(world.contestant)
    page.goto("/")
    page.get_by_role("link", name="Submit an entry").click()
    page.get_by_label("Team name").fill("赛道二·队")
    page.get_by_label("track2-ide-new").check()
    page.get_by_label("Repository", exact=True).fill(world.repository(sample_files("strong")))
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.get_by_role("heading", name="赛道二·队 Reviewed")).to_be_visible()
    page.reload()
    expect(page.get_by_role("definition").filter(has_text="track2-ide-new")).to_be_visible()
    expect(page.get_by_role("link", name="Read the report")).to_have_count(0)

    prompts = ["\n".join(turn["content"] for turn in request["messages"]) for request in model.requests]
    guidelines = [dimension.guideline.text.strip() for dimension in load_rubric("track2-ide-new").dimensions]
    assert len(set(guidelines)) == 7
    assert {tuple(g for g in guidelines if g in prompt) for prompt in prompts} == {(g,) for g in guidelines}
    assert not any("${dim" in prompt for prompt in prompts)

    page = browse(world.judge)
    page.goto("/")
    page.get_by_role("link", name="赛道二·队").click()
    for name, points in DIMENSIONS.items():
        expect(score_of(page, name)).to_contain_text(f"/ {points}")
    quotation = page.get_by_role("article", name="重试与降级机制").get_by_role("figure").first
    quoted = quotation.locator("pre").inner_text().strip().splitlines()[0]
    quotation.get_by_role("link").click()
    expect(page.locator(".marked").first).to_contain_text(quoted)
    expect(page.locator(".marked").first).to_be_in_viewport()


@pytest.mark.journey(
    "boundary", proves="A command alone reaches the basic IDE tier, however much the model likes it"
)
def test_an_entry_without_key_bindings_or_menus_stays_in_the_basic_tier(browse, world):
    files = sample_files("strong")
    expect(score_of(reviewed(browse, world, files), "IDE集成深度")).to_contain_text("20 / 20")

    manifest = json.loads(files["package.json"])
    manifest["contributes"] = {"commands": manifest["contributes"]["commands"]}
    url = world.repository(files | {"package.json": json.dumps(manifest, indent=2)})
    page = report_page(browse, world, world.submit(url, user=world.rival, track=world.contest.tracks.get()))
    expect(score_of(page, "IDE集成深度")).to_contain_text(re.compile(r"\s6 / 20"))


@pytest.mark.journey(
    "negative", proves="A missing efficiency report caps its dimension, and the trace is shown"
)
def test_a_missing_efficiency_report_is_capped_at_half(browse, world):
    files = sample_files("strong")
    files["docs/提效说明.md"] = files.pop("efficiency-report.md")
    dimension = reviewed(browse, world, files).get_by_role("region", name="提效设计合理性")
    expect(dimension).to_contain_text("At most 10 · efficiency-report-missing")
    expect(dimension).to_contain_text("The criteria add up to 20. After the rules, the dimension scores 10.")


@pytest.mark.journey(
    "cross-feature", proves="An upgrade is diffed from its base branch, for the model and the judge"
)
def test_an_upgrade_shows_its_diff(browse, world, model):
    url = world.repository(sample_files("upgrade/base"), name="upgrade")
    commit_files(world.folder / "upgrade", sample_files("upgrade/head"), branch="next")
    commit_files(world.folder / "upgrade", {"later-on-main.txt": "not the team's work\n"}, branch="main")
    submission = world.submit(
        url, track=world.preset_track("track2-ide-upgrade"), ref="next", base_branch="main"
    )
    page = report_page(browse, world, submission)
    expect(page.get_by_role("region", name="稳定性与易用性")).not_to_contain_text("diff-mismatch")
    page.get_by_role("link", name="Diff against main").click()
    expect(page.get_by_role("heading", name="efficiency-report.md added")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text("later-on-main.txt")
    assert any("@@ -" in str(request["messages"]) for request in model.requests)
