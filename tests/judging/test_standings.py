from fractions import Fraction

import pytest

from judging.assigning import assign_by_hand
from judging.models import Sheet
from judging.recounting import recount
from judging.rounds import cancel_final, start_final
from judging.rulings import disqualify, reinstate
from judging.standings import Unranked, details_of, standings_of
from tests.judging.cast import (
    WHOLE,
    enter,
    mark,
    more_judges,
    score,
    set_policy,
    standing_of,
    total_of,
    use_standard,
)
from tests.support.world import run_workers
from values.messages import Refusal


@pytest.fixture
def whole(world):
    use_standard(world, WHOLE)
    return world


def ranks(world):
    return [(standing.entry_id, standing.rank) for standing in standings_of(world.track)]


def test_eighty_sixty_and_a_comment_make_seventy_from_two_judges(whole):
    first, second, third = more_judges(whole, 2)
    entry = enter(whole, machine=[95])
    assign_by_hand(entry, third)
    score(entry, first, 80)
    score(entry, second, 60)
    mark(entry, third, 0, None, reason="", comment="A fine idea.")
    standing = standing_of(entry)
    assert (total_of(entry), set(standing.summary.judges), standing.rank) == (70, {first.pk, second.pk}, 1)


def test_equal_totals_share_a_rank_and_a_tie_on_the_prize_line_is_flagged(whole):
    set_policy(whole, machine_alone=True, prize_places=2)
    for points in (85, 80, 90, 85):
        enter(whole, machine=[points])
    found = [(each.summary.total.low, each.rank, each.prize_tie) for each in standings_of(whole.track)]
    assert found == [(90, 1, False), (85, 2, True), (85, 2, True), (80, 4, False)]


def test_the_published_tie_break_parts_equal_totals(world):
    set_policy(world, machine_alone=True, tie_break="earlier")
    earlier, later = enter(world, machine=[4, 4, 5]), enter(world, machine=[8, 4, 1])
    assert ranks(world) == [(earlier.pk, 1), (later.pk, 2)]
    set_policy(world, tie_break="dimensions")
    assert ranks(world) == [(later.pk, 1), (earlier.pk, 2)]


def test_totals_that_differ_only_in_their_hundredths_are_kept_apart(world):
    use_standard(world, WHOLE.replace("tags:", "step: 0.01\ntags:"))
    lower, higher = enter(world), enter(world)
    score(lower, world.judge, "84.25")
    score(higher, world.judge, "84.34")
    assert ranks(world) == [(higher.pk, 1), (lower.pk, 2)]
    assert total_of(higher) == Fraction("84.34")


def test_an_unscored_entry_is_unranked_and_last_while_a_zero_is_ranked(whole):
    unscored, zero = enter(whole), enter(whole, machine=[12])
    score(zero, whole.judge, 0)
    assert ranks(whole) == [(zero.pk, 1), (unscored.pk, None)]
    assert (total_of(zero), total_of(unscored)) == (0, (0, 100))
    assert standing_of(unscored).unranked == Unranked.AWAITING_JUDGES


def test_a_machine_score_is_only_a_proposal_unless_the_contest_ranks_on_it(whole):
    zero, unsettled = enter(whole, machine=[0]), enter(whole)
    assert ranks(whole) == [(zero.pk, None), (unsettled.pk, None)]
    set_policy(whole, machine_alone=True)
    assert ranks(whole) == [(zero.pk, 1), (unsettled.pk, None)]
    assert [sheet.entry for sheet in Sheet.objects.due()] == [unsettled]


def test_an_entry_waits_for_all_the_judges_that_it_should_have(whole):
    more_judges(whole, 1)
    entry = enter(whole)
    score(entry, whole.judge, 50)
    assert standing_of(entry).unranked == Unranked.AWAITING_JUDGES


def test_changing_to_the_median_recounts_what_is_stored(whole):
    set_policy(whole, judges_an_entry=3)
    judges, entry = more_judges(whole, 2), enter(whole)
    for judge, points in zip(judges, (70, 72, 5), strict=True):
        score(entry, judge, points)
    assert total_of(entry) == 49
    set_policy(whole, average="median")
    assert total_of(entry) == details_of(whole.track)[entry.pk].final.criteria[0][0].low == 70


def test_an_entry_has_no_rank_while_it_waits_to_be_recounted(whole):
    first, second = enter(whole), enter(whole)
    score(first, whole.judge, 10)
    score(second, whole.judge, 20)
    recount(whole.track, [first.pk, second.pk], at_once=1)
    assert standing_of(second).unranked == Unranked.RECOUNTING
    run_workers()
    assert ranks(whole) == [(second.pk, 1), (first.pk, 2)]


def test_disqualification_can_be_undone(whole):
    best, next_best = enter(whole), enter(whole)
    score(best, whole.judge, 90)
    score(next_best, whole.judge, 80)
    with pytest.raises(Refusal, match="Give a reason"):
        disqualify(best, " ")
    disqualify(best, "Copied from last year.")
    assert ranks(whole) == [(next_best.pk, 1)]
    reinstate(best)
    assert ranks(whole) == [(best.pk, 1), (next_best.pk, 2)]


def test_finalists_are_ranked_above_the_rest_on_the_final_alone(whole):
    set_policy(whole, finalists=2)
    first, second, third = entries = [enter(whole) for _ in range(3)]
    with pytest.raises(Refusal, match="every entry in the track has a rank"):
        start_final(whole.track)
    for entry, points in zip(entries, (90, 80, 70), strict=True):
        score(entry, whole.judge, points)
    start_final(whole.track)
    assert ranks(whole) == [(third.pk, 3), (first.pk, None), (second.pk, None)]
    score(first, whole.judge, 40)
    score(second, whole.judge)  # the judge's first-round marks are there already
    assert ranks(whole) == [(second.pk, 1), (first.pk, 2), (third.pk, 3)]
    cancel_final(whole.track)
    assert [total_of(entry) for entry in entries] == [90, 80, 70]
