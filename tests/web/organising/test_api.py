from datetime import UTC, datetime

import pytest

from accounts.sealing import unseal
from contests.models import Contest, GitCredential
from contests.roles import roles_of
from tests.support.world import STANDARD


@pytest.fixture
def api(world):
    return world.api(world.organiser)


def post(api, path, **fields):
    return api.post(f"/api/v1/{path}/", fields).json()


def test_a_contest_is_opened_through_the_api_alone(world, api):
    standard = post(api, "standards", name="Ours", source=STANDARD)
    [version] = post(api, f"standards/{standard['id']}/publish")
    contest = post(api, "contests", name="Autumn", time_zone="Asia/Shanghai", closes_at="2030-05-01T23:59")
    track = post(api, "tracks", contest=contest["id"], name="Main", version=version["id"])
    [invitation] = post(api, "invitations", contest=contest["id"], kind="judge")
    post(world.api(world.rival), "invitations/accept", code=invitation["code"])
    made = Contest.objects.get(name="Autumn")
    assert made.closes_at == datetime(2030, 5, 1, 15, 59, tzinfo=UTC)
    assert (track["tag"], roles_of(world.organiser, made), roles_of(world.rival, made)) == (
        "small",
        {"organiser"},
        {"judge"},
    )
    assert api.get(f"/api/v1/standard-versions/{version['id']}/").json()["rubric"]["standard"]["max"] == 20


def test_a_check_gives_problems_by_line_or_else_the_dimensions(api):
    faulty = post(api, "standards/check", source="## Code (10 pts)\n1. Tests (4 pts)\n2. Style (5 pts)\n")
    assert ([problem["line"] for problem in faulty["problems"]], faulty["categories"]) == ([1], [])
    [category] = post(api, "standards/check", source=STANDARD)["categories"]
    assert [dimension["name"] for dimension in category["dimensions"]] == ["Code", "Documents"]


def test_a_preset_cannot_be_changed(world, api):
    preset = world.preset_track("general").version.standard_id
    assert api.patch(f"/api/v1/standards/{preset}/", {"name": "Mine"}).status_code == 404


def test_a_track_needs_a_free_name_and_a_standard_within_reach(world, api):
    fields = {"name": world.track.name, "version": world.track.version_id}
    assert api.post("/api/v1/tracks/", fields | {"contest": world.contest.pk}).status_code == 400
    theirs = world.other_organiser.roles.get().contest_id
    assert (
        "no published Standard"
        in post(world.api(world.other_organiser), "tracks", contest=theirs, **fields)["detail"]
    )


def test_a_contest_must_close_after_it_opens(api):
    assert "closes_at" in post(
        api, "contests", name="A", opens_at="2030-05-02T00:00", closes_at="2030-05-01T00:00"
    )


def test_an_extension_is_given_and_taken_away(world, api):
    api.patch(f"/api/v1/contests/{world.contest.pk}/", {"closes_at": "2030-05-01T00:00"})
    world.contest.refresh_from_db()
    path = f"/api/v1/extensions/{world.team().pk}/"
    api.put(path, {"extended_until": "2030-05-02T08:00+08:00"})
    assert world.team().deadline == datetime(2030, 5, 2, tzinfo=UTC)
    api.put(path, {"extended_until": None})
    assert world.team().deadline == datetime(2030, 5, 1, tzinfo=UTC)


def test_a_git_token_goes_in_and_never_comes_out(world, api):
    fields = {"contest": world.contest.pk, "host": "git.example.org", "username": "reader"}
    made = post(api, "git-credentials", token="hunter2", **fields)
    assert made == fields | {"id": made["id"]}
    assert unseal(GitCredential.objects.get().sealed_token) == "hunter2"
    assert api.post("/api/v1/git-credentials/", fields | {"token": "again"}).status_code == 400
