from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError
from django.utils import timezone

from jobs.models import MARK_VARIABLE, Job
from jobs.outages import StorageAway
from jobs.queueing import Hold, LeaseLost, TryLater, release, task, wake_up_to
from jobs.sweeping import end_leases_of, hand_back_work_of, take_back_ended_leases
from jobs.working import claim, perform, work
from tests.jobs import fatal
from tests.support.service import database_url
from tests.support.world import run_workers
from values.messages import Refusal, say

pytestmark = pytest.mark.django_db
done, given_up, troubles = [], {}, []


@task("inspect", tries=3, give_up=lambda subject, reason: given_up.update({subject: str(reason)}))
def chore(lease):
    if troubles:
        raise troubles.pop(0)
    with lease.finishing():
        done.append(lease.job.subject)


@pytest.fixture(autouse=True)
def fresh_records():
    for record in (done, given_up, troubles):
        record.clear()


def let_leases_end():
    Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    take_back_ended_leases()
    Job.objects.update(due_at=timezone.now())


def test_a_job_queued_twice_is_done_once():
    chore.enqueue(1, lane=0)
    chore.enqueue(1, lane=0)
    work("inspect")
    assert (done, Job.objects.count()) == ([1], 0)


def test_a_job_is_held_by_one_worker_at_a_time():
    chore.enqueue(1, lane=0)
    assert claim("inspect")
    take_back_ended_leases()
    assert claim("inspect") is None


def test_a_worker_that_lost_its_lease_cannot_store_its_result():
    chore.enqueue(1, lane=0)
    stalled = claim("inspect")
    let_leases_end()
    successor = claim("inspect")
    with pytest.raises(LeaseLost):
        chore.run(stalled)
    perform(successor)
    assert done == [1]


def test_a_job_that_kills_its_worker_each_time_is_set_aside_with_the_reason():
    chore.enqueue(1, lane=0)
    while claim("inspect"):
        let_leases_end()
    assert given_up == {1: "Its worker stopped on each of 3 tries."}


def test_passing_trouble_is_tried_again_after_a_pause():
    troubles.append(TryLater("busy"))
    chore.enqueue(1, lane=0)
    work("inspect")
    assert done == []
    run_workers()
    assert done == [1]


def test_a_refusal_is_not_tried_again():
    troubles.append(Refusal(say("Too large.")))
    chore.enqueue(1, lane=0)
    run_workers()
    assert (done, given_up) == ([], {1: "Too large."})


@pytest.mark.django_db(transaction=True)
def test_our_own_error_is_named_without_its_details():
    troubles.extend([KeyError("secret")] * 3)
    chore.enqueue(1, lane=0)
    run_workers()
    assert given_up == {1: "Proofmark met an error of its own (KeyError)."}


def test_a_held_job_waits_until_its_own_lane_is_released():
    troubles.append(Hold())
    chore.enqueue(1, lane=7)
    run_workers()
    release(8)
    run_workers()
    assert done == []
    release(7)
    run_workers()
    assert done == [1]


def test_a_small_contest_does_not_wait_behind_a_large_one():
    for subject in range(50):
        chore.enqueue(subject, lane=1)
    chore.enqueue(99, lane=2)
    assert {claim("inspect").job.subject, claim("inspect").job.subject} == {0, 99}


def test_of_the_jobs_that_died_together_only_the_one_that_kills_its_worker_is_set_aside(
    transactional_db, monkeypatch
):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "proofmark.settings")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("DATABASE_URL", database_url())
    for subject in (1, fatal.POISON):
        fatal.risky.enqueue(subject, lane=0)
    for _ in range(2):
        assert claim("judge")
        assert claim("judge")
        let_leases_end()
    work("judge")
    assert fatal.given_up == {fatal.POISON: "Its worker stopped on each of 4 tries."}
    assert not Job.objects.exists()


def test_an_outage_of_our_own_outlasts_a_tasks_tries():
    troubles.extend([StorageAway("full"), OperationalError("restarting")] * 3)
    chore.enqueue(1, lane=0)
    run_workers()
    assert (done, given_up) == ([1], {})


def test_a_dead_workers_jobs_go_on_at_once_and_a_stopped_workers_cost_no_try(monkeypatch):
    for subject, mark in enumerate(["dead", "stopped", "living"]):
        monkeypatch.setenv(MARK_VARIABLE, mark)
        chore.enqueue(subject, lane=0)
        claim("inspect")
    end_leases_of("dead")
    hand_back_work_of("stopped")
    take_back_ended_leases()
    assert list(Job.objects.order_by("subject").values_list("state", "tries", "deaths")) == [
        ("waiting", 1, 1),
        ("waiting", 0, 0),
        ("running", 1, 0),
    ]


def test_wake_up_calls_do_not_pile_up_while_a_queue_has_no_worker(settings):
    for _ in range(5):
        wake_up_to("unattended", 3)
    assert len(list((settings.HOME / "broker/unattended").iterdir())) == 3
