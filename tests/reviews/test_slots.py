import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from reviews.model.asking import RateLimited
from reviews.models import ModelSlot
from reviews.slots import Slots, provide_slots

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
