"""Before results are out, nothing that a contestant can reach depends on any score."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.urls import NoReverseMatch, get_resolver, reverse
from django.utils import timezone

from contests.roles import grant_role
from jobs.working import work
from judging.assigning import assign_by_hand
from results.publishing import cancel_publication
from tests.results.judged import enter, judge, publish
from tests.web.test_permission_matrix import route_names
from web.pages.results.exports import FILES

PER_REQUEST = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def addresses(world, ids):
    names = {name for name in route_names(get_resolver().url_patterns) if not name.startswith("admin:")}
    for name in sorted(names - {"api-schema", "api-docs", "healthz", "metrics"}):
        for args in ([], *([pk] for pk in ids), *([world.contest.pk, file] for file in FILES)):
            with suppress(NoReverseMatch):
                yield reverse(name, args=args)


def everything_seen(world, ids):
    client = world.client(world.contestant)
    responses = {url: client.get(url) for url in addresses(world, ids)}
    return {url: (got.status_code, PER_REQUEST.sub("", got.text)) for url, got in responses.items()}


def test_a_contestant_sees_the_same_whether_first_under_embargo_or_last_and_unpublished(world, mailoutbox):
    own, rival = world.review.entry, enter(world, "Rival")
    judge(own, {world.judge: [8, 4, 5]}, reason="Fine.")
    judge(rival, {world.judge: [1, 1, 1]})
    held = publish(world, embargo_until=timezone.now() + timedelta(hours=1), public=True)
    work("fetch")
    rows = [world.contest, world.track, own, rival, world.review, own.submission, *own.sheets.all()]
    ids = {row.pk for row in [*rows, held, *held.results.all()]}
    when_first = everything_seen(world, ids)
    assert sum(status == 200 for status, _ in when_first.values()) > 15

    cancel_publication(held)
    judge(own, {world.judge: [0, 0, 0]}, reason="Poor.")
    assert everything_seen(world, ids) == when_first
    assert mailoutbox == []

    result = publish(world).results.get(entry=own)
    assert "Rank 2" in world.client(world.contestant).get(result.get_absolute_url()).text


def test_a_teams_report_names_no_judge_and_no_other_team(world):
    person = world.person("quentin", "judge")
    judge(world.review.entry, {person: [6, 3, 4]}, comment="Tidy work.")
    judge(enter(world, "Rivals"), {person: [1, 1, 1]})
    result = publish(world).results.get(entry=world.review.entry)
    client = world.client(world.contestant)
    for route in ("result", "fix-list", "api-result-report", "api-result-fix-list"):
        text = client.get(reverse(route, args=[result.pk])).text
        assert "Tidy work" in text
        assert not re.search("quentin|Rivals", text)
    assert [row["id"] for row in client.get(reverse("api-result-list")).json()["results"]] == [result.pk]
    assert client.get(reverse("public-leaderboard", args=[world.contest.pk])).status_code == 404


@pytest.mark.parametrize("also", ["competes", "judges"])
def test_an_organiser_who_also_competes_or_has_yet_to_judge_is_told_why_not(world, also):
    entry = judge(world.review.entry, {world.judge: [6, 3, 4]})
    if also == "competes":
        world.reviewed(user=world.organiser)
    else:
        grant_role(world.contest, world.organiser, "judge")
        assign_by_hand(entry, world.organiser)
    client, contest = world.client(world.organiser), world.contest.pk
    urls = [reverse(name, args=[contest]) for name in ("results", "audit", "api-outcome-export")]
    urls += [
        reverse("export", args=[contest, "judges.csv"]),
        reverse("api-statistics-detail", args=[world.track.pk]),
    ]
    for response in map(client.get, urls):
        assert response.status_code == 403
        assert ("Your own team" if also == "competes" else "your own judging") in response.text
