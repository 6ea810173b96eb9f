import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from judging.models import Policy
from judging.rereviews import stage_rereview
from standards.points import show
from tests.judging.cast import (
    CAPPED,
    UNTESTED,
    enter,
    keys_of,
    more_judges,
    score,
    sheet_of,
    standing_of,
    total_of,
    use_standard,
    version_of,
)
from tests.support.world import FILES, STANDARD, run_workers


def words(response):
    return " ".join(strip_tags(response.text).split())


def save(client, sheet, route, **fields):
    sheet.refresh_from_db()
    return client.post(reverse(route, args=[sheet.pk]), {"revision": sheet.revision} | fields)


@pytest.mark.parametrize("points", [0, 7, 10, 13])
def test_the_points_that_a_judge_gives_come_back_exactly(world, points):
    use_standard(world, "---\ntags: [one]\n---\n## Quality (15 pts)\n")
    entry = enter(world, machine=[12])
    client, sheet = world.client(world.judge), sheet_of(entry, world.judge)
    save(client, sheet, "sheet-mark", key=keys_of(entry)[0], points=points, reason="I read it.")
    save(client, sheet, "sheet-finish")
    page = client.get(sheet.get_absolute_url())
    assert f"Your total {points} / 15" in words(page)
    assert f'name="points" inputmode="decimal" value="{points}"' in page.text
    assert client.get(reverse("api-sheet-detail", args=[sheet.pk])).json()["marks"][0]["points"] == points
    assert total_of(entry) == points


def test_the_page_the_api_and_the_standings_agree(world):
    chance, judges = random.Random(6), more_judges(world, 1)
    for _ in range(4):
        machine = [chance.randint(0, most) for most in (8, 4, 5)]
        entry = enter(world, machine=machine, files=chance.choice([FILES, UNTESTED]))
        for judge in judges:
            score(entry, judge, *[chance.randint(0, most) for most in (8, 4, 5)][: chance.randint(0, 3)])
            client, sheet = world.client(judge), sheet_of(entry, judge)
            total = standing_of(entry).summary.judges[judge.pk].low
            assert f"Your total {total} / 20" in words(client.get(sheet.get_absolute_url()))
            assert client.get(reverse("api-sheet-worksheet", args=[sheet.pk])).json()["total"] == {
                "low": total,
                "high": total,
            }
        page = world.client(world.organiser).get(reverse("judging-entry", args=[entry.pk]))
        assert f"Score so far: {show(total_of(entry))}." in words(page)


@pytest.mark.parametrize("route", ["sheet-mark", "api-sheet-mark"])
def test_bad_points_get_a_400_and_an_old_revision_a_409(world, route):
    entry = enter(world)
    client, sheet, key = world.client(world.judge), sheet_of(entry, world.judge), keys_of(entry)[0]
    for points in ("many", "NaN", "1e999999", "9"):
        assert save(client, sheet, route, key=key, points=points).status_code == 400
    assert save(client, sheet, route, key=key, points=" ７ ").status_code == 200
    assert save(client, sheet, route, key=key, points=1, revision=0).status_code == 409
    assert sheet.marks.get().points == 7


def test_a_judges_words_stay_text(world):
    entry = enter(world)
    client, sheet = world.client(world.judge), sheet_of(entry, world.judge)
    save(
        client, sheet, "sheet-mark", key=keys_of(entry)[0], points=1, reason='"><i>', comment="</textarea><i>"
    )
    assert "<i>" not in client.get(sheet.get_absolute_url()).text
    assert "<i>" not in world.client(world.organiser).get(sheet.get_absolute_url()).text


def test_the_entry_can_be_browsed_and_searched(world):
    entry = enter(world, files=FILES | {"deep/down/retry.py": "\n" * 40 + "def backoff():\n    return 2\n"})
    api, review = world.api(world.judge), entry.reviews.get().pk
    listed = api.get(reverse("api-evidence-files", args=[review]), {"folder": "deep"}).json()
    assert listed == [{"path": "deep/down", "folder": True}]
    [found] = api.get(reverse("api-evidence-search", args=[review]), {"q": "backoff"}).json()
    assert (found["path"], found["start"] <= 41 <= found["end"]) == ("deep/down/retry.py", True)
    assert (
        "Nothing in the entry matches"
        in world.client(world.judge).get(reverse("search", args=[review]), {"q": '"(*'}).text
    )


def test_an_organiser_rules_on_an_entry_from_its_page(world):
    use_standard(world, CAPPED)
    entry, client = enter(world), world.client(world.organiser)
    score(entry, world.judge, 8, 4, 5, 3)

    def post(route, **fields):
        return words(client.post(reverse(route, args=[entry.pk]), fields, follow=True))

    assert "Score so far: 12." in post(
        "settle-fact", name="run.start_ok", answer="no", reason="It crashed.", revision=0
    )
    assert "Give a reason" in post("waive-for-entry", rule="no-start", reason="")
    assert "Score so far: 20." in post("waive-for-entry", rule="no-start", reason="Our network was down.")
    assert "Reinstate" in post("disqualify", reason="Copied.")
    assert "Copied." not in post("reinstate")
    assert "Recused" in post("declare-conflict", judge=world.judge.pk, reason="Their tutor.")


def test_the_settings_change_by_form_or_api_and_everyone_reads_them(world):
    url = reverse("api-contest-judging-detail", args=[world.contest.pk])
    assert world.api(world.organiser).patch(url, {"judges_an_entry": 0}).status_code == 400
    chosen = world.api(world.organiser).patch(url, {"tie_break": "earlier"}).json()
    world.client(world.organiser).post(
        reverse("judging-settings", args=[world.contest.pk]), chosen | {"finalists": 4}
    )
    assert Policy.of(world.contest.pk).finalists == 4
    assert (
        "The earlier submission wins"
        in world.client(world.rival).get(reverse("judging-rules", args=[world.contest.pk])).text
    )


def test_a_re_review_is_staged_read_and_applied_through_the_pages(world):
    entry, client = enter(world), world.client(world.organiser)
    score(entry, world.judge, 8, 4, 5)
    version = version_of(world, STANDARD.replace("rules:", "weights: {Code: 2}\nrules:"))
    url = client.post(reverse("stage-rereview", args=[world.track.pk]), {"version": version.pk}).url
    assert "Reviews still under way: 1" in client.get(url).text
    run_workers()
    assert re.search(r"20machine 3–20 1 32machine 3–32 1", words(client.get(url)))
    client.post(f"{url}apply/")
    assert total_of(entry) == 32


def test_lists_make_as_many_queries_for_four_entries_as_for_one(world):
    enter(world)
    rereview = stage_rereview(world.track, world.track.version, "", world.organiser)
    run_workers()
    judge, organiser = world.client(world.judge), world.client(world.organiser)
    asked = [
        (judge, reverse("judging-queue", args=[world.contest.pk])),
        (judge, reverse("api-sheet-list")),
        (organiser, reverse("judging-progress", args=[world.contest.pk])),
        (organiser, reverse("judging-track", args=[world.track.pk])),
        (organiser, rereview.get_absolute_url()),
    ]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert [client.get(url).status_code for client, url in asked] == [200] * len(asked)
        return len(made)

    for_one = queries()
    for _ in range(3):
        enter(world)
    assert queries() == for_one
