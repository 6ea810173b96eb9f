import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from contests.roles import grant_role
from entries.models import Team
from tests.support.world import FILES, run_workers
from web.highlighting import patch_lines, source_lines

ATTACK = "<script>alert(1)</script>"


def page(world, user, route, *args, **query):
    response = world.client(user).get(reverse(route, args=args), query)
    assert response.status_code == 200
    return response.content.decode()


def test_the_api_gives_the_report_in_the_documented_shape(world):
    report = world.api(world.judge).get(f"/api/v1/reviews/{world.review.pk}/report/").json()
    assert report["total"] == {"low": 3, "high": 20}
    assert (report["standard"]["tag"], report["standard"]["max"], report["diff"]) == ("small", 20, None)
    assert report["facts"]["run.start_ok"]["value"] is None
    assert report["facts"]["run.start_ok"]["reason"] == "Running entries is switched off."
    assert report["usage"]["calls"] == 0
    licence = report["dimensions"][1]["criteria"][1]
    assert (licence["name"], licence["low"], licence["high"], licence["decided_by"]) == (
        "Licence",
        3,
        3,
        "program",
    )
    assert licence["citations"] == [{"path": "LICENSE", "line": 1, "quote": "MIT License"}]


def test_a_contestant_sees_only_their_own_entry_and_no_score(world):
    entry = world.review.entry
    world.reviewed(user=world.rival)
    pages = page(world, world.contestant, "contest", world.contest.pk) + page(
        world, world.contestant, "entry", entry.pk
    )
    assert "Team of contestant" in pages
    assert "Team of rival" not in pages
    assert "3–20" not in pages
    assert "3–20" in page(world, world.judge, "contest", world.contest.pk)
    api = world.api(world.contestant)
    assert [(row["id"], row["total"]) for row in api.get("/api/v1/entries/").json()["results"]] == [
        (entry.pk, None)
    ]
    assert api.get("/api/v1/reviews/").json()["count"] == 0


def test_a_judge_who_is_in_the_team_does_not_see_its_scores(world):
    grant_role(world.contest, world.contestant, "judge")
    assert world.client(world.contestant).get(world.review.get_absolute_url()).status_code == 404


def test_text_from_a_team_or_a_repository_stays_text(world):
    name = f"{ATTACK.replace('/', '')}.py"
    review = world.reviewed(FILES | {name: f"greeting = '{ATTACK}'\n", "LICENSE": f"MIT License {ATTACK}\n"})
    Team.objects.update(name=ATTACK)
    for route, *args in [
        ("contest", world.contest.pk),
        ("report", review.pk),
        ("files", review.pk),
        ("source", review.pk, name),
    ]:
        html = page(world, world.judge, route, *args)
        assert "<script>alert" not in html
        assert "&lt;script&gt;" in html


def test_the_source_viewer_marks_the_cited_lines_and_hides_secrets(world):
    review = world.reviewed(FILES | {".env": "DATABASE_PASSWORD=correct-horse-battery\n"})
    html = page(world, world.judge, "source", review.pk, "greeter.py", lines="2-3")
    assert re.findall(r'data-line="(\d+)" class="marked"', html) == ["2", "3"]
    assert "correct-horse" not in page(world, world.judge, "source", review.pk, ".env")


def test_highlighting_keeps_every_line_in_its_place():
    lines = ["", '"""one', "two\rstill two", '"""', "", ""]
    shown = [
        re.sub("<[^>]+>", "", line.html).replace("&quot;", '"')
        for line in source_lines("a.py", lines, range(0))
    ]
    assert shown == ["", '"""one', "two still two", '"""', "", ""]


def test_a_patch_is_numbered_as_the_submitted_file():
    lines = patch_lines("--- a/x\n+++ b/x\n@@ -4,2 +7,2 @@\n same\n-old\n+new\n")
    assert [(line.number, line.kind) for line in lines] == [
        (None, "hunk"),
        (7, ""),
        (None, "removed"),
        (8, "added"),
    ]


@pytest.mark.parametrize(
    "path",
    ["/contests/{}/", "/api/v1/entries/", "/api/v1/submissions/", "/api/v1/reviews/", "/api/v1/teams/"],
)
def test_a_list_makes_as_many_queries_for_six_rows_as_for_one(world, path):
    client = world.client(world.organiser)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path.format(world.contest.pk)).status_code == 200
        return len(captured)

    url = world.review.submission.pin.url
    for_one = queries()
    for number in range(5):
        world.submit(url, user=world.person(f"entrant-{number}", "contestant"))
    run_workers()
    assert queries() == for_one
