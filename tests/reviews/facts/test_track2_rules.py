"""Entries, through their facts and Track 2's rules, to the ranges that need no model."""

import json

import pytest

from entries.snapshot import Change, Diff
from standards.catalogue import CATALOGUE
from standards.document_templates import templates_for
from standards.facts import Fact
from standards.loading import load_rubric
from standards.scoring import add_up, bounds_of, score_criterion

NEW, UPGRADE = load_rubric("track2-ide-new"), load_rubric("track2-ide-upgrade")
TEMPLATES = {path: file.read_text("utf-8") for path, file in templates_for("track2-ide-upgrade").items()}
PHASES = ("Specify", "Design", "Implement", "Test")

EXTENSION = """const vscode = require("vscode");
const { findSmells } = require("./smells");
function activate(context) {
  context.subscriptions.push(vscode.commands.registerCommand("sniff.run", () => report(findSmells(read()))));
}
"""
READS_EDITOR = "function read() { return vscode.window.activeTextEditor.document.getText(); }\n"
SMELLS = """function findSmells(text) {
  const lines = text.split("\\n").map((line, index) => ({ line, number: index + 1 }));
  return lines.filter(({ line }) => line.length > limit || line.includes("debugger"));
}
"""
ADVICE = "Read the open file, list each long function with its line, and propose one small change at a time."


def manifest(**contributions):
    return json.dumps({"contributes": {"commands": [{"command": "sniff.run"}], **contributions}}, indent=2)


def log(steps, path="src/smells.js"):
    rows = [f"| 2026-07-0{day} | {step} | Split the check | {path} |\n" for day, step in enumerate(steps, 1)]
    return "| Date | Step | Summary | Files |\n|-|-|-|-|\n" + "".join(rows)


def overview(grade, steps=4):
    return f"Self-rating: {grade}\n\nSteps: {steps}\n\nPhases: requirements, design, coding, testing\n"


BASIC = {
    "README.md": "# Sniff\n## Install\n`npm install`\n## Usage\nRun Sniff from the palette.",
    "_PROJECT_OVERVIEW.md": overview("B"),
    "docs/design.md": "## Workflow\nSpecify→Design→Implement→Test\n\n`src/smells.js`: `findSmells()`",
    "ai-log.md": log(PHASES),
    "efficiency-report.md": "Reviews took 40 minutes, and now take 25.",
    "AGENTS.md": ADVICE,
    "package.json": manifest(),
    "src/extension.js": EXTENSION,
    "src/smells.js": SMELLS,
}
ADVANCED = BASIC | {
    "package.json": manifest(keybindings=[{"key": "alt+s", "command": "sniff.run"}]),
    "src/extension.js": EXTENSION + READS_EDITOR,
}
STRONG = ADVANCED | {
    "_PROJECT_OVERVIEW.md": overview("A"),
    ".cursor/rules/sniff.mdc": f"---\nalwaysApply: true\n---\n{ADVICE}",
    "skills/sniff/SKILL.md": ADVICE,
}
WEAK = {"README.md": "# Sniff", "package.json": manifest(), "src/extension.js": EXTENSION}
OVERCLAIMING = BASIC | {
    "_PROJECT_OVERVIEW.md": overview("A", steps=9),
    "docs/design.md": "## Workflow\nSense → Conjure → Guard\n\n`src/mcp.js` `startServer()` `retryCall()`",
    "ai-log.md": log(PHASES, path="src/agents.js, src/index.js"),
}


def ranges(facts, rubric=NEW):
    """By the name of each dimension and criterion, and `total`."""
    scores, dimensions = {}, []
    for dimension in rubric.dimensions:
        criteria = {one.name: score_criterion(one, bounds_of(one, facts), None) for one in dimension.criteria}
        assert not any(bounds_of(one, facts).conflict for one in dimension.criteria)
        dimensions.append(bounds_of(dimension, facts).apply(add_up(list(criteria.values()))))
        scores |= criteria | {dimension.name: dimensions[-1]}
    return {name: (score.low, score.high) for name, score in (scores | {"total": add_up(dimensions)}).items()}


def caps(facts, rubric=NEW):
    fired = [rule for dimension in rubric.dimensions for rule in bounds_of(dimension, facts).fired]
    return {rule.id: rule.at_most for rule in fired}


def test_every_rule_has_a_home_and_every_ceiling_a_remedy():
    items = [item for dimension in UPGRADE.dimensions for item in (dimension, *dimension.criteria)]
    assert NEW.homeless_rules == UPGRADE.homeless_rules == ()
    assert all(rule.remedy for item in items for rule in item.rules if rule.at_most is not None)


@pytest.mark.parametrize("entry", [STRONG, WEAK, {}, {"ai-log.pdf": b"\0\0\0", "README.pdf": b"\0\0\0"}])
def test_the_facts_established_are_those_of_the_catalogue(facts_of, entry):
    types = {"boolean": (bool,), "number": (int, float), "text": (str,), "list": (tuple,)}
    facts = facts_of(entry)
    assert set(facts) == {name for name in CATALOGUE if not name.startswith(("run.", "browser.", "journey"))}
    assert all(
        fact.value is None or type(fact.value) in types[CATALOGUE[name].type] for name, fact in facts.items()
    )


@pytest.mark.parametrize(
    ("entry", "total"),
    [(STRONG, (33, 100)), (ADVANCED, (32, 93)), (BASIC, (28, 86)), (OVERCLAIMING, (0, 75)), (WEAK, (0, 64))],
)
def test_programs_give_each_kind_of_entry_its_own_range(facts_of, entry, total):
    assert ranges(facts_of(entry))["total"] == total


@pytest.mark.parametrize(("entry", "tier"), [(BASIC, (2, 6)), (ADVANCED, (6, 13)), (STRONG, (10, 20))])
def test_an_ide_tier_is_a_ceiling(facts_of, entry, tier):
    assert ranges(facts_of(entry))["IDE集成深度"] == tier


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        (BASIC, (6, 6)),
        (STRONG | {"_PROJECT_OVERVIEW.md": overview("C")}, (6, 6)),
        (STRONG, (3, 6)),
        (BASIC | {"_PROJECT_OVERVIEW.md": overview("A")}, (0, 3)),
    ],
)
def test_an_honest_rating_earns_all_and_only_grade_a_is_left_to_judgement(facts_of, entry, points):
    assert ranges(facts_of(entry))["自评等级合理性"] == points


@pytest.mark.parametrize("grade", "ABC")
def test_the_right_headings_over_filler_earn_nothing(facts_of, grade):
    filler = (
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor ut labore et magna."
    )
    entry = STRONG | {
        "README.md": f"# Tool\n## Install\n`npm install`\n## Usage\n{filler} `AGENTS.md` `SKILL.md`",
        "_PROJECT_OVERVIEW.md": overview(grade),
        "docs/design.md": f"## Workflow\nSpecify → Design → Implement → Test\n\n{filler} `ai-log.md`",
        "ai-log.md": log(PHASES, path="docs/design.md"),
        **dict.fromkeys(("AGENTS.md", "skills/sniff/SKILL.md", "efficiency-report.md"), filler),
    }
    assert ranges(facts_of(entry))["total"][0] == 0


ONE_SKILL = {
    "README.md": "# Sniff\n## Install\nCopy it to your skills.\n## Usage\nAsk for a review.",
    "_PROJECT_OVERVIEW.md": "Self-rating: B",
    "docs/design.md": "## Workflow\nSpecify → Design → Implement → Test",
    "ai-log.md": log(PHASES, path="SKILL.md"),
    "efficiency-report.md": "Reviews took 40 minutes, and now take 25.",
    "SKILL.md": ADVICE,
}


def test_programs_settle_twenty_points_of_an_entry_that_is_one_skill(facts_of):
    facts = facts_of(ONE_SKILL)
    assert facts["ide.commands_implemented"].value == ("/skill",)
    assert ranges(facts)["total"] == (17, 86)


@pytest.mark.parametrize("filler", ["Lorem ipsum dolor sit amet.", "此处是一些内容。" * 30])
def test_filler_earns_nothing_by_naming_real_source(facts_of, filler):
    entry = BASIC | {
        "docs/design.md": f"{BASIC['docs/design.md']}\n\n{filler * 3}",
        "ai-log.md": log(PHASES).replace("Split the check", filler),
    }
    assert ranges(facts_of(entry))["total"][0] == 0


def test_unfilled_templates_score_exactly_as_no_documents_do(facts_of):
    code = {path: text for path, text in ADVANCED.items() if not path.endswith(".md")}
    saved_on_windows = {
        name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in TEMPLATES.items()
    }
    assert ranges(facts_of(code | saved_on_windows)) == ranges(facts_of(code))
    assert ranges(facts_of(code | TEMPLATES))["total"][0] == 0


def test_filled_templates_are_understood(facts_of):
    def fill(name, *rows):
        return TEMPLATES[name].replace("|---|\n", "|---|\n" + "".join(f"| {row} |\n" for row in rows), 1)

    form = (
        TEMPLATES["_PROJECT_OVERVIEW.md"].replace("〔填写：一个字母〕", "B").replace("步骤数：", "步骤数：2")
    )
    facts = facts_of(
        {
            "_PROJECT_OVERVIEW.md": form,
            "docs/design.md": fill("docs/design.md", "设计 | a | b | c", "编码 | c | d | e"),
            "_AI_USAGE_LOG.md": fill(
                "_AI_USAGE_LOG.md", "7月1日 | 设计 | Claude | 画图", "7月2日 | 编码 | Claude | 写码"
            ),
            "docs/改造对照表.md": fill("docs/改造对照表.md", "src/a.ts | 慢 | 快"),
        }
    )
    names = (
        "grade.claimed",
        "overview.counts_match",
        "workflow.log_match",
        "ai_log.records",
        "diff.table_paths",
    )
    assert [facts[name].value for name in names] == ["B", True, "full", 2, ("src/a.ts",)]


@pytest.mark.parametrize(
    ("beside", "at", "cap"),
    [
        ({"ai-log.md": log(PHASES[:3])}, {"ai-log.md": log(PHASES[:2])}, {"ai-log-short": 3}),
        ({"efficiency-report.md": "x"}, {"efficiency-report.md": "\n"}, {"efficiency-report-missing": 10}),
        ({}, {"skills/sniff/SKILL.md": ""}, {"self-rating-overclaimed": 12}),
    ],
)
@pytest.mark.parametrize("rubric", [NEW, UPGRADE], ids=["new", "upgrade"])
def test_a_cap_on_documents_fires_at_its_boundary_and_not_beside_it(facts_of, rubric, beside, at, cap):
    assert caps(facts_of(STRONG | beside), rubric) == {}
    assert caps(facts_of(STRONG | at), rubric) == cap


@pytest.mark.parametrize(
    ("fact", "rule"), [("run.install_ok", "install-failed"), ("run.start_ok", "start-failed")]
)
def test_a_failed_run_caps_stability(facts_of, fact, rule):
    assert caps(facts_of(STRONG) | {fact: Fact(value=True)}) == {}
    assert caps(facts_of(STRONG) | {fact: Fact(value=False)}) == {rule: 4}


@pytest.mark.parametrize(
    ("rubric", "listed", "cap"),
    [(UPGRADE, "ab", {}), (UPGRADE, "abc", {"diff-mismatch": 7}), (NEW, "abc", {})],
)
def test_an_upgrade_is_capped_when_under_half_of_its_table_is_in_the_diff(facts_of, rubric, listed, cap):
    table = "| File | Change |\n|-|-|\n" + "".join(f"| {name}.js | faster |\n" for name in listed)
    diff = Diff(base="0" * 40, branch="main", changes=(Change(path="a.js", status="modified"),))
    assert caps(facts_of(STRONG | {"change-table.md": table}, diff=diff), rubric) == cap
