import pytest


@pytest.mark.parametrize(
    ("files", "exists"),
    [
        ({"efficiency-report.md": "x"}, True),
        ({"efficiency-report.md": "# 提效报告\n"}, True),
        ({"a/b/Efficiency-Report.MD": "快了"}, True),
        ({"efficiency-report.md": "", "examples/efficiency-report.md": "快了"}, True),
        ({"efficiency-report-old.md": "快了"}, False),
        ({"docs/提效报告.md": "快了"}, False),
        ({"efficiency-report.md": "\ufeff \r\n"}, False),
        ({"src/efficiency-report.ts": "export {}"}, False),
        ({"node_modules/x/efficiency-report.md": "Theirs"}, False),
        ({"README.md": "# 工具\n## 提效报告\n见 efficiency-report.md"}, False),
        ({"README.md": "# 工具\n## 提效报告\n" + "改进前每次评审要四十分钟。" * 20}, False),
        ({"efficiency-report.pdf": b"%PDF\0\0"}, False),
        ({"efficiency-report.md": "version https://git-lfs.github.com/spec/v1"}, None),
    ],
)
def test_the_efficiency_report_is_missing_only_when_that_is_certain(facts_of, files, exists):
    assert facts_of(files)["efficiency_report.exists"].value is exists


def test_a_readme_is_read_for_its_sections_and_its_install_command(facts_of):
    readme = "Tool\n====\n\nSetup\n-----\n```sh\n# not a heading\nnpm ci\n```\n"
    readme += "## Usage\nPress F1.\n## Licence\nMIT"
    facts = facts_of({"readme.md": readme, "package.json": "{}"})
    assert facts["readme.sections"].value == ("Tool", "Setup", "Usage", "Licence")
    assert [source.line for source in facts["readme.install_matches"].sources] == [8]
    assert (facts["readme.has_usage"].value, facts["licence.exists"].value) == (True, True)
    assert facts_of({"readme.md": readme})["readme.install_matches"].value is False


def test_empty_sections_say_nothing(facts_of):
    facts = facts_of({"README.md": "# 工具\n## 安装\n## 使用\n## 许可\n"})
    assert [facts[name].value for name in ("readme.has_install", "readme.has_usage", "licence.exists")] == [
        False
    ] * 3


def test_size_counts_the_entrys_own_source_by_language(facts_of):
    files = {
        "a.py": "1\n2\n3",
        "b.ts": "1\n",
        "SKILL.md": "1\n2\n",
        "test_a.py": "1",
        "node_modules/c.js": "1",
    }
    facts = facts_of({**files, "README.md": "Tool", "LICENSE": "MIT"})
    assert facts["size.languages"].value == ("Python: 3", "Markdown: 2", "TypeScript: 1")
    assert [facts[name].value for name in ("size.source_files", "size.source_lines", "tests.files")] == [
        3,
        6,
        1,
    ]


def test_source_that_is_all_in_a_submodule_has_no_known_size(facts_of):
    assert facts_of({"README.md": "Tool"}, submodule="app")["size.source_lines"].value is None


def test_rust_keeps_its_tests_beside_the_code(facts_of):
    assert facts_of({"src/lib.rs": "fn one() {}\n#[test]\nfn works() { one() }\n"})["tests.files"].value == 1


def test_a_report_under_another_name_is_pointed_out(facts_of):
    reason = facts_of({"docs/提效报告.md": "快了"})["efficiency_report.exists"].reason
    assert str(reason) == "docs/提效报告.md does not count: the report must be efficiency-report.md."


@pytest.mark.parametrize(
    ("submodule", "exists", "records"),
    [("app", None, None), ("vendor/lib", False, 0), ("src/third_party/zlib", False, 0)],
)
def test_only_a_submodule_of_the_entrys_own_may_hold_its_documents(facts_of, submodule, exists, records):
    facts = facts_of({"README.md": "Tool"}, submodule=submodule)
    assert (facts["efficiency_report.exists"].value, facts["ai_log.records"].value) == (exists, records)


@pytest.mark.parametrize("text", ["## Install\n\n    npm install", "克隆后执行 npm install 即可。"])
def test_an_install_command_needs_no_backticks(facts_of, text):
    assert facts_of({"README.md": text, "package.json": "{}"})["readme.install_matches"].value is True
