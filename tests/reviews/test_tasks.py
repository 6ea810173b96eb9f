"""Reviews as workers run them."""

import pytest
from django.core import mail

from contests.models import Contest
from contests.pausing import resume_reviews
from jobs.working import work
from reviews.models import Review
from reviews.reviewing import cancel_review, make_standing, retry_review, start_review
from tests.support.model_judge import well_behaved
from tests.support.model_server import Raw
from tests.support.world import FILES, run_workers
from values.messages import Refusal


def total(review):
    review.refresh_from_db()
    return review.total and (review.total.low, review.total.high)


def set_prices(monkeypatch):
    monkeypatch.setenv("PROOFMARK_LLM_INPUT_PRICE", "1000")
    monkeypatch.setenv("PROOFMARK_LLM_OUTPUT_PRICE", "1000")


def test_with_no_model_programs_settle_what_they_can_and_the_report_says_how_to_connect_one(world):
    report = world.review.report
    assert total(world.review) == (3, 20)
    assert [c.decided_by for d in report.dimensions for c in d.criteria] == [None, None, None, "program"]
    assert "PROOFMARK_LLM_BASE_URL" in str(report.flags[0].message)


def test_a_cap_bounds_the_dimension_and_shows_the_score_before_it(world, connected_model):
    review = world.reviewed({name: text for name, text in FILES.items() if not name.startswith("test")})
    code = review.report.dimensions[0]
    assert (code.before_caps.low, code.low, code.high) == (12, 6, 6)
    assert [(cap.rule, cap.cap) for cap in code.caps] == [("no-tests", 6)]
    assert total(review) == (14, 14)


def test_reviewing_the_same_commit_again_costs_nothing(world, connected_model):
    calls = world.review.report.usage.calls
    again = start_review(world.review.submission, world.review.version)
    run_workers()
    assert (len(connected_model.requests), again.report.usage.calls) == (calls, 0)
    assert total(again) == total(world.review) == (20, 20)


def test_an_outage_that_passes_changes_no_score(world, connected_model):
    submission = world.submit()
    connected_model.respond = lambda body: Raw(500)
    for queue in ("fetch", "inspect", "sandbox", "judge"):
        work(queue)
    assert connected_model.requests
    assert total(submission.reviews.get()) is None
    connected_model.respond = well_behaved
    run_workers()
    assert total(submission.reviews.get()) == (20, 20)


def test_an_outage_that_lasts_leaves_the_points_open_with_the_reason(world, connected_model):
    connected_model.respond = lambda body: Raw(500)
    assert total(world.review) == (3, 20)
    assert "500" in str(world.review.report.dimensions[0].criteria[0].reason)


def test_a_bad_key_pauses_the_contest_and_tells_the_organiser_once(world, connected_model):
    connected_model.respond = lambda body: Raw(401, body={"error": {"message": "bad key"}})
    reviews = [world.reviewed(), world.reviewed(user=world.rival)]
    assert [total(review) for review in reviews] == [None, None]
    assert [(letter.to, letter.subject) for letter in mail.outbox] == [
        (["organiser@example.org"], "Reviews are paused in Spring contest")
    ]
    connected_model.respond = well_behaved
    resume_reviews(world.contest)
    run_workers()
    assert [total(review) for review in reviews] == [(20, 20), (20, 20)]


def test_the_spending_limit_pauses_reviews_and_nothing_is_paid_for_twice(world, connected_model, monkeypatch):
    set_prices(monkeypatch)
    Contest.objects.update(spending_limit="0.01")
    assert total(world.review) is None
    assert str(Contest.objects.get().paused_because) == "The spending limit of 0.01 has been reached."
    Contest.objects.update(spending_limit=None)
    resume_reviews(world.contest)
    run_workers()
    usage = world.review.report.usage
    assert usage.calls == len({str(request) for request in connected_model.requests})
    assert Contest.objects.get().spent == pytest.approx(usage.price)


def test_a_spending_limit_without_prices_spends_nothing(world, connected_model):
    Contest.objects.update(spending_limit=100)
    assert total(world.review) is None
    assert "PROOFMARK_LLM_INPUT_PRICE" in str(Contest.objects.get().paused_because)
    assert connected_model.requests == []


def test_a_dry_run_asks_no_model(world, connected_model):
    assert world.reviewed(dry_run=True).state == "done"
    assert connected_model.requests == []


def test_a_cancelled_review_tells_the_team_and_can_be_retried_from_where_it_stopped(world):
    submission = world.submit()
    work("fetch")
    work("inspect")
    cancel_review(submission.reviews.get(), world.organiser)
    run_workers()
    assert submission.reviews.get().state == "cancelled"
    assert "organiser cancelled the review." in mail.outbox[0].body
    retry_review(submission.reviews.get())
    assert submission.reviews.get().state == "running"
    run_workers()
    assert total(submission.reviews.get()) == (3, 20)


def test_a_finished_review_is_neither_cancelled_nor_retried(world):
    cancel_review(world.review, world.organiser)
    with pytest.raises(Refusal):
        retry_review(world.review)
    assert Review.objects.get().state == "done"


def test_a_newer_review_takes_the_place_of_an_unfinished_one_without_alarming_anyone(world):
    submission = world.submit()
    work("fetch")
    make_standing(start_review(submission.reviews.get().submission, world.track.version))
    run_workers()
    assert list(Review.objects.values_list("state", "standing")) == [("done", True), ("cancelled", False)]
    assert mail.outbox == []


def test_calls_that_wait_in_line_do_not_go_out_once_the_review_is_cancelled(
    world, connected_model, monkeypatch
):
    def cancel(body):
        cancel_review(Review.objects.get(), world.organiser)
        return well_behaved(body)

    monkeypatch.setenv("PROOFMARK_LLM_CONCURRENCY", "1")
    connected_model.respond, connected_model.delay = cancel, 0.2
    assert world.review.state == "cancelled"
    assert len(connected_model.requests) == 1
