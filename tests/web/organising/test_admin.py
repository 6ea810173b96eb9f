from datetime import UTC, datetime

import pytest
from django.urls import reverse

from accounts.sealing import seal, unseal
from contests.editing import save_contest
from contests.models import Contest
from standards.publishing import install_presets, preset_version


def save(world, user=None, tracks=None, credentials=(), **fields):
    """Posts the contest's form, and returns the page's text if it was refused."""
    own = {"id": world.track.pk, "name": world.track.name, "version": world.track.version_id}
    data = {"name": "Spring", "time_zone": "UTC", "grace_minutes": 0, "quota": 5, **fields}
    for prefix, rows in {"tracks": [own | (tracks or {})], "git_credentials": credentials}.items():
        data[f"{prefix}-TOTAL_FORMS"] = len(rows)
        data[f"{prefix}-INITIAL_FORMS"] = sum("id" in row for row in rows)
        data |= {f"{prefix}-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
    response = world.client(user or world.organiser).post(form_of(world), data)
    world.contest.refresh_from_db()
    return "" if response.status_code == 302 else response.text


def form_of(world):
    return reverse("admin:contests_contest_change", args=[world.contest.pk])


def test_times_are_typed_and_shown_on_the_contest_s_clock(world):
    assert not save(world, time_zone="Asia/Shanghai", closes_at="2030-05-01T23:59")
    assert world.contest.closes_at == datetime(2030, 5, 1, 15, 59, tzinfo=UTC)
    assert 'value="2030-05-01T23:59"' in world.client(world.organiser).get(form_of(world)).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2030-03-31T02:30", "does not exist"),
        ("2030-10-27T02:30", "comes twice"),
        ("0030-01-01T00:00", "year"),
    ],
)
def test_a_time_that_the_zone_skips_or_repeats_is_refused(world, typed, cause):
    assert cause in save(world, time_zone="Europe/Berlin", closes_at=typed)
    fields = {"time_zone": "Europe/Berlin", "closes_at": typed}
    assert (
        cause
        in world.api(world.organiser).patch(f"/api/v1/contests/{world.contest.pk}/", fields).json()["detail"]
    )


def test_an_extension_is_typed_on_the_contest_s_clock_and_must_extend(world):
    save(world, time_zone="Asia/Shanghai", closes_at="2030-05-01T23:59")
    client, team = world.client(world.organiser), world.team()
    form = reverse("admin:entries_team_change", args=[team.pk])
    assert "must end after" in client.post(form, {"extended_until": "2030-05-01T20:00"}).text
    client.post(form, {"extended_until": "2030-05-02T08:00"})
    team.refresh_from_db()
    assert team.deadline == datetime(2030, 5, 2, tzinfo=UTC)


def test_a_co_organiser_saves_a_contest_that_uses_another_s_standard(world):
    assert not save(world, world.person("second", "organiser"), name="Renamed")
    assert world.contest.name == "Renamed"


def test_a_track_changes_version_only_until_it_has_entries(world):
    install_presets()
    general = {"version": preset_version("general").pk}
    assert not save(world, tracks=general)
    assert not save(world)
    world.submit()
    assert "This track has entries" in save(world, tracks=general)
    refused = world.api(world.organiser).patch(f"/api/v1/tracks/{world.track.pk}/", general)
    assert "This track has entries" in refused.json()["version"][0]


def test_a_track_with_entries_cannot_be_deleted(world):
    world.submit()
    assert "protected" in save(world, tracks={"DELETE": "on"})
    assert world.api(world.organiser).delete(f"/api/v1/tracks/{world.track.pk}/").status_code == 400


def test_a_git_token_is_sealed_never_shown_and_never_sent_to_a_new_host(world):
    row = {"host": "https://Git.Example.org/", "username": "reader"}
    assert not save(world, credentials=[row | {"token": "hunter2"}])
    stored = world.contest.git_credentials.get()
    kept = row | {"id": stored.pk, "host": "git.example.org"}
    assert not save(world, credentials=[kept])
    assert "Give the token" in save(world, credentials=[kept | {"host": "other.example.org"}])
    stored.refresh_from_db()
    assert (stored.host, unseal(stored.sealed_token)) == ("git.example.org", "hunter2")
    page = world.client(world.organiser).get(form_of(world)).text
    assert "hunter2" not in page
    assert stored.sealed_token not in page


def test_saving_a_contest_leaves_what_workers_have_spent_meanwhile(world):
    Contest.objects.update(spent=3)
    save_contest(world.contest, world.organiser, ["name"])
    assert Contest.objects.get().spent == 3


def test_another_organiser_sees_nothing_of_this_contest_in_any_list_or_choice(world):
    world.submit()
    world.contest.invitations.create(kind="judge")
    world.contest.git_credentials.create(host="git.example.org", username="reader", sealed_token=seal("x"))
    client, api = world.client(world.other_organiser), world.api(world.other_organiser)
    pages = ["index", "contests_contest_changelist", "contests_contest_add", "entries_team_changelist"]
    text = "".join(client.get(reverse(f"admin:{page}")).text for page in pages)
    for field in ("contest", "version"):
        asked = {"app_label": "contests", "model_name": "track", "field_name": field}
        text += client.get(reverse("admin:autocomplete"), asked).text
    for hidden in ("Spring contest", "Team of", "Small", "Groups", "Tokens", "Email addresses", "Users"):
        assert hidden not in text
    lists = ("roles", "invitations", "git-credentials", "standards", "standard-versions")
    assert [api.get(f"/api/v1/{name}/").json()["count"] for name in lists] == [1, 0, 0, 0, 0]
