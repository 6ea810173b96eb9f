import json

import pytest
from click.testing import CliRunner

from proofmark.cli.standard import command
from standards.facts import Fact
from standards.loading import load_rubric, presets
from standards.scoring import bounds_of
from values.messages import Refusal


@pytest.fixture
def untagged(tmp_path):
    path = tmp_path / "standard.md"
    path.write_text(presets()["track2-ide-new"].split("---\n")[2], encoding="utf-8")
    return str(path)


def dimension(tag, name):
    return next(each for each in load_rubric(tag).dimensions if each.name == name)


def caps(tag):
    return {rule.id: rule.at_most for each in load_rubric(tag).dimensions for rule in each.rules}


@pytest.mark.parametrize("tag", ["general", "track1-agent", "track2-ide-new", "track2-ide-upgrade"])
def test_a_preset_is_worth_100_and_the_library_serves_all_of_it(tag):
    rubric = load_rubric(tag)
    assert (rubric.tag, rubric.max, rubric.homeless_rules) == (tag, 100, ())
    assert all(each.guideline.text and each.filter.patterns for each in rubric.dimensions)
    assert "${" not in rubric.model_dump_json()


def test_track_2_has_seven_dimensions_and_23_criteria_each_with_search_terms():
    rubric = load_rubric("track2-ide-new")
    assert [each.max for each in rubric.dimensions] == [20, 20, 20, 15, 10, 5, 10]
    assert sum(bool(criterion.terms) for each in rubric.dimensions for criterion in each.criteria) == 23
    assert [level.high for level in rubric.dimensions[1].criteria[0].levels] == [6, 13, 20]


def test_only_an_upgrade_needs_a_base_and_has_the_diff_cap():
    assert caps("track2-ide-upgrade") == caps("track2-ide-new") | {"diff-mismatch": 7}
    assert "diff-mismatch" not in caps("track2-ide-new")
    assert [load_rubric(f"track2-ide-{kind}").needs_base for kind in ("new", "upgrade")] == [False, True]


def test_the_two_tracks_never_share_a_guideline():
    scale = dimension("track2-ide-new", "规模、功能点、技术难度")
    assert (scale.guideline.key, scale.filter.key, scale.filter.match) == (scale.name, scale.name, "exact")
    assert dimension("track1-agent", "规模").guideline.key == "规模"
    for name in ("演示与文档", "AI使用日志"):
        assert dimension("track1-agent", name).guideline != dimension("track2-ide-new", name).guideline
    assert not caps("track1-agent").keys() & caps("track2-ide-upgrade").keys()


@pytest.mark.parametrize(("lines", "points"), [(99, 0), (100, 1), (499, 1), (500, 2), (1500, 3), (3000, 4)])
def test_a_program_settles_track_1s_size(lines, points):
    bounds = bounds_of(
        dimension("track1-agent", "规模").criteria[0], {"size.source_lines": Fact(value=lines)}
    )
    assert (bounds.low, bounds.high) == (points, points)


def test_the_general_preset_neither_rewards_headings_nor_zeroes_tests_kept_in_the_source():
    values = {"readme.has_install": True, "readme.has_usage": True, "readme.install_matches": False}
    facts = {name: Fact(value=value) for name, value in (values | {"tests.files": 0}).items()}
    assert bounds_of(dimension("general", "Docs and openness").criteria[0], facts).low == 0
    tests = dimension("general", "Testing and upkeep").criteria[0]
    highs = [bounds_of(tests, facts | {"inline_tests": Fact(value=found)}).high for found in (True, False)]
    assert highs == [10, 0]


def test_a_file_without_tags_that_matches_tagged_items_needs_a_category(untagged):
    with pytest.raises(Refusal, match=r"track1, track2-ide.*--category"):
        load_rubric(untagged)
    assert load_rubric(untagged, "Track2-IDE-new") == load_rubric("track2-ide-new")


def test_an_everyday_file_needs_no_category(tmp_path):
    (tmp_path / "a.md").write_text("## Documentation (5 pts)\n## Code quality (5 pts)\n## Testing (5 pts)")
    assert load_rubric(str(tmp_path / "a.md")).tag == "custom"


def test_a_file_with_several_tags_needs_one_of_them(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("---\ntags: a, b\n---\n## D (1 pt)")
    with pytest.raises(Refusal, match="Choose one"):
        load_rubric(str(path))
    with pytest.raises(Refusal, match="line 2: This Standard is for a, b, not for “c”"):
        load_rubric(str(path), "c")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_rubric(tmp_path, encoding):
    path = tmp_path / "a.md"
    path.write_text(presets()["track2-ide-new"], encoding=encoding, newline="\r\n")
    assert load_rubric(str(path), "track2-ide-new") == load_rubric("track2-ide-new")


def test_what_cannot_be_loaded_is_refused_by_name(tmp_path):
    (tmp_path / "a.md").write_text("\n## D (3 pts)\n1. x (1 pt)")
    with pytest.raises(Refusal, match=r"a\.md, line 2: “D” is worth 3"):
        load_rubric(str(tmp_path / "a.md"))
    with pytest.raises(Refusal, match="cannot be read"):
        load_rubric(str(tmp_path))
    for name in ("nothing", "x" * 5000):
        with pytest.raises(Refusal, match="The presets are general"):
            load_rubric(name)


def test_check_prints_the_reports_dimensions_without_scores():
    printed = json.loads(CliRunner().invoke(command, ["check", "track2-ide-new", "--json"]).stdout)
    assert (printed["standard"]["tag"], printed["standard"]["max"]) == ("track2-ide-new", 100)
    log = printed["dimensions"][6]
    assert (log["name"], log["max"], log["weight"]) == ("AI使用日志", 10, 1)
    assert (log["guideline"]["match"], log["caps"]) == ("exact", [{"rule": "ai-log-short", "cap": 3}])
    assert [criterion["max"] for criterion in log["criteria"]] == [4, 2, 2, 2]


def test_check_shows_what_a_rename_loses(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(presets()["track2-ide-new"].replace("## 提效设计合理性", "## 效率设计"), encoding="utf-8")
    printed = CliRunner().invoke(command, ["check", str(path), "--category", "track2-ide-new"]).stdout
    assert "效率设计\n      guideline: none\n      filter: none" in printed
    assert "filter: IDE集成 (contains)" in printed
    assert "efficiency-report-missing" in printed.split("found no home")[1]
