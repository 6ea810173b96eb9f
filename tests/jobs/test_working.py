from datetime import timedelta

import pytest
from django.utils import timezone

from jobs.models import Job
from jobs.queueing import Hold, LeaseLost, TryLater, release, task
from jobs.sweeping import take_back_ended_leases
from jobs.working import claim, perform, work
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
