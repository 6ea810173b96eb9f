import pytest

LEGEND = "- A级：有指令文件、Skill和规则\n- B级：有指令文件或Skill\n- C级：无要求\n"
INSTRUCTIONS = {"AGENTS.md": "Run the tests first."}
SKILL = {".claude/skills/review/SKILL.md": "Review the diff."}
RULES = {".cursor/rules/style.mdc": "Use tabs."}


@pytest.mark.parametrize(
    "text",
    [
        "自评等级：B",
        "- **自评等级**：**Ｂ级**",
        "## 自评等级：B 级（有指令文件，未达到A级）",
        "| 项目 | 内容 |\n|-|-|\n| 自评等级 | B |",
        "| 名称 | 自评等级 | 步骤数 |\n|-|-|-|\n| Tool A | B | 4 |",
        "自评等级（A/B/C）：B",
        "自评等级：□A ☑B □C",
        "自评等级：b级",
        "本项目自评为B级。",
        "等级：B",
        "---\nself_rating: B\n---\n# Tool",
        "## 自评等级\n\n**B**\n\n理由：有 AGENTS.md。",
        f"## 自评等级\n\n{LEGEND}\n本项目为 B 级。",
        f"## 自评等级\n\nB级\n\n{LEGEND}",
        f"## 自评等级说明\n\n{LEGEND}\n## 结果\n\n自评等级：B",
        "## 自评等级\n\n- [ ] A级：齐备\n- [x] B级：有其一\n- [ ] C级：无",
        "## 自评\n| 等级 | 要求 | 选择 |\n|-|-|-|\n| A | 齐备 | |\n| B | 其一 | ✅ |\n| C | 无 | |",
        "自评等级：B\n\n自评说明：距离A级还缺少规则文件。",
        "## 自评\n\n本项目距离A级还差规则文件，因此为B级。",
        "## 自评\n\nA级要求三类文件，本项目未达到A级。\n\n结论：B级",
        "| 自评等级（据实填写） | B级 |",
        "Self-rating: B",
        "**Self-assessed grade:** B. A rules file is still missing.",
        "## Self-assessment\n\nA small tool with one skill, so we claim grade B.",
    ],
)
def test_the_claimed_grade_is_read_however_it_is_written(facts_of, text):
    assert facts_of({"_PROJECT_OVERVIEW.md": text})["grade.claimed"].value == "B"


@pytest.mark.parametrize("path", ["docs/project-overview.md", "项目概览.md", "README.md", "docs/design.md"])
def test_the_grade_may_stand_in_any_document(facts_of, path):
    assert facts_of({path: "# 工具\n自评等级：A\n".encode("gbk")})["grade.overclaimed"].value is True


@pytest.mark.parametrize("text", [f"## 自评等级\n{LEGEND}", "自评等级：A\n\n自评等级：C", "自评等级：优秀"])
def test_a_legend_alone_or_two_grades_leave_the_claim_unknown(facts_of, text):
    fact = facts_of({"_PROJECT_OVERVIEW.md": text})["grade.overclaimed"]
    assert (fact.value, fact.applicable) == (None, True)


def test_an_entry_that_claims_nothing_does_not_overclaim(facts_of):
    facts = facts_of({"README.md": "A self-hosted tool in C. Log level: A. Plan B is manual."})
    assert not facts["grade.claimed"].applicable
    assert facts["grade.overclaimed"].value is False


@pytest.mark.parametrize(
    ("claimed", "files", "supported", "overclaimed"),
    [
        ("A", INSTRUCTIONS | SKILL | RULES, "A", False),
        ("A", INSTRUCTIONS | SKILL, "B", True),
        ("A", INSTRUCTIONS | RULES, "B", True),
        ("A", SKILL | RULES, "B", True),
        ("A", INSTRUCTIONS | SKILL | {".cursor/rules/style.mdc": "\n \n"}, "B", True),
        ("B", INSTRUCTIONS, "B", False),
        ("B", {"tools/my/skill.md": "Do it."}, "B", False),
        ("B", {"CLAUDE.md": ""}, "C", True),
        ("B", {"node_modules/lib/AGENTS.md": "Theirs."}, "C", True),
        ("C", {}, "C", False),
        ("C", INSTRUCTIONS | SKILL | RULES, "A", False),
        ("A", INSTRUCTIONS | SKILL | {"docs/编码规范.md": "缩进两格。"}, "B", None),
        ("B", {".cursorrules": "Be brief."}, "C", None),
    ],
)
def test_the_claim_is_held_against_the_files(facts_of, claimed, files, supported, overclaimed):
    facts = facts_of({"_PROJECT_OVERVIEW.md": f"自评等级：{claimed}", **files})
    assert (facts["grade.supported"].value, facts["grade.overclaimed"].value) == (supported, overclaimed)


def test_files_that_may_be_in_a_submodule_leave_an_overclaim_unknown(facts_of):
    assert (
        facts_of({"_PROJECT_OVERVIEW.md": "自评等级：A"}, submodule="kit")["grade.overclaimed"].value is None
    )
