from fractions import Fraction

import pytest

from standards.draft import read_draft
from standards.facts import Condition
from standards.items import Library
from standards.problems import Faulty
from standards.resolving import resolve

PROSE = "## Code quality (15 pts)\n1. Unit tests (5 pts)\n2. Style (10 pts)\n## Docs (5 pts)\n"


def rubric(settings="", tag="cup-web", prose=PROSE, **library):
    return resolve(read_draft(f"---\n{settings}\n---\n{prose}"), Library(**library), tag).rubric


def problem(settings="", **library):
    with pytest.raises(Faulty) as raised:
        rubric(settings, **library)
    [(line, message)] = raised.value.problems
    return line, str(message)


def guideline(key, category=""):
    return {"key": key, "category": category, "text": f"{key}@{category}"}


def rule(**fields):
    return {"id": "r", "dimension": "Code", "when": ["tests.files < 1"], "at_most": 0} | fields


@pytest.mark.parametrize(
    ("items", "text", "match"),
    [
        ([guideline("Code", "cup-web"), guideline("ＣＯＤＥ  quality")], "ＣＯＤＥ  quality@", "exact"),
        ([guideline("Code", "cup-web"), guideline("quality")], "quality@", "contains"),
        (
            [guideline("Code"), guideline("Code", "cup-web"), guideline("Code", "cup")],
            "Code@cup-web",
            "contains",
        ),
        ([guideline("Code quality", "cu"), guideline("Code quality", "other")], "", "none"),
        ([guideline("Code quality and speed")], "", "none"),
    ],
)
def test_the_equal_key_wins_then_the_longest_contained_then_the_longest_prefix(items, text, match):
    found = rubric(guidelines=items).dimensions[0].guideline
    assert (found.text, found.match) == (text, match)


def test_a_tie_between_keys_is_an_error():
    assert "equally well" in problem(guidelines=[guideline("Code"), guideline("lity")])[1]


def test_what_a_standard_states_beats_the_library():
    own = rubric(
        "guidelines: [{key: Code, text: 'Own, of ${dim.maxScore}'}]\n"
        "rules: [{id: r, dimension: Docs, when: not readme.exists, at_most: 1}]\n"
        "criteria: [{key: tests, proof: chain, terms: own}]",
        guidelines=[guideline("Code quality", "cup-web")],
        rules=[rule(), rule(id="kept")],
        criteria=[{"dimension": "Code", "key": "Unit tests", "proof": "code", "terms": ["shared"]}],
    )
    code, docs = own.dimensions
    assert code.guideline.text == "Own, of 15"
    assert ([r.id for r in code.rules], [r.id for r in docs.rules]) == (["kept"], ["r"])
    assert (code.criteria[0].proof, code.criteria[0].terms) == ("chain", ("own", "shared"))


@pytest.mark.parametrize(
    ("amount", "criterion", "points"),
    [
        ("33%", "", 4),
        (0.33, "", 4),
        (1, "", 1),
        (0, "", 0),
        ("50%", "tests", 2),
        (0.5, "tests", Fraction(1, 2)),
    ],
)
def test_a_share_is_floored_and_any_other_number_is_points(amount, criterion, points):
    code = rubric(rules=[rule(at_most=amount, criterion=criterion)]).dimensions[0]
    assert (code.criteria[0] if criterion else code).rules[0].at_most == points


def test_a_finer_step_keeps_more_of_a_share():
    assert rubric("step: 0.5", rules=[rule(at_most="50%")]).dimensions[0].rules[0].at_most == Fraction(15, 2)


def test_levels_in_halves_make_the_step_a_half():
    assert rubric(prose="## D (1 pt)\n- 好1分，中0.5分，差0分").step == Fraction(1, 2)


def test_a_library_rule_with_no_home_is_listed():
    rules = [rule(id="a", dimension="Speed"), rule(id="b", criterion="Speed"), rule(id="c", category="other")]
    assert rubric(rules=rules).homeless_rules == ("a", "b")


@pytest.mark.parametrize(
    ("written", "fact", "operator", "value"),
    [
        ("ai_log.records＜３", "ai_log.records", "<", 3),
        ("claims.found_share ≥ 70%", "claims.found_share", ">=", 0.7),
        ("readme.exists", "readme.exists", "==", True),
        ("not readme.exists", "readme.exists", "==", False),
        ("licence.exists = No", "licence.exists", "==", False),
        ("slides > 1", "slides", ">", 1),
        ("journey.sign-up == false", "journey.sign-up", "==", False),
    ],
)
def test_conditions_are_read_as_people_write_them(written, fact, operator, value):
    settings = (
        "facts: [{name: slides, kind: count, files: '*.pdf'}]\njourneys: [{id: sign-up, expect: hello}]\n"
        f"rules: [{{id: r, dimension: Docs, when: ['{written}'], at_most: 0}}]"
    )
    assert rubric(settings).dimensions[1].rules[0].when == (
        Condition(fact=fact, operator=operator, value=value),
    )


def own_rule(rest):
    return f"rules:\n  - {{id: r, {rest}}}"


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        (own_rule("dimension: Docs, at_most: 0, when: readme.exist"), 3, "nearest is “readme.exists”"),
        (own_rule("dimension: Docs, at_most: 0, when: readme.exists > 1"), 3, "is true or false"),
        (own_rule("dimension: Docs, at_most: 0, when: tests.files == true"), 3, "with a number"),
        (own_rule("dimension: Dosc, at_most: 0, when: readme.exists"), 3, "nearest is “Docs”"),
        (own_rule("dimension: o, at_most: 0, when: readme.exists"), 3, "could mean"),
        (own_rule("dimension: Docs, at_most: 30, when: readme.exists"), 3, "add a percent sign"),
        (own_rule("dimension: Docs, at_most: -1, when: readme.exists"), 3, "“at_most” cannot be “-1”"),
        (own_rule("dimension: Docs, at_most: 1, at_least: 2, when: readme.exists"), 3, "more than at_most"),
        (own_rule("dimension: Docs, when: readme.exists"), 3, "needs at_most or at_least"),
        (own_rule("dimension: Docs, at_most: 0"), 3, "“when” is needed"),
        (own_rule("dimension: Docs, atmost: 0, when: readme.exists"), 3, "nearest is “at_most”"),
        ("title: x\nweigths: {Docs: 2}", 3, "nearest is “weights”"),
        ("weights:\n  Docs: 2\n  Speed: 1", 4, "Nothing is named “Speed”"),
        ("weights: {Docs: 0, Code: 0}", 0, "Every weight is 0"),
        ("step: 0", 2, "more than 0"),
        ("title: a\ntitle: b", 3, "set twice"),
        ("title: a\nrules: [", 4, "not valid YAML"),
        ("title: &a x\ntags: [*a]", 3, "quotes"),
        ("title: " + "[" * 20 + "]" * 20, 2, "too deeply"),
        ("guidelines:\n  - {key: Docs, text: 'of ${dim.max}'}", 3, "no variable “${dim.max}”"),
        ("guidelines:\n  - {key: Docs, text: 'of ${dim.maxScore'}", 3, "no variable"),
        ("filters:\n  - {key: Speed, patterns: a}", 3, "Nothing is named"),
        ("filters:\n  - {key: Docs, patterns: '!'}", 3, "not a file pattern"),
        ("criteria:\n  - {key: Style, proof: cod}", 3, "must be one of"),
        ("criteria:\n  - {key: Style, facts: nope}", 3, "no fact “nope”"),
        ("facts:\n  - {name: x, kind: occurs, files: a, pattern: '('}", 3, "not a regular expression"),
        ("facts:\n  - {name: readme.exists, kind: exists, files: a}", 3, "built-in fact"),
        ("journeys: ../cases.json", 2, "cannot open"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_slip_in_the_settings_is_named_with_its_line(settings, line, words):
    found_line, message = problem(settings)
    assert words in message
    assert found_line == line


def test_the_total_is_the_sum_of_weight_times_points():
    assert rubric("weights: {code quality: 0.1, Docs: 3}").max == Fraction(33, 2)


def test_the_version_follows_the_meaning_and_not_the_typing():
    assert rubric().version == rubric(prose=PROSE.replace("\n", "\r\n\r\n")).version
    assert rubric().version != rubric("weights: {Docs: 2}").version


def test_the_language_follows_the_names_unless_it_is_stated():
    chinese = "## IDE集成深度（5分）"
    assert [rubric().language, rubric(prose=chinese).language] == ["en", "zh-hans"]
    assert rubric("language: en", prose=chinese).language == "en"
