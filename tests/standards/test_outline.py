from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.draft import read_draft
from standards.problems import Faulty

EXPECTED = [("Code", 10, [("Tests", 4), ("Style", 6)]), ("Docs", 5, [("Docs", 5)])]


def shape(source):
    dimensions = read_draft(source).outline.dimensions
    return [(d.name, d.max, [(c.name, c.max) for c in d.criteria]) for d in dimensions]


def criterion(body, points=6):
    return read_draft(f"## D ({points} pts)\n1. C ({points} pts)\n{body}").outline.dimensions[0].criteria[0]


def levels(item):
    return [(level.label, level.low, level.high) for level in item.levels]


def problems(source):
    with pytest.raises(Faulty) as raised:
        read_draft(source)
    return [(problem.line, str(problem.message)) for problem in raised.value.problems]


@pytest.mark.parametrize(
    "source",
    [
        "## Code (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n## Docs (5 pts)",
        "\ufeff## Code（10分）\r\n1. Tests（4分）\r\n2. Style（6分）\r\n\r\n## Docs（5分）\r\n",
        "＃＃　Code（１０分）\n１．Tests（４分）\n２．Style（６分）\n＃＃　Docs（５分）",
        "##Code【10分】\n1、Tests [4分]\n2、Style [6分]\n##Docs【满分5分】",
        "# Code (10 points)\n1) Tests (4 points)\n2) Style (6 Points)\n# Docs (5 marks)",
        "# Title\nWelcome.\n### Code (10 pts)\n- Tests (4 pts)\n- Style (6 pts)\n### Docs (5 pts)",
        "# Title (15 pts)\n## Code (10 pts)\n### Tests (4 pts)\n### Style (6 pts)\n## Docs (5 pts)",
        "## Title\n## Code (10 pts)\n1. Tests (4 pts)\n1. Style (6 pts)\n## Docs (5 pts)\n## Notes\nBe kind.",
        "# Cup (2027)\n## Code (10)\n1. Tests (4)\n2. Style (6)\n## Docs (5)",
        "## 1. Code: 10 pts\n1.1 Tests - 4 pts\n1.2 Style — 6 pts\n## 2. Docs 5 pts\n\nTotal: 15 pts",
        "## **Code** (10 pts) ##\n1. **Tests (4 pts)**: run\n2. **Style** (6 pts) - tidy\n## Docs (5 pts)",
        "评审标准\n一、Code（10分）\n（1）Tests（4分）\n（2）Style（6分）\n二、Docs（5分）\n合计：15分",
        "Code (10 pts)\n---\n* Tests (4 pts)\n* Style (6 pts)\n\nDocs (5 pts)\n---",
        "**Code (10 pts)**\n• Tests (4 pts)\n• Style (6 pts)\n\n**Docs (5 pts)**",
        "Our rubric\n\nCode (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n\nDocs (5 pts)",
        "# Title\n1. Code (10 pts)\n   1. Tests (4 pts)\n   2. Style (6 pts)\n2. Docs (5 pts)",
        "## Code\n1. Tests (4 pts)\n2. Style (6 pts)\n## Docs (5 pts)",
        "## Code (10 pts)\n1. Tests (40%)\n2. Style (60%)\n## Docs (5 pts)",
        "## Code (10 pts)\n1. Tests (0-4 pts)\n2. Style (0-6 pts)\n## Docs (5 pts)",
        "## Code (10 pts)\n1. (4 pts) Tests\n2. (6 pts) Style\n## Docs (5 pts)",
        "## Code (10 pts)\nTests (4 pts)\nStyle (6 pts)\n## Docs (5 pts)",
        "# T\n## Part A\n### Code (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n## Part B\n### Docs (5 pts)",
        "## Code (10 pts)\n1. Tests (4 pts)\n```\n## No (1 pt)\n```\n2. Style (6 pts)\n"
        "<!--\n3. Old (2 pts)\n-->\n## Docs (5 pts)",
        "## Code (10 pts)\n| Criterion | Points |\n|---|---|\n| Tests | 4 |\n| Style | 6 |\n## Docs (5 pts)",
        "## Code (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n## Docs (5 pts)\n"
        "## 维度汇总\n| 维度 | 分值 |\n|-|-|\n| Code | 10分 |\n| Docs | 5分 |",
        "评审标准（满分15分）\n1. Code（10分）\n2. Docs（5分）\n## Code（10分）\n1. Tests（4分）\n"
        "2. Style（6分）\n## Docs（5分）",
        "Dimension\tCriterion\tPoints\nCode\tTests\t4\n\tStyle\t6\nDocs\t\t5",
    ],
)
def test_a_standard_as_people_type_it_reads_like_a_clean_one(source):
    assert shape(source) == EXPECTED


def test_percentages_of_the_whole_are_points():
    source = "## A (60%)\n1. x (20%)\n2. y (40%)\n## B（40％）"
    assert shape(source) == [("A", 60, [("x", 20), ("y", 40)]), ("B", 40, [("B", 40)])]


@pytest.mark.parametrize(
    "name",
    [
        'The (MuJoCo) Reacher is version "Reacher-v2" (see Appendix C.2).',
        "Accuracy is at least 95% (up from 80%) on the test set (20%)",
        "The grid has (100 points) and the mask keeps [10%, 20%] of steps [3]",
        "The curve is drawn from 50 points: each is a mean of 3 seeds",
        "The curve is drawn (50 points): each is a mean of 3 seeds",
        "3 seeds are used, as in Equation (4)",
        "0.5 is the value of λ, and f(**kwargs) takes x**2",
        "5分钟内完成部署（含3个分支）",
        "Total reward is logged",
    ],
)
def test_a_criterion_may_be_a_sentence_full_of_brackets_and_numbers(name):
    assert shape(f"## D (3 pts)\n1. {name} (1 pt)\n2. Other (2 pts)") == [("D", 3, [(name, 1), ("Other", 2)])]


def test_a_criterion_may_wrap_over_lines():
    source = "## D (3 pts)\n1. The agent is trained (1)\n   for ten epochs (3 pts)"
    assert shape(source) == [("D", 3, [("The agent is trained (1) for ten epochs", 3)])]


@pytest.mark.parametrize(
    "body",
    [
        "   - full 6分，part 3-4分，none 0分",
        "   - full: 6 pts; part: 3–4 pts; none: 0 pts.",
        "   - full → 6分\n   - part → 3~4分\n   - none → 0分",
        "   - full (6 pts)\n   - part (3 to 4 pts)\n   - none (0 pts)",
        "   - 6 pts: full\n   - 3-4 pts: part\n   - 0 pts: none",
        "full（６分）、part（３－４分）、none（０分）",
        "   full 6分 part 3-4分 none 0分",
    ],
)
def test_clauses_that_name_points_are_levels(body):
    assert levels(criterion(body)) == [("full", 6, 6), ("part", 3, 4), ("none", 0, 0)]
    assert criterion(body).description == ""


def test_levels_may_follow_the_name_on_its_line():
    [dimension] = read_draft("## D (6 pts)\n1. C (6 pts): full (6 pts), none (0 pts)").outline.dimensions
    assert dimension.criteria[0].name == "C"
    assert levels(dimension.criteria[0]) == [("full", 6, 6), ("none", 0, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "每项2分，缺一项扣1分",
        "5分钟内完成，3分钟更好",
        "The plot has 100 points.",
        "Deduct 2 points, or add 1 point",
    ],
)
def test_other_mentions_of_points_are_description(text):
    assert (criterion(f"   - {text}").levels, criterion(f"   - {text}").description) == ((), text)


@pytest.mark.parametrize("marks", [("-", "-", "-"), ("1.", "2.", "3.")])
def test_tiers_are_the_levels_of_one_criterion(marks):
    source = "## 深度（20分）\n{} 基础（0-6分）\n{} 进阶（0-13分）：有菜单\n{} 深入（0-20分）".format(*marks)
    [only] = read_draft(source).outline.dimensions[0].criteria
    assert (only.name, levels(only)) == ("深度", [("基础", 0, 6), ("进阶", 0, 13), ("深入", 0, 20)])
    assert "有菜单" in only.description


def test_a_list_without_points_describes_its_dimension():
    [only] = (
        read_draft("## Idea (10 pts)\n1. Is it new?\n2. Is it useful (80%)").outline.dimensions[0].criteria
    )
    assert only.description == "Is it new?\nIs it useful (80%)"


def test_a_paragraph_after_the_list_speaks_of_the_dimension():
    [dimension] = read_draft(
        "## D (2 pts)\nFirst.\n1. a (1 pt)\n2. b (1 pt)\n   - b's\n\nLast."
    ).outline.dimensions
    assert (dimension.description, dimension.criteria[1].description) == ("First.\nLast.", "b's")


def test_a_total_straight_after_a_list_is_not_part_of_its_last_item():
    assert criterion("   - Tidy\nTotal: 6 pts").description == "Tidy"


def test_a_heading_may_state_a_weight():
    assert read_draft("## D (10 pts, weight 1.5)").outline.dimensions[0].weight == Fraction(3, 2)


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (
            "---\ntags: x\n---\n\n## A (10 pts)\n1. x (4 pts)\n2. y (5 pts)",
            5,
            "10 points, but its criteria add up to 9",
        ),
        ("## A (10 pts)\n1. x (10 pts)\n2. y (5 pts)", 1, "add up to 15"),
        ("## A (10 pts)\n1. x (4)\n2. y (5)", 1, "add up to 9"),
        ("## A (10 pts)\n1. x (10 pts)\n2. y", 3, "“y” has no points"),
        ("## A (10 pts)\n1. x (10 pts)\n2. y (0 pts)", 3, "“y” has no points"),
        ("## A (10 pts)\n1. x (12 pts)\n2. y (-2 pts)", 3, "has no points"),
        ("## A (10 pts)\n## B\nText.", 2, "“B” has no points"),
        ("## A\nText.\n## B (10 pts)\n", 1, "“A” has no points"),
        ("## A (10 pts)\n## a (5 pts)", 2, "already on line 1"),
        ("## A (5 pts)\n1. x (5 pts)\n   - good 6 pts, bad 0 pts", 3, "gives 6 points"),
        (
            "# T (100 pts)\n## A (10 pts)\n## B (10 pts)",
            1,
            "given as 100 points, but the dimensions add up to 20",
        ),
        ("## A (10 pts)\n## B (10 pts)\n\n总分：30分", 4, "given as 30 points"),
        ("## A (50%)\n## B (40%)", 1, "add up to 90, not 100"),
        ("## A (50%)\n## B (50 pts)", 1, "percent and others in points"),
        ("# T\nA (5 pts)\n## B (5 pts)", 2, "neither a dimension nor"),
        ("1. x (5 pts)\n## B (5 pts)", 1, "neither a dimension nor"),
        ("## A (5 pts)\n1. x (5 pts)\n\nB (3 pts)\nText.", 4, "neither a dimension nor"),
        ("## A (5 pts)\nText.\n\nB (3 pts)\nText.", 4, "neither a dimension nor"),
        ("", 0, "No dimension"),
        ("Just words.", 0, "No dimension"),
    ],
)
def test_a_slip_is_named_with_its_line(source, line, words):
    [(found_line, message)] = problems(source)
    assert found_line == line
    assert words in message


def test_every_slip_is_reported_at_once():
    assert [line for line, _ in problems("## A (2 pts)\n1. x (1 pt)\n## B (2 pts)\n1. y (3 pts)")] == [1, 3]


def test_two_thousand_criteria_are_read_and_one_more_is_refused():
    def source(count):
        return f"## D ({count} pts)\n" + "".join(f"{n}. Check {n} (1 pt)\n" for n in range(1, count + 1))

    assert len(shape(source(2000))[0][2]) == 2000
    assert "at most 2000 criteria" in problems(source(2001))[0][1]


def test_a_standard_over_the_size_limit_is_refused():
    assert "at most 1048576 bytes" in problems("## D (1 pt)\n" + "字" * 350_000)[0][1]


PIECES = [
    "## ",
    "# ",
    "1. ",
    "- ",
    "\n",
    "\n",
    "  ",
    "A",
    "B",
    " (2 pts)",
    "（1分）",
    " (50%)",
    "0-2分",
    "|",
    "---\n",
    "\t",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, "Points", "Dimension", "Total", "**", "```", ":"]), max_size=30))
def test_any_text_is_refused_or_adds_up(pieces):
    try:
        dimensions = read_draft("".join(pieces)).outline.dimensions
    except Faulty:
        return
    assert all(0 < d.max == sum(c.max for c in d.criteria) for d in dimensions)
