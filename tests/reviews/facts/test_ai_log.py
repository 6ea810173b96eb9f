import json

import pytest

RECORDS = [
    ("2026-07-01", "需求分析", "整理了导出功能的验收条件", "src/spec.ts"),
    ("2026-07-02", "编码实现", "生成解析器并修正了空行处理", "src/parser.ts"),
    ("2026-07-03", "测试验证", "补充了 YYYY-MM-DD 的用例", "src/check.ts"),
]
HEADER = "| 日期 | 范式步骤 | 修改摘要 | 涉及文件 |\n|---|---|---|---|\n"
ROW = "| {0} | {1} | {2} | `{3}` |\n"
# What comes before the records, and how each is written.
SHAPES = {
    "table": ("# AI使用日志\n\n本项目使用 Claude 开发。\n\n" + HEADER, ROW),
    "table called a summary": ("# 日志\n## 1. 说明\n- 每次记一行\n## 2. 记录汇总\n" + HEADER, ROW),
    "table under an introduction": (
        "# 日志\n## 说明\n- 工具：Claude\n- 每次使用 AI 记一行\n## 记录\n" + HEADER,
        ROW,
    ),
    "table in bold": (HEADER.replace("范式步骤", "**范式步骤**"), "| {0} | **{1}** | {2} | {3} |\n"),
    "full-width table": (HEADER.replace("|", "｜"), ROW.replace("|", "｜")),
    "table with no rule": (HEADER.splitlines(keepends=True)[0], ROW),
    "table with no edges": ("日期 | 步骤 | 摘要 | 文件\n--|--|--|--\n", "{0} | {1} | {2} | {3}\n"),
    "table with blank lines": (HEADER, ROW + "\n"),
    "table in a fence": ("```markdown\n" + HEADER, ROW),
    "a table a day": ("# 日志\n", "## {0}\n\n" + HEADER + ROW),
    "pasted from a sheet": ("日期\t范式步骤\t修改摘要\t涉及文件\n", "{0}\t{1}\t{2}\t{3}\n"),
    "headings": ("# 日志\n", "## {0}\n- **范式步骤**：{1}\n- **修改摘要**：{2}\n- **涉及文件**：{3}\n"),
    "headings with no space": ("#日志\n", "##{0}\n范式步骤：{1}\n修改摘要：{2}\n涉及文件：{3}\n"),
    "particulars first": ("# 日志\n工具：Claude\n用途：开发\n", "## {0}\n步骤：{1}\n摘要：{2}\n文件：{3}\n"),
    "bold headings": ("", "**{0}**\n\n步骤：{1}\n\n摘要：{2}\n\n文件：{3}\n\n"),
    "upright tables": (
        "",
        "### {0}\n| 项目 | 内容 |\n|-|-|\n| 范式步骤 | {1} |\n| 摘要 | {2} |\n| 文件 | {3} |\n",
    ),
    "nested list": ("", "1. {0}\n   - 步骤：{1}\n   - 摘要：{2}\n   - 文件：\n     - {3}\n"),
    "blocks": ("", "日期：{0}\n范式步骤：{1}\n摘要：{2}\n涉及文件：{3}\n---\n"),
    "one line each": ("", "- {0}｜范式步骤：{1}；摘要：{2}；涉及文件：{3}\n"),
    "brackets": ("", "【日期】{0}【范式步骤】{1}【摘要】{2}【文件】{3}\n"),
    "English table": ("| Date | Paradigm step | Summary | Files |\n|-|-|-|-|\n", ROW),
    "English fields": ("# AI log\n", "### {0}\n* **Step:** {1}\n* **Summary:** {2}\n* **Files:** {3}\n"),
}
LOOSE_SHAPES = {
    "dated list": ("# 日志\n", "- {0} {1}：{2}，修改{3}\n"),
    "dated lines": ("", "{0} {1} {2} {3}\n"),
    "dated headings": ("# 日志\n", "## {0} {1}\n\n{2}，见{3}。\n"),
    "summaries under dates": ("# Log\n", "## {0}\n### Summary\n{2}\n"),
    "numbered headings": ("# 日志\n## 1. 说明\n每次一节。\n", "## 第1次：{1}\n{2}\n"),
    "rounds": ("# 日志\n工具：Claude\n日期：7月\n", "## Round 1\n### 我问了什么\n{2}\n"),
    "numbered uses": ("", "1. 让 Claude {2}\n"),
}


def log(shape="table", count=3):
    opening, record = (SHAPES | LOOSE_SHAPES)[shape]
    return opening + "".join(record.format(*fields) for fields in RECORDS[:count])


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("shape", SHAPES | LOOSE_SHAPES)
def test_records_are_counted_however_they_are_laid_out(facts_of, shape, count):
    assert facts_of({"_AI_USAGE_LOG.md": log(shape, count)})["ai_log.records"].value == count


@pytest.mark.parametrize("shape", SHAPES)
def test_steps_and_files_are_read_from_labelled_records(facts_of, shape):
    facts = facts_of({"ai-log.md": log(shape), "src/spec.ts": "x", "src/parser.ts": "y"})
    assert facts["ai_log.steps"].value == ("需求分析", "编码实现", "测试验证")
    assert facts["ai_log.files_missing"].value == ("src/check.ts",)
    assert facts["ai_log.files_share"].value == 0.6667


@pytest.mark.parametrize(
    "path",
    [
        "AI使用日志.md",
        "docs/AI 使用记录.MD",
        "AI_USAGE.md",
        "ai/usage-log.txt",
        "docs/logs/AIUsageLog.md",
        "ai-logs/july.md",
        "docs/开发日志.md",
        "notes/whatever.md",
    ],
)
def test_the_log_is_found_under_any_likely_name(facts_of, path):
    assert facts_of({path: log()})["ai_log.records"].value == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_log_saved_by_windows_reads_the_same(facts_of, encoding):
    facts = facts_of({"AI使用日志.md": log().replace("\n", "\r\n").encode(encoding)})
    assert facts["ai_log.steps"].value == ("需求分析", "编码实现", "测试验证")
    assert [source.line for source in facts["ai_log.records"].sources] == [7, 8, 9]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheet_with_a_title_and_empty_rows_is_read(facts_of, separator):
    rows = [
        ("AI使用日志", "", "", ""),
        ("",) * 4,
        ("日期", "范式步骤", "修改摘要", "涉及文件"),
        *RECORDS,
        ("",) * 4,
    ]
    facts = facts_of({"docs/ai_usage.csv": "\n".join(separator.join(row) for row in rows)})
    assert [source.line for source in facts["ai_log.records"].sources] == [4, 5, 6]


def test_a_log_kept_as_json_is_read(facts_of):
    records = [dict(zip(("date", "step", "summary", "file"), row, strict=True)) for row in RECORDS]
    text = json.dumps(records, indent=2, ensure_ascii=False)
    assert facts_of({"ai_log.json": text})["ai_log.steps"].value == ("需求分析", "编码实现", "测试验证")


def test_a_section_of_another_document_is_a_log(facts_of):
    readme = "# Tool\n\n## AI usage log\n\n" + log("English table") + "\n## Licence\n\n- 2026-01-01 MIT\n"
    assert facts_of({"README.md": readme})["ai_log.records"].value == 3


def test_examples_placeholders_totals_and_statistics_are_not_records(facts_of):
    text = (
        log(count=2)
        + "| YYYY-MM-DD | 步骤名 | 写摘要 | 写路径 |\n| 示例 | 编码实现 | 生成了函数 | a.ts |\n"
        + "| 2026-07-09 | 编码实现 | 待补充 | - |\n| | | | |\n| 合计 | | 两条 | |\n"
        + "<!--\n| 2026-07-10 | 编码实现 | 草稿 | b.ts |\n-->\n"
        + "\n## 统计\n\n| 步骤 | 工具 | 次数 |\n|-|-|-|\n| 编码实现 | Claude | 9 |\n"
    )
    assert facts_of({"ai-log.md": text})["ai_log.records"].value == 2


def test_a_copy_of_the_log_adds_no_records(facts_of):
    files = {"ai-log.md": log(count=2), "docs/ai-log.md": log(count=2)}
    assert facts_of(files)["ai_log.records"].value == 2


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "print(1)"},
        {"ai-log.md": " \n"},
        {"ai-log.md": "# AI使用日志\n\n暂无\n"},
        {"ai-log.md": log(count=0)},
        {"ai-log.md": "# 日志\n## 填写说明\n- 每次使用 AI 记一行\n## 记录\n" + HEADER},
        {"ai-log.md": "# 日志\n" + "## 记录 1\n- 日期：\n- 步骤：\n- 摘要：\n" * 3},
        {"src/ai_log.py": "LOG = []", "mail-log.md": "text", "CHANGELOG.md": log("dated list")},
        {"README.md": "# Tool\n## AI使用日志\n详见 _AI_USAGE_LOG.md\n"},
    ],
)
def test_no_log_or_an_empty_one_has_no_records(facts_of, files):
    assert facts_of(files)["ai_log.records"].value == 0


@pytest.mark.parametrize(
    "files",
    [
        {"AI使用日志.docx": b"PK\3\4\0\0\0"},
        {"docs/ai-log.xlsx": b"PK\3\4\0\0\0", "ai-log.md": log(count=1)},
        {"ai-log.md": "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n"},
        {"ai-log.md": log() + "x" * 1_100_000},
        {"ai-log.md": "We talked it over with the assistant all week, and then had it write the tests."},
        {"ai-log.md": log(count=2) + "\n- 2026-07-05 又让它改了 src/a.ts\n"},
        {"ai-log.md": "## 2026-07-01\n- 写了解析器\n- 改了界面\n- 补了测试\n"},
        {
            "ai-log.md": "| 工具 | 版本 | 用途 |\n|-|-|-|\n| Claude | 4 | 写码 |\n"
            + "## 阶段\n聊了很久。\n" * 3
        },
        {"ai-log.md": "# 日志\n## 使用示例\n第一次让它写解析器，后来又让它补测试。"},
        {"ai-log.md": "| 甲 | 乙 |\n|-|-|\n| 写解析器 | 顺利 |\n"},
    ],
)
def test_a_log_that_cannot_be_counted_is_never_called_short(facts_of, files):
    count = facts_of(files)["ai_log.records"].value
    assert count is None or count >= 3


def test_a_log_that_may_be_in_a_submodule_is_unknown(facts_of):
    fact = facts_of({"README.md": "Tool"}, submodule="app")["ai_log.records"]
    assert (fact.value, str(fact.reason)) == (None, "app was not read, and may hold this.")


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(
    ("opening", "record"),
    [
        ("# 日志\n", "- {1}：{2}\n"),
        ("# 日志\n\n", "{number}. {1}：{2}\n"),
        ("# 日志\n", "## {1}\n\n{2}。\n\n"),
        ("| 日期 | 摘要 |\n|-|-|\n", "| {0} | {2} |\n"),
    ],
)
def test_records_of_only_two_parts_are_counted(facts_of, opening, record, count):
    rows = [record.format(*fields, number=number) for number, fields in enumerate(RECORDS[:count], 1)]
    assert facts_of({"ai-log.md": opening + "".join(rows)})["ai_log.records"].value == count


def test_an_item_that_names_no_phase_may_still_be_the_third_record(facts_of):
    text = "# 日志\n- 需求分析：整理条件\n- 编码实现：生成解析器\n- 发布上线：写了脚本\n"
    assert facts_of({"ai-log.md": text})["ai_log.records"].value is None
