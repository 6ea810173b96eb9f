from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.facts import Condition, Fact
from standards.rubric import Criterion, Level, Rule
from standards.scoring import Range, add_up, bounds_of, is_award, score_criterion

YES, NO = Fact(value=True), Fact(value=False)
UNKNOWN, MOOT = Fact.unknown("not run"), Fact.not_applicable("a library")


def rule(*facts, **bounds):
    when = [Condition(fact=fact, operator="==", value=True) for fact in facts]
    return Rule(id="+".join(facts), when=when, **bounds)


def scored(rules, facts, award=None, waived=()):
    criterion = Criterion(name="c", max=10, rules=rules)
    given_award = None if award is None else Range(low=award, high=award)
    score = score_criterion(criterion, bounds_of(criterion, facts, waived), given_award)
    return score.low, score.high


@pytest.mark.parametrize(
    ("fact", "expected"), [(YES, (4, 4)), (NO, (9, 9)), (UNKNOWN, (4, 9)), (MOOT, (9, 9))]
)
def test_a_ceiling_binds_when_it_fires_and_lowers_only_the_low_end_while_undecided(fact, expected):
    assert scored([rule("a", at_most=4)], {"a": fact}, award=9) == expected


def test_an_undecided_floor_raises_only_the_high_end():
    assert scored([rule("a", at_least=6)], {"a": UNKNOWN}, award=2) == (2, 6)


def test_a_fact_that_nobody_established_is_unknown():
    assert scored([rule("a", at_most=4)], {}, award=9) == (4, 9)


def test_one_failing_condition_settles_a_rule_although_another_is_unknown():
    assert scored([rule("a", "b", at_most=4)], {"a": NO, "b": UNKNOWN}, award=9) == (9, 9)


def test_the_lowest_ceiling_wins_and_a_ceiling_of_nought_counts():
    assert scored([rule("a", at_most=4), rule("b", at_most=0)], {"a": YES, "b": YES}) == (0, 0)


def test_with_no_award_the_range_is_all_that_the_rules_leave():
    assert scored([rule("a", at_least=2, at_most=7)], {"a": YES}) == (2, 7)


def test_bounds_that_conflict_stay_open_between_them():
    assert scored([rule("a", at_least=8), rule("b", at_most=3)], {"a": YES, "b": YES}) == (3, 8)


def test_a_waived_rule_does_nothing():
    assert scored([rule("a", at_most=4)], {"a": YES}, award=9, waived={"a"}) == (9, 9)


def test_an_award_lies_in_a_level_only_where_the_levels_reach_the_maximum():
    levels = [Level(label="part", low=3, high=4), Level(label="full", low=6, high=6)]

    def allowed(most):
        criterion = Criterion(name="c", max=most, levels=levels)
        return [points for points in range(-1, 10) if is_award(Fraction(points), criterion, Fraction(1))]

    assert allowed(6) == [0, 3, 4, 6]
    assert allowed(7) == [0, 1, 2, 3, 4, 5, 6, 7]


def test_weights_are_exact():
    total = add_up([Range(low=1, high=1)] * 3, [Fraction("0.1")] * 3)
    assert total.model_dump() == {"low": 0.3, "high": 0.3}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 10), st.sampled_from([YES, NO, UNKNOWN]), st.booleans()), max_size=4),
    st.integers(0, 10),
)
def test_however_unknown_facts_turn_out_the_score_stays_in_the_range_shown_before(caps, award):
    rules = [rule(f"f{n}", at_most=cap) for n, (cap, _, _) in enumerate(caps)]
    before = {f"f{n}": fact for n, (_, fact, _) in enumerate(caps)}
    after = {
        f"f{n}": Fact(value=truth) if fact is UNKNOWN else fact for n, (_, fact, truth) in enumerate(caps)
    }
    (low, high), (final, same) = scored(rules, before, award), scored(rules, after, award)
    assert low <= final == same <= high
