from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.overview import forecast_cost, forecast_finish
from dashboard.suggestions import gather_remarks
from entries.models import Submission
from jobs.working import work
from reviews.model.ledger import Spending
from reviews.models import Review
from reviews.reviewing import cancel_review
from reviews.running.result import Suggestion
from tests.support.world import run_workers

NOON = datetime(2030, 5, 1, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def dashboard(world, part=""):
    return world.api(world.organiser).get(f"/api/v1/dashboards/{world.contest.pk}/{part}").json()


def states(world):
    return {state: count for state, count in dashboard(world)["states"].items() if count}


def press(world, route, *args):
    return world.client(world.organiser).post(reverse(route, args=[world.contest.pk, *args]), follow=True)


def test_entries_are_counted_by_state_and_the_queue_has_an_age(world, importing):
    world.reviewed()
    assert dashboard(world)["waiting_since"] is None
    world.submit(user=world.rival)
    importing(f"Team,Repository\nImported,{world.repository()}", confirm=True)
    assert states(world) == {"done": 1, "pinned": 1, "importing": 1}
    assert dashboard(world)["waiting_since"]
    assert dashboard(world)["to_do"] == 2


def test_an_import_that_failed_is_shown_with_its_cause_and_retried(world, importing):
    importing(f"Team,Repository\n<b>Early</b>,{world.git_url}/later", confirm=True)
    run_workers()
    [failure] = dashboard(world, "failures/")["results"]
    assert (failure["stage"], states(world)) == ("import", {"not_fetched": 1})
    assert failure["problem"]
    assert (
        "&lt;b&gt;Early"
        in world.client(world.organiser).get(reverse("dashboard", args=[world.contest.pk])).text
    )
    world.repository(name="later")
    press(world, "retry-one", "import", failure["id"])
    run_workers()
    assert states(world) == {"done": 1}


def test_a_failed_import_is_forgotten_once_its_team_has_submitted(world, importing):
    importing(f"Team,Repository,Email\nA,{world.git_url}/mistyped,a@example.org", confirm=True)
    run_workers()
    world.client(world.contestant).post(world.contest.invitations.get().link)
    world.reviewed()
    assert (states(world), dashboard(world, "failures/")["count"]) == ({"done": 1}, 0)


def test_a_fetch_that_failed_is_retried_at_the_same_commit_and_time(world):
    submission = world.submit(world.repository(name="moving"))
    (world.folder / "moving").rename(world.folder / "away")
    run_workers()
    assert states(world) == {"not_fetched": 1}
    (world.folder / "away").rename(world.folder / "moving")
    assert "Started again: 1." in press(world, "retry-all").text
    run_workers()
    stored = Submission.objects.get(state="stored")
    assert (stored.commit, stored.arrived_at) == (submission.commit, submission.arrived_at)


def test_a_cancelled_review_is_retried_only_by_name(world):
    world.submit()
    work("fetch")
    review = Review.objects.get()
    press(world, "cancel-review", review.pk)
    press(world, "retry-all")
    assert states(world) == {"cancelled": 1}
    press(world, "retry-one", "review", review.pk)
    run_workers()
    assert states(world) == {"done": 1}


def test_the_page_makes_as_many_queries_for_many_rows_as_for_one(world):
    def queries_with_more(names):
        for name in names:
            world.submit(user=world.person(name))
            work("fetch")
        cancel_review(Review.objects.first(), world.organiser)
        client = world.client(world.organiser)
        with CaptureQueriesContext(connection) as queries:
            for page in ("dashboard", "people"):
                client.get(reverse(page, args=[world.contest.pk]))
        return len(queries)

    assert queries_with_more("ab") == queries_with_more("cde")


def test_cost_is_forecast_from_finished_reviews_and_is_otherwise_unknown():
    assert forecast_cost(3, [1, 2], to_do=10) == 18
    assert forecast_cost(3, [], to_do=0) == 3
    assert forecast_cost(3, [], to_do=10) is None
    assert forecast_cost(None, [0], to_do=10) is None


def test_the_finish_is_forecast_at_the_pace_of_the_present_backlog():
    last_week, lately = [NOON - timedelta(days=7)], [NOON - MINUTE, NOON - 3 * MINUTE]
    assert forecast_finish(lately + last_week, NOON - 4 * MINUTE, 10, NOON) == NOON + 20 * MINUTE
    assert forecast_finish(last_week, NOON - 4 * MINUTE, 10, NOON) is None


def test_spending_stays_unknown_once_a_call_had_no_price(world):
    world.reviewed()
    assert dashboard(world)["spent"] == 0
    Review.objects.update(spending=Spending(calls=1, price=None))
    assert dashboard(world)["spent"] is None


@pytest.fixture
def priced(connected_model, monkeypatch):
    for name in ("INPUT", "OUTPUT"):
        monkeypatch.setenv(f"PROOFMARK_LLM_{name}_PRICE", "10")


def test_the_limit_pauses_reviews_until_it_is_raised_and_they_are_resumed(priced, world):
    client, page = world.client(world.organiser), reverse("dashboard", args=[world.contest.pk])
    client.post(page, {"spending_limit": "0"})
    world.reviewed()
    assert "spending limit of 0.00" in dashboard(world)["paused_because"]
    client.post(page, {"spending_limit": "100"})
    press(world, "resume-reviews")
    run_workers()
    assert states(world) == {"done": 1}
    assert dashboard(world)["spent"] == pytest.approx(Review.objects.get().spending.price)
    assert dashboard(world)["spent"] > 0


def test_a_pause_by_hand_asks_the_model_nothing(connected_model, world):
    press(world, "pause-reviews")
    world.reviewed()
    assert (states(world), connected_model.requests, dashboard(world)["spent"]) == ({"judging": 1}, [], None)


def test_criteria_that_the_model_often_leaves_open_are_suggested(connected_model, world):
    connected_model.respond = lambda request: "no answer"
    for name in "abc":
        assert dashboard(world)["suggestions"] == []
        world.reviewed(user=world.person(name))
    found = {(each["criterion"], each["reviews"], each["out_of"]) for each in dashboard(world)["suggestions"]}
    names = ("Greeting works", "Errors are handled", "README explains the greeting")
    assert found == {(name, 3, 3) for name in names}


def test_what_running_an_entry_suggests_is_gathered(world):
    stages = world.review.stages
    advice = Suggestion(kind="add", message="Add a criterion for console errors.")
    run = stages.run.model_copy(update={"suggestions": (advice, advice)})
    stages.report = stages.report.model_copy(update={"run": run})
    stages.save()
    gather_remarks(world.review.pk)
    [found] = dashboard(world)["suggestions"]
    assert (found["advice"], found["reviews"]) == (advice.message, 1)
