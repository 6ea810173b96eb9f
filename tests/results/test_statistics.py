from fractions import Fraction

from judging.arithmetic import exactly
from judging.figures import Detail, Figures, Summary
from judging.standings import Standing
from results.statistics import Bias, agreements_of, biases_of, close_calls, spreads_of
from standards.rubric import Criterion, Dimension, Rubric
from standards.scoring import Range

RUBRIC = Rubric(dimensions=[Dimension(name="All", max=100, criteria=[Criterion(name="All", max=100)])])


def standing(total=50, rank=1, judges=None):
    score = exactly(Fraction(total))
    totals = {judge: exactly(Fraction(points)) for judge, points in (judges or {}).items()}
    summary = Summary(
        total=score, dimensions=(score,), machine=score, judges=totals, assigned=2, needs_look=False
    )
    return Standing(total, "Team", 1, summary, False, None, rank)


def ranking(*totals):
    return [standing(total, rank) for rank, total in enumerate(totals, 1)]


def figures(low, high=None):
    score = Range(low=low, high=low if high is None else high)
    return Figures(total=score, dimensions=(score,), criteria=((score,),))


def test_a_judge_who_marks_15_lower_is_shown_so():
    kind, harsh = biases_of([standing(judges={1: 80, 2: 65}), standing(judges={1: 60, 2: 45})])
    assert (kind.bias, harsh.bias) == (15, -15)


def test_a_single_entry_or_the_same_mark_for_all_divides_nothing_by_zero():
    rows = [standing(judges={1: 70, 2: 90}), standing(judges={1: 70}), standing(judges={3: 0}), standing()]
    assert biases_of(rows) == [
        Bias(1, entries=2, mean=70, deviation=0, shared=1, bias=-20),
        Bias(2, entries=1, mean=90, deviation=None, shared=1, bias=20),
        Bias(3, entries=1, mean=0, deviation=None, shared=0, bias=None),
    ]


def test_a_judge_who_drew_better_entries_has_no_bias():
    rows = [standing(judges={1: 90, 3: 90}), standing(judges={2: 30, 3: 30})]
    assert [each.bias for each in biases_of(rows)] == [0, 0, 0]


def test_close_calls_are_those_that_two_points_in_a_hundred_would_carry_across():
    def near(places, *totals):
        return [row.summary.total.low for row in close_calls(ranking(*totals), places, Fraction(100))]

    assert near(2, 90, 85, 85, 80) == [85, 85]
    assert near(2, 86, 85, 84, 83, 82) == [86, 85, 84, 83]
    assert near(2, 90, 85, 80) == near(3, 90, 90, 90) == near(0, 90, 90) == []


def test_the_spread_is_of_ranked_entries_however_few():
    [five] = spreads_of([*ranking(50, 40, 30, 20, 10), standing(99, rank=None)], RUBRIC)
    assert five[2:] == (5, 10, 20, 30, 40, 50)
    assert spreads_of(ranking(7), RUBRIC)[0][2:] == (1, 7, 7, 7, 7, 7)
    assert spreads_of([], RUBRIC) == []


def test_agreement_counts_only_where_the_machine_named_a_number():
    named = Detail(final=figures(9), machine=figures(10), judges={1: figures(10), 2: figures(6)})
    left_open = Detail(final=figures(0), machine=figures(0, 100), judges={1: figures(0)})
    assert agreements_of([named, left_open], RUBRIC)[0][3:] == (2, 1, -2)
    assert agreements_of([left_open], RUBRIC)[0][3:] == (0, 0, None)
