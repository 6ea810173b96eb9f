"""One limit on calls to the model, across every worker on every machine.

A process leases its fair share of the slots, and hands them from one call to the next without a query.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.utils import timezone

from jobs.database_thread import on_writing_thread
from jobs.heartbeat import BEAT_SECONDS
from jobs.models import lease_end, new_holder
from reviews.model.asking import RateLimited
from reviews.models import ModelSlot, SlotDemand

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.1
SHORTEST_REST_SECONDS = 2
LONGEST_REST_SECONDS = 300


def provide_slots(count: int) -> None:
    if ModelSlot.objects.count() < count:
        ModelSlot.objects.bulk_create((ModelSlot(number=n) for n in range(count)), ignore_conflicts=True)


def fair_share(slots: int, wanted: int, others: Sequence[int]) -> int:
    """Equal shares, with whatever the modest leave over going to the rest."""
    sharers = len(others) + 1
    for modest in sorted(others):
        if modest * sharers > slots:
            break
        slots, sharers = slots - modest, sharers - 1
    return min(wanted, ceil(slots / sharers))


class Slots:
    def __init__(self, count: int) -> None:
        self._count = count
        self._holder = new_holder()
        self._lock = threading.Lock()
        self._held: set[int] = set()
        self._busy: set[int] = set()
        self._line: deque[Future[int]] = deque()
        self._share = 0
        self._has_keeper = False
        self._look_now = threading.Event()
        self._announced = 0  # how many the other processes have been told that this one wants
        self._renew_at = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        """A slot that meets a 429 rests before it is used again, so the whole service slows down."""
        number = self._wait_in_line()
        try:
            yield
        except RateLimited as limited:
            self._rest(number, limited.retry_after or 0)
            raise
        finally:
            with self._lock:
                self._busy.remove(number)
                self._hand_out()
                if not self._wanted:
                    self._look_now.set()

    @property
    def _wanted(self) -> int:
        return min(len(self._busy) + len(self._line), self._count)

    def _wait_in_line(self) -> int:
        turn: Future[int] = Future()
        with self._lock:
            self._line.append(turn)
            self._hand_out()
            if self._wanted > self._announced:
                self._look_now.set()
            if not self._has_keeper:
                self._has_keeper = True
                threading.Thread(target=self._keep, name="slots", daemon=True).start()
        return turn.result()

    def _hand_out(self) -> None:
        while self._line and len(self._busy) < self._share and (idle := self._held - self._busy):
            number = idle.pop()
            self._busy.add(number)
            self._line.popleft().set_result(number)

    def _keep(self) -> None:
        """Runs for as long as this process wants or holds a slot."""
        while True:
            self._look_now.clear()
            try:
                self._rebalance()
            except Exception:
                log.exception("Could not lease slots")
            with self._lock:
                if not (self._wanted or self._announced or self._held):
                    self._has_keeper = False
                    return
            self._look_now.wait(LOOK_SECONDS)

    @on_writing_thread
    def _rebalance(self) -> None:
        wanted = self._wanted
        self._announce(wanted)
        others = SlotDemand.objects.filter(lease_until__gt=timezone.now()).exclude(holder=self._holder)
        share = fair_share(self._count, wanted, list(others.values_list("wanted", flat=True)))
        own = ModelSlot.objects.filter(holder=self._holder)
        if share > len(self._held):
            self._claim(share - len(self._held))
        held = set(own.values_list("number", flat=True))
        with self._lock:
            spare = list(held - self._busy)[: max(len(held) - share, 0)]
            self._held, self._share = held.difference(spare), share
            self._hand_out()
        if spare:
            own.filter(number__in=spare).update(holder="", lease_until=timezone.now())

    def _announce(self, wanted: int) -> None:
        """Also renews the leases."""
        if wanted == self._announced and time.monotonic() < self._renew_at:
            return
        own = SlotDemand.objects.filter(holder=self._holder)
        if not wanted:
            own.delete()
        elif not own.update(wanted=wanted, lease_until=lease_end()):
            SlotDemand.objects.filter(lease_until__lt=timezone.now()).delete()
            SlotDemand.objects.create(holder=self._holder, wanted=wanted, lease_until=lease_end())
        ModelSlot.objects.filter(holder=self._holder).update(lease_until=lease_end())
        self._announced, self._renew_at = wanted, time.monotonic() + BEAT_SECONDS

    def _claim(self, more: int) -> None:
        free = ModelSlot.objects.filter(number__lt=self._count, lease_until__lte=timezone.now())
        if numbers := list(free.values_list("number", flat=True)[:more]):
            free.filter(number__in=numbers).update(holder=self._holder, lease_until=lease_end())

    @on_writing_thread
    def _rest(self, number: int, seconds: float) -> None:
        rest = timedelta(seconds=min(max(seconds, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS))
        with self._lock:
            self._held.discard(number)
        own = ModelSlot.objects.filter(number=number, holder=self._holder)
        own.update(holder="", lease_until=timezone.now() + rest)
