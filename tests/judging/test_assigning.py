from collections import Counter

import pytest

from accounts.models import Letter
from contests.models import Role
from entries.teams import join_team, leave_team
from judging.assigning import assign_by_hand, assign_judges, declare_conflict, seat_judges, unassign
from judging.models import Sheet
from judging.rounds import remind_judges
from judging.standings import Unranked
from proofmark.demo.judging import add_sample_judging
from tests.judging.cast import enter, mark, more_judges, score, set_policy, sheet_of, standing_of, total_of
from values.messages import Refusal


def judges_of(entry):
    return {sheet.judge for sheet in entry.sheets.current()}


def test_sharing_out_is_even_mixes_the_judges_and_leaves_begun_work_alone(world):
    entries = [enter(world) for _ in range(6)]
    mark(entries[0], world.judge, 0, 5)
    judges = more_judges(world, 3)
    assign_by_hand(entries[1], judges[3])
    assign_judges(world.track)
    assert [len(judges_of(entry)) for entry in entries] == [2] * 6
    assert Counter(sheet.judge for sheet in Sheet.objects.all()) == dict.fromkeys(judges, 3)
    assert len({frozenset(judges_of(entry)) for entry in entries}) > 2
    assert world.judge in judges_of(entries[0])
    assert judges[3] in judges_of(entries[1])
    before = list(Sheet.objects.all())
    assign_judges(world.track)
    assert list(Sheet.objects.all()) == before


def test_entries_that_arrive_one_by_one_meet_every_pair_of_judges(world):
    more_judges(world, 3)
    assert len({frozenset(judges_of(enter(world))) for _ in range(6)}) == 6


def test_a_track_with_a_panel_is_judged_by_it_alone(world):
    _, second, _ = more_judges(world, 2)
    entry = enter(world)
    seat_judges(world.track, [second])
    assert judges_of(entry) == {second}


def test_a_recusal_is_not_a_zero_and_the_entry_gets_another_judge(world):
    first, second, third = more_judges(world, 2)
    entry = enter(world)
    score(entry, first, 0, 0, 0)
    score(entry, second, 8, 4, 5)
    declare_conflict(entry.team, first, "I taught them.")
    assert (judges_of(entry), total_of(entry), standing_of(entry).rank) == ({second, third}, 20, None)
    assert entry.sheets.get(judge=first).marks.count() == 3
    with pytest.raises(Refusal, match="conflict of interest"):
        assign_by_hand(entry, first)


def test_a_judge_in_a_team_never_judges_it_even_after_leaving(world):
    entry = enter(world)
    score(entry, world.judge, 8, 4, 5)
    join_team(entry.team, world.judge)
    leave_team(entry.team, world.judge)
    assign_judges(world.track)
    assert (judges_of(entry), total_of(entry), standing_of(entry).unranked) == (
        set(),
        (3, 20),
        Unranked.NO_JUDGE,
    )


def test_an_entry_left_without_a_judge_goes_to_the_next_who_joins(world):
    entry = enter(world)
    Role.objects.filter(user=world.judge).delete()
    assert standing_of(entry).unranked == Unranked.NO_JUDGE
    newcomer = world.person("newcomer", "judge")
    assert judges_of(entry) == {newcomer}


def test_a_judge_who_is_taken_off_and_put_back_has_lost_nothing(world):
    set_policy(world, judges_an_entry=1)
    first, second = more_judges(world, 1)
    entry = enter(world)
    score(entry, first, 8, 4, 5)
    unassign(sheet_of(entry, first))
    assert (judges_of(entry), total_of(entry)) == ({second}, (3, 20))
    assign_by_hand(entry, first)
    assert total_of(entry) == 20


def test_only_judges_with_work_left_are_reminded(world):
    first, second = more_judges(world, 1)
    score(enter(world), first, 8, 4, 5)
    assert remind_judges(world.contest) == 1
    letter = Letter.objects.get()
    assert (letter.to, "1 of 1" in letter.body) == (second.email, True)


def test_a_judged_contest_can_be_deleted(world):
    score(enter(world), world.judge, 8, 4, 5)
    world.contest.delete()
    assert not Sheet.objects.exists()


def test_the_demos_sheets_are_labelled_and_leave_the_first_judge_something_to_try(world):
    judges = more_judges(world, 1)
    left, done = enter(world), enter(world)
    for entry, name in ((left, "Sample: strong"), (done, "Sample: web-app")):
        entry.team.name = name
        entry.team.save()
    for _ in range(2):
        add_sample_judging(world.contest, judges)
    assert [(sheet.entry, sheet.judge) for sheet in Sheet.objects.due()] == [(left, world.judge)]
    assert [sheet.comment[:6] for sheet in Sheet.objects.filter(state="finished")] == ["Sample"] * 3
    assert standing_of(done).rank == 1
