from datetime import UTC, datetime

from django.core.management import call_command
from django.urls import reverse

from contests.models import Contest
from tests.support.world import FILES, run_workers


def post(world, **fields):
    return world.api(world.contestant).post("/api/v1/submissions/", {"track": world.track.pk, **fields})


def test_the_api_takes_an_entry_from_a_url_to_a_report(world):
    receipt = post(world, team_name="Greeters", url=world.repository())
    assert (receipt.status_code, receipt.json()["tag"], receipt.json()["state"]) == (201, "small", "pinned")
    run_workers()
    entry = world.api(world.judge).get(f"/api/v1/entries/{receipt.json()['entry']}/").json()
    assert (entry["state"], entry["commit"]) == ("done", receipt.json()["commit"])
    assert entry["total"] == {"low": 3, "high": 20}


def test_a_late_submission_is_refused_by_api_and_by_a_form_left_open(world):
    Contest.objects.update(closes_at=datetime(2020, 1, 1, tzinfo=UTC))
    fields = {"team_name": "Greeters", "url": world.repository(), "track": world.track.pk}
    by_api = post(world, **fields)
    by_form = world.client(world.contestant).post(reverse("submit", args=[world.contest.pk]), fields)
    assert by_api.status_code == 400
    assert by_api.json()["detail"].startswith("Submissions closed at 2020-01-01 00:00:00 UTC.")
    assert "Submissions closed at 2020-01-01 00:00:00 UTC." in by_form.content.decode()


def test_a_refused_form_keeps_what_was_typed_but_not_the_token(world):
    fields = {"team_name": "Greeters", "url": world.repository(), "track": world.track.pk, "ref": "mian"}
    url = reverse("submit", args=[world.contest.pk])
    html = world.client(world.contestant).post(url, fields | {"token": "sample-token"}).content.decode()
    assert f'value="{fields["url"]}"' in html
    assert 'value="mian"' in html
    assert "sample-token" not in html


def test_a_dry_run_names_the_caps_and_their_remedies_and_holds_no_score(world):
    untested = world.repository({name: text for name, text in FILES.items() if not name.startswith("test")})
    url = f"/api/v1/submissions/{world.submit(untested, dry_run=True).pk}/dry-run/"
    assert world.api(world.contestant).get(url).status_code == 202
    run_workers()
    response = world.api(world.contestant).get(url)
    [limit] = response.json()["limits"]
    assert (limit["dimension"], limit["rule"]["cap"], limit["rule"]["remedy"]) == ("Code", 6, "Add a test.")
    assert '"low"' not in response.content.decode()


def test_the_openapi_schema_is_valid_and_complete(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/submissions/" in (tmp_path / "schema.yaml").read_text()
