from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from contests.models import Contest
from results.models import Publication
from tests.results.judged import enter, judge, publish

PAGES = ("results", "results-judges", "publish", "appeals", "exports", "audit", "own-results", "integrity")


@pytest.mark.parametrize("how", ["page", "api"])
def test_the_embargo_is_typed_in_the_contests_zone(world, how):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    Contest.objects.update(time_zone="Asia/Shanghai")
    year = datetime.now(UTC).year + 1
    route = "publish" if how == "page" else "api-outcome-publish"
    client = world.client(world.organiser)
    client.post(reverse(route, args=[world.contest.pk]), {"embargo_until": f"{year}-05-01T09:00"})
    publication = Publication.objects.get()
    assert publication.released_at == datetime(year, 5, 1, 1, tzinfo=UTC)
    assert (
        f"{year}-05-01 09:00:00 Asia/Shanghai"
        in client.get(reverse("publication", args=[publication.pk])).text
    )


def test_the_bias_is_shown_on_the_page_and_in_the_api(world):
    harsh, lone = world.person("harsh", "judge"), world.person("lone", "judge")
    judge(world.review.entry, {world.judge: [8, 4, 5], harsh: [1, 1, 0]})
    judge(enter(world, "Other"), {lone: [1, 1, 1]})
    client = world.client(world.organiser)
    page = client.get(reverse("results-judges", args=[world.contest.pk])).text
    assert "−15.0" in page
    assert "Shares no entry" in page
    biases = client.get(reverse("api-statistics-detail", args=[world.track.pk])).json()["biases"]
    assert [each["bias"] for each in biases] == [15, -15, None]


def test_an_entry_whose_review_is_under_way_is_listed_with_no_score(world):
    world.review.tally.delete()
    client = world.client(world.organiser)
    assert "Its review has not finished" in client.get(reverse("results", args=[world.contest.pk])).text
    [row] = client.get(reverse("api-statistics-leaderboard", args=[world.track.pk])).json()["results"]
    assert (row["rank"], row["total"], row["unranked"]) == (None, None, "not_reviewed")


def test_the_public_leaderboard_can_be_taken_down(world):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    publication, url = publish(world, public=True), reverse("public-leaderboard", args=[world.contest.pk])
    assert "Team of contestant" in world.client(None).get(url).text
    world.client(world.organiser).post(reverse("publicity", args=[publication.pk]), {"public": "no"})
    assert world.client(None).get(url).status_code == 404


def test_every_page_opens_in_a_contest_with_no_track(world):
    client = world.client(world.organiser)
    assert {client.get(reverse(name, args=[world.contest.pk])).status_code for name in PAGES} == {200}


def test_more_entries_take_no_more_queries(world):
    client = world.client(world.organiser)

    def queries():
        counts = {}
        for name in (*PAGES, "public-leaderboard", "api-leaderboard-placings", "api-outcome-audit"):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(reverse(name, args=[world.contest.pk])).status_code == 200
            counts[name] = len(captured)
        return counts

    judge(world.review.entry, {world.judge: [6, 3, 4]})
    publish(world, public=True)
    few = queries()
    for name in "ABC":
        late = world.reviewed(user=world.person(f"member-{name}"), imported=True).entry
        judge(late, {world.person(name, "judge"): [6, 3, 4]})
    publish(world, public=True, note="More.")
    assert queries() == few
