"""What a judge who has not scored, and a team, can learn from any page or list."""

import re

import pytest
from django.urls import reverse

from contests.roles import grant_role
from judging.assigning import assign_by_hand
from judging.rereviews import stage_rereview
from reviews.findings import Verdict
from reviews.models import Review
from reviews.tasks import advance
from standards.scoring import Range
from tests.judging.cast import enter, keys_of, mark, more_judges, score, set_policy, sheet_of, store_verdicts
from tests.support.world import FILES, run_workers

TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def everything_seen(world, user, entry):
    """Every answer that could carry a score, with what differs from request to request taken out."""
    review, contest = entry.reviews.get(standing=True).pk, world.contest.pk
    routes = [
        *((name, [contest]) for name in ("contest", "judging-queue", "judging-rules")),
        *((name, [entry.pk]) for name in ("entry", "judging-entry", "api-entry-detail")),
        *((name, [review]) for name in ("report", "run", "api-evidence-run", "api-review-detail")),
        *((name, [review]) for name in ("api-review-report", "api-review-transcripts")),
        ("transcript", [review, 0]),
        *((name, []) for name in ("api-entry-list", "api-review-list", "api-sheet-list")),
    ]
    for sheet in entry.sheets.all():
        routes += ((name, [sheet.pk]) for name in ("sheet", "api-sheet-detail", "api-sheet-worksheet"))
    client, seen = world.client(user), {}
    for name, args in routes:
        response = client.get(reverse(name, args=args), {"ordering": "-total"})
        seen[name, *args] = (response.status_code, TOKEN.sub("", response.text))
    return seen


def rejudge(entry, machine):
    """Give the same review other verdicts."""
    review = entry.reviews.get(standing=True)
    review.judged.all().delete()
    store_verdicts(review, machine)
    advance(review, Review.State.JUDGING)
    run_workers()


def test_while_the_machine_is_hidden_nothing_that_a_judge_sees_depends_on_its_scores(world):
    set_policy(world, hides_machine=True)
    entry = enter(world, machine=[7, None, 1])
    before = everything_seen(world, world.judge, entry)
    rejudge(entry, [0, 4, Verdict(award=Range(low=1, high=5), reason="Split.", votes=(1, 5))])
    assert everything_seen(world, world.judge, entry) == before
    set_policy(world, hides_machine=False)
    assert everything_seen(world, world.judge, entry) != before


def test_a_blind_judge_is_not_asked_for_a_reason_and_must_score_every_criterion(world):
    set_policy(world, hides_machine=True)
    entry = enter(world, machine=[7, 4, 5])
    api, sheet = world.api(world.judge), sheet_of(entry, world.judge).pk
    report = reverse("api-review-report", args=[entry.reviews.get().pk])
    for revision, key in enumerate(keys_of(entry)[:3]):
        assert api.post(reverse("api-sheet-finish", args=[sheet]), {"revision": revision}).status_code == 400
        said = {"revision": revision, "key": key, "points": 1}
        assert api.post(reverse("api-sheet-mark", args=[sheet]), said).status_code == 200
    assert api.get(report).status_code == 404
    api.post(reverse("api-sheet-finish", args=[sheet]), {"revision": 3})
    assert api.get(report).json()["total"] == {"low": 19, "high": 19}


def test_a_sheet_on_the_old_submission_does_not_unhide_the_new_one(world):
    set_policy(world, hides_machine=True)
    entry = enter(world, world.contestant)
    score(entry, world.judge, 8, 4, 5)
    enter(world, world.contestant, files=FILES | {"new.py": "print(1)\n"})
    assert (
        world.client(world.judge).get(entry.reviews.get(standing=True).get_absolute_url()).status_code == 404
    )


@pytest.mark.parametrize("reader", ["judge", "organiser", "contestant"])
def test_nothing_reveals_a_judges_scores_to_one_who_has_not_scored(world, reader):
    _, other = more_judges(world, 1)
    entry = enter(world, world.contestant)
    grant_role(world.contest, world.organiser, "judge")
    assign_by_hand(entry, world.organiser)
    score(entry, other, 8, 4, 5)
    before = everything_seen(world, getattr(world, reader), entry)
    mark(entry, other, 0, 1, reason="On second thoughts.", comment="Try harder.")
    assert everything_seen(world, getattr(world, reader), entry) == before


def test_finishing_shows_the_other_finished_sheets_and_no_unfinished_one(world):
    set_policy(world, judges_an_entry=3)
    _, done, busy = more_judges(world, 2)
    entry = enter(world)
    score(entry, done, 8, 4, 5)
    mark(entry, busy, 0, 1, reason="Half a thought.")
    score(entry, world.judge, 1, 1, 1)
    listed = world.api(world.judge).get(reverse("api-sheet-list")).json()["results"]
    assert {sheet["judge"] for sheet in listed} == {world.judge.pk, done.pk}
    page = world.client(world.judge).get(sheet_of(entry, world.judge).get_absolute_url()).text
    assert ("judge-2:" in page, "Half a thought." in page) == (True, False)


def test_an_organiser_neither_rules_on_their_own_team_nor_sees_any_entry_move(world):
    own, other = enter(world, world.organiser), enter(world)
    rereview = stage_rereview(world.track, world.track.version, "", world.organiser)
    api = world.api(world.organiser)
    moves = reverse("api-rereview-moves", args=[rereview.pk])
    assert api.get(moves).json()["results"] == []
    assert "Your own team competes" in world.client(world.organiser).get(rereview.get_absolute_url()).text
    seen = world.api(world.person("impartial", "organiser")).get(moves).json()["results"]
    assert {move["entry"] for move in seen} == {own.pk, other.pk}
    waiver = {"track": world.track.pk, "entry": own.pk, "rule": "no-tests", "reason": "It is mine."}
    assert api.post(reverse("api-waiver-list"), waiver).status_code == 404
