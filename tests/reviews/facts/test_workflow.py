import pytest

STEPS = ("需求分析", "方案设计", "编码实现")
DESIGN = "# 设计\n## 开发范式\n1. 需求分析\n2. 方案设计\n3. 编码实现\n"


def log(*steps):
    rows = "".join(f"| 2026-07-01 | {step} | 做了一些事 |\n" for step in steps)
    return "| 日期 | 范式步骤 | 摘要 |\n|-|-|-|\n" + rows


@pytest.mark.parametrize(
    "body",
    [
        "1. **需求分析**：想法 → 整理 → 清单\n2. **方案设计**：略\n3. **编码实现**（Code）",
        "１、需求分析\n２、方案设计\n３、编码实现",
        "① 需求分析\n② 方案设计\n③ 编码实现",
        "- 需求分析 - 先问清楚\n  - 输入：想法\n  - 输出：清单\n- 方案设计 - 再画图\n- 编码实现 - 最后写",
        "| 步骤 | 输入 | 输出 |\n|-|-|-|\n|需求分析|a|b|\n|方案设计|b|c|\n|编码实现|c|d|",
        "| 步骤 | 名称 | 输出 |\n|-|-|-|\n|1|需求分析|b|\n|2|方案设计|c|\n|3|编码实现|d|",
        "### 步骤1：需求分析\n- 输入：a\n- 输出：b\n### 步骤2：方案设计\n略\n### 第三步 编码实现\n略",
        "### 2.1 需求分析\n### 2.2 方案设计\n略\n### 2.3 编码实现\n略\n### 反馈回路",
        "**Step 1: 需求分析**\n略\n\n**Step 2: 方案设计**\n略\n\n**Step 3: 编码实现**\n略",
        "整体流程：需求分析 → 方案设计 → 编码实现。",
        "每个步骤都按 输入 → 处理 → 输出 描述。\n```\n[需求分析] -> [方案设计] -> [编码实现]\n```",
        '```mermaid\nflowchart LR\nA[需求分析] --> B["方案设计"]\nB --> C(编码实现)\nC -->|失败| B\n```',
        "```mermaid\ngraph TD\n需求分析 --> 方案设计\n方案设计 --> 编码实现\n```",
        "原则：\n- 小步快跑\n- 人来把关\n\n### 步骤\n1. 需求分析\n2. 方案设计\n3. 编码实现",
    ],
)
def test_steps_are_read_however_they_are_drawn(facts_of, body):
    design = f"# 范式设计\n## 安装步骤\n1. 下载\n2. 解压\n## 范式工作流\n{body}\n## 集成\n1. 命令\n2. 菜单\n"
    facts = facts_of({"docs/design.md": design, "ai-log.md": log(*STEPS)})
    assert facts["workflow.steps"].value == STEPS
    assert facts["workflow.log_match"].value == "full"


@pytest.mark.parametrize(
    ("logged", "match"),
    [
        (("1. 需求分析", "步骤2：方案设计", "编码实现阶段"), "full"),
        (("需求分析、方案设计", "编码实现"), "full"),
        (("需求分析", "编码实现"), "some"),
        (("需求分析", "编码"), "some"),
        (("需求分析", "上线发布"), "partial"),
        (("写文档", "上线发布"), "none"),
        (("需求", "编码"), None),
        (("步骤1", "步骤2"), None),
    ],
)
def test_the_logs_steps_are_held_against_the_designs(facts_of, logged, match):
    assert (
        facts_of({"docs/design.md": DESIGN, "ai-log.md": log(*logged)})["workflow.log_match"].value == match
    )


def test_english_steps_match_in_any_case(facts_of):
    design = (
        "## Workflow\n1. **Write spec.** Ask first.\n2. **Build**: code it\n3. **Test and review** (twice)"
    )
    facts = facts_of({"DESIGN.md": design, "ai-log.md": log("write spec", "BUILD", "Test and Review")})
    assert facts["workflow.log_match"].value == "full"


def test_steps_told_in_prose_are_unknown_and_not_absent(facts_of):
    facts = facts_of({"docs/design.md": "我们先想清楚，再动手。", "ai-log.md": log("编码")})
    assert (facts["workflow.steps"].value, facts["workflow.log_match"].value) == (None, None)


@pytest.mark.parametrize(
    ("overview", "count", "matches"),
    [
        ("范式步骤数：3", 3, True),
        ("| 范式步骤数 | ３ 个 |", 3, True),
        ("| 步骤数 | 规则数 |\n|-|-|\n| 3 | 0 |", 3, True),
        ("## 范式步骤数\n3", 3, True),
        ("本范式共三个步骤。", 3, True),
        ("A 3-step workflow.", 3, True),
        ("Steps: 8", 8, False),
        ("步骤数：3\nSkill数：5", 3, None),
    ],
)
def test_the_overviews_counts_are_held_against_the_design(facts_of, overview, count, matches):
    facts = facts_of({"docs/design.md": DESIGN, "_PROJECT_OVERVIEW.md": overview})
    assert (facts["overview.step_count"].value, facts["overview.counts_match"].value) == (count, matches)


@pytest.mark.parametrize(
    ("overview", "matches"),
    [
        ("覆盖环节：需求 / 设计 / 编码", True),
        ("覆盖环节：需求、设计、编码（未覆盖测试）", True),
        ("覆盖环节：需求✅ 设计✅ 编码✅ 测试❌", True),
        ("## 覆盖面\n- [x] 需求\n- [x] 设计\n- [x] 编码\n- [ ] 测试", True),
        (
            "## 覆盖率\n| 环节 | 覆盖 |\n|-|-|\n| 需求 | 是 |\n| 设计 | 是 |\n| 编码 | 是 |\n| 审查 | 否 |",
            True,
        ),
        ("Phases covered: requirements, design, coding, testing, review", False),
    ],
)
def test_claimed_phases_are_held_against_the_log(facts_of, overview, matches):
    facts = facts_of({"_PROJECT_OVERVIEW.md": overview, "ai-log.md": log(*STEPS)})
    assert facts["overview.phases"].value[:3] == ("requirements", "design", "coding")
    assert facts["overview.phases_match"].value is matches


def test_steps_with_names_of_their_own_leave_the_phases_unknown(facts_of):
    facts = facts_of(
        {"_PROJECT_OVERVIEW.md": "覆盖环节：需求、测试", "ai-log.md": log("探路", "收网", "复盘")}
    )
    assert facts["overview.phases_match"].value is None
