import random
from fractions import Fraction

import pytest

from judging.arithmetic import Scale, exactly, mean_of, median_of, rank
from judging.criteria import places_of
from judging.figures import Figures
from standards.facts import Condition, Fact
from standards.rubric import Criterion, Dimension, Rubric, Rule
from standards.scoring import Range, add_up

FACTS = ("a", "b", "c")


def rule(name, fact="a", **bounds):
    return Rule(id=name, when=(Condition(fact=fact, operator="==", value=True),), **bounds)


def one_criterion(*rules, caps=()):
    criterion = Criterion(name="Only", max=100, rules=rules)
    return Rubric(dimensions=(Dimension(name="All", max=100, criteria=(criterion,), rules=caps),))


def sheet(points, rubric=None):
    scale = Scale(rubric or one_criterion(), {"a": Fact(value=True)})
    return scale.score({scale.places[0].key: exactly(Fraction(points))})


def random_rules(chance, name, most):
    count = chance.randint(0, 2)
    return tuple(
        rule(f"{name}{n}", chance.choice(FACTS), at_most=chance.randint(0, most)) for n in range(count)
    )


def random_scale(chance):
    dimensions = []
    for number in range(chance.randint(1, 4)):
        sizes = [chance.randint(1, 9) for _ in range(chance.randint(1, 4))]
        criteria = tuple(
            Criterion(name=f"c{n}", max=most, rules=random_rules(chance, "criterion", most))
            for n, most in enumerate(sizes)
        )
        weight, caps = Fraction(chance.randint(1, 8), 4), random_rules(chance, "cap", sum(sizes))
        dimensions.append(
            Dimension(name=f"d{number}", max=sum(sizes), weight=weight, criteria=criteria, rules=caps)
        )
    facts = {name: Fact(value=chance.choice([True, False, None])) for name in FACTS}
    return Scale(Rubric(dimensions=tuple(dimensions)), facts), facts


def random_awards(chance, scale):
    return {
        place.key: exactly(Fraction(chance.randint(0, int(place.criterion.max)))) for place in scale.places
    }


@pytest.mark.parametrize("average", [mean_of, median_of])
def test_a_total_stays_within_its_range_and_its_caps(average):
    chance = random.Random(6)
    for _ in range(150):
        scale, facts = random_scale(chance)
        awards = [random_awards(chance, scale) for _ in range(chance.randint(1, 5))]
        unjudged, final = scale.score({}).total, average([scale.score(each) for each in awards])
        assert 0 <= unjudged.low <= final.total.low <= final.total.high <= unjudged.high <= scale.rubric.max
        for dimension, score in zip(scale.rubric.dimensions, final.dimensions, strict=True):
            assert all(score.high <= cap.at_most for cap in dimension.rules if cap.fires(facts))

        known = {name: Fact(value=chance.random() < 0.5) for name in FACTS if facts[name].value is None}
        settled = average([Scale(scale.rubric, facts | known).score(each) for each in awards])
        assert final.total.low <= settled.total.low == settled.total.high <= final.total.high
        assert add_up(settled.dimensions, [each.weight for each in scale.rubric.dimensions]) == settled.total


@pytest.mark.parametrize("average", [mean_of, median_of])
def test_the_order_of_the_judges_never_changes_a_figure(average):
    chance = random.Random(7)
    for _ in range(100):
        scale, _ = random_scale(chance)
        sheets = [scale.score(random_awards(chance, scale)) for _ in range(chance.randint(2, 6))]
        assert average(sheets) == average(chance.sample(sheets, len(sheets)))


def test_the_order_of_the_entries_never_changes_a_rank():
    chance = random.Random(8)
    for _ in range(200):
        merits = [
            (entry, (chance.randint(0, 6), chance.randint(0, 1))) for entry in range(chance.randint(0, 20))
        ]
        ranks = rank(dict(chance.sample(merits, len(merits))))
        for entry, merit in merits:
            assert ranks[entry].number == 1 + sum(other > merit for _, other in merits)


def test_a_tie_is_on_the_prize_line_only_when_it_runs_across_it():
    ranks = rank({1: (90,), 2: (85,), 3: (85,), 4: (80,)})
    assert [ranks[2].straddles(places) for places in range(5)] == [False, False, True, False, False]
    assert not ranks[1].straddles(1)


def test_the_median_ignores_one_wild_judge():
    assert median_of([sheet(70), sheet(72), sheet(5)]).total == exactly(70)
    assert median_of([sheet(70), sheet(73), sheet(5), sheet(99)]).total == exactly(Fraction(143, 2))


def test_each_judge_is_capped_before_the_mean_is_taken():
    rubric = one_criterion(caps=(rule("cap", at_most=50),))
    assert mean_of([sheet(100, rubric), sheet(10, rubric)]).total == exactly(30)


def test_a_judge_decides_between_rules_that_contradict_each_other():
    rubric = one_criterion(rule("floor", at_least=60), rule("ceiling", at_most=40))
    assert Scale(rubric, {"a": Fact(value=True)}).score({}).total == Range(low=40, high=60)
    assert sheet(45, rubric).total == exactly(45)


def test_a_mean_of_three_is_stored_exactly():
    figures = mean_of([sheet(70), sheet(70), sheet(71)])
    assert Figures.model_validate_json(figures.model_dump_json()).total.low == Fraction(211, 3)


def test_criteria_of_one_name_have_keys_of_their_own():
    twins = (Criterion(name="Tests", max=1), Criterion(name="ｔｅｓｔｓ", max=1))
    first, second = places_of(Rubric(dimensions=(Dimension(name="All", max=2, criteria=twins),)))
    assert first.key != second.key
