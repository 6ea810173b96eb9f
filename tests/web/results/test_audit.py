from datetime import UTC, datetime

from auditlog.models import LogEntry
from django.urls import reverse
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from contests.models import Contest
from judging.rulings import revoke_waiver, waive_rule
from standards.publishing import publish_standard
from tests.results.judged import judge, publish


def log(world, kind="", user=None, contest=None):
    url = reverse("api-outcome-audit", args=[(contest or world.contest).pk])
    return world.api(user or world.organiser).get(url, {"kind": kind}).json()["results"]


def changes(event):
    return [tuple(change.values()) for change in event["changes"]]


def test_a_change_made_with_a_token_names_its_owner(world):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    client = APIClient(headers={"Authorization": f"Token {Token.objects.create(user=world.organiser).key}"})
    assert client.post(reverse("api-outcome-publish", args=[world.contest.pk])).status_code == 201
    newest = log(world)[0]
    assert (newest["actor"], newest["kind"]) == ("organiser", "results.publication")


def test_a_score_changed_to_0_shows_both_values(world):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    judge(world.review.entry, {world.judge: [0]}, reason="It crashes.")
    newest = log(world, "judging.mark")[0]
    assert newest["subject"] == "judge: Team of contestant: Greeting works"
    assert changes(newest) == [("points", "6", "0"), ("reason", "", "It crashes.")]


def test_a_deadline_is_shown_in_the_contests_zone(world):
    world.contest.time_zone = "Asia/Shanghai"
    world.contest.save()
    world.contest.closes_at = datetime(2030, 1, 1, 15, 59, tzinfo=UTC)
    world.contest.save()
    assert changes(log(world)[0]) == [("closes", "", "2030-01-01 23:59:00 Asia/Shanghai")]


def test_roles_and_waivers_are_logged_as_they_come_and_go(world):
    revoke_waiver(waive_rule(world.track, None, "no-tests", "Announced late.", world.organiser))
    world.contest.roles.filter(user=world.judge).delete()
    role, gone, come = log(world)[:3]
    assert (role["verb"], changes(role)) == ("removed", [("person", "judge", ""), ("role", "Judge", "")])
    assert (gone["verb"], come["verb"], come["subject"]) == ("removed", "added", "no-tests: Small things")


def test_a_new_standard_and_the_tracks_move_to_it_are_logged(world):
    standard = world.track.version.standard
    standard.source = standard.source.replace("Greeting works", "Greeting is right")
    standard.save()
    [world.track.version] = publish_standard(standard, world.organiser)
    world.track.save()
    moved, published = log(world)[:2]
    assert changes(moved) == [("Standard", "Small · small · v1", "Small · small · v2")]
    assert published["subject"] == "Small · small · v2"


def test_no_secret_is_stored(world):
    credential = world.contest.git_credentials.create(
        host="git.example.org", username="a", sealed_token="sealed-1"
    )
    credential.delete()
    team = world.team()
    team.delete()
    stored = str(list(LogEntry.objects.values()))
    assert "git.example.org" in stored
    assert not any(secret in stored for secret in ("sealed-1", team.join_code, team.proof_code))


def test_another_contests_log_holds_nothing_of_this_one_whatever_a_request_claims(world):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    other = world.other_organiser.roles.get().contest
    url = reverse("api-outcome-publish", args=[world.contest.pk])
    world.api(world.organiser).post(url, headers={"x-correlation-id": f"contest:{other.pk}"})
    subjects = [event["subject"] for event in log(world, user=world.other_organiser, contest=other)]
    assert subjects == ["other-organiser: Organiser", "Another contest"]


def test_the_librarys_own_admin_page_is_gone(world):
    world.organiser.is_superuser = True
    world.organiser.save()
    assert world.client(world.organiser).get("/admin/auditlog/logentry/").status_code == 404


def test_deleting_a_contest_deletes_its_log_and_its_versions(world):
    entry = judge(world.review.entry, {world.judge: [6, 3, 4]})
    waive_rule(world.track, entry, "no-tests", "Announced late.", world.organiser)
    publish(world)
    Contest.objects.get().delete()
    assert [each.object_repr for each in LogEntry.objects.all()] == ["Small · small · v1"]
