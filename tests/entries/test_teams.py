import pytest

from contests.roles import roles_of
from entries.models import Team
from entries.teams import create_team, join_team, leave_team, members_of
from values.messages import Refusal


def test_joining_a_team_enters_its_contest(world):
    newcomer = world.person("newcomer")
    join_team(world.team(), newcomer)
    assert roles_of(newcomer, world.contest) == {"contestant"}


def test_nobody_is_in_two_teams_of_one_contest(world):
    world.team(world.rival)
    with pytest.raises(Refusal, match="already in the team Team of rival"):
        join_team(world.team(), world.rival)


def test_naming_an_existing_team_does_not_join_it(world):
    with pytest.raises(Refusal, match="already a team named"):
        create_team(world.contest, world.rival, world.team().name)
    assert list(members_of(world.team())) == [world.contestant]


def test_an_unused_team_goes_with_its_last_member(world):
    leave_team(world.team(), world.contestant)
    assert not Team.objects.exists()


def test_a_team_that_has_submitted_keeps_its_last_member(world):
    world.submit()
    with pytest.raises(Refusal, match="last member"):
        leave_team(world.team(), world.contestant)
    assert list(members_of(Team.objects.get())) == [world.contestant]
