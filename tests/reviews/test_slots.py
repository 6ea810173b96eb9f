import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from reviews.model.asking import RateLimited
from reviews.models import ModelSlot
from reviews.slots import Slots, fair_share, provide_slots

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_limit_holds_across_workers():
    provide_slots(3)
    inside, counts = set(), []

    def call(number):
        with workers[number % 2].take():
            inside.add(number)
            counts.append(len(inside))
            time.sleep(0.05)
            inside.remove(number)

    workers = [Slots(3), Slots(3)]
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(call, range(24)))
    assert len(counts) == 24
    assert max(counts) <= 3


def test_a_slot_that_met_a_429_rests_as_long_as_the_provider_asked():
    provide_slots(1)
    with pytest.raises(RateLimited), Slots(1).take():
        raise RateLimited(60)
    assert ModelSlot.objects.get().lease_until > timezone.now() + timedelta(seconds=30)


def test_the_slot_of_a_dead_worker_is_free_once_its_lease_has_ended():
    ModelSlot.objects.create(number=0, holder="dead", lease_until=timezone.now())
    with Slots(1).take():
        assert ModelSlot.objects.get().holder not in ("dead", "")


@pytest.mark.parametrize(
    ("wanted", "others", "share"),
    [
        (64, [], 64),
        (3, [], 3),
        (64, [64], 32),
        (64, [1], 63),
        (1, [64], 1),
        (64, [4, 64], 30),
        (1, [1] * 99, 1),
    ],
)
def test_processes_share_the_slots_evenly_and_leave_none_idle(wanted, others, share):
    assert fair_share(64, wanted, others) == share


def test_a_busy_worker_does_not_starve_another():
    provide_slots(2)
    busy, served = Slots(2), threading.Event()
    at_work = threading.Barrier(3, timeout=60)

    def keep_calling(first):
        with busy.take():
            if first:
                at_work.wait()
        while not served.is_set():
            with busy.take():
                time.sleep(0.01)

    def call_once():
        with Slots(2).take():
            return True

    with ThreadPoolExecutor(7) as pool:
        try:
            for number in range(6):
                pool.submit(keep_calling, number < 2)
            at_work.wait()
            assert pool.submit(call_once).result(timeout=60)
        finally:
            served.set()
