"""One limit on calls to the model, across every worker on every machine."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from jobs.database_thread import on_database_thread
from jobs.heartbeat import keeping
from jobs.models import lease_end
from reviews.model.asking import RateLimited
from reviews.models import ModelSlot

POLL_SECONDS = 0.05
SHORTEST_REST_SECONDS = 2


def provide_slots(count: int) -> None:
    if ModelSlot.objects.count() < count:
        ModelSlot.objects.bulk_create((ModelSlot(number=n) for n in range(count)), ignore_conflicts=True)


class Slots:
    def __init__(self, count: int) -> None:
        self._count = count
        self._in_this_process = threading.Semaphore(count)
        self._next_in_line = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        """A slot that meets a 429 rests before it is used again, so the whole service slows down."""
        holder = uuid.uuid4().hex
        rest = 0.0
        with self._in_this_process:
            with self._next_in_line:
                while not self._claim(holder):
                    time.sleep(POLL_SECONDS)
            try:
                with keeping(ModelSlot, holder):
                    yield
            except RateLimited as limited:
                rest = max(limited.retry_after or 0, SHORTEST_REST_SECONDS)
                raise
            finally:
                self._free(holder, rest)

    @on_database_thread
    def _claim(self, holder: str) -> bool:
        free = ModelSlot.objects.filter(number__lt=self._count, lease_until__lte=timezone.now())
        return bool(free.filter(pk__in=free.values("pk")[:1]).update(holder=holder, lease_until=lease_end()))

    @on_database_thread
    def _free(self, holder: str, rest: float) -> None:
        until = timezone.now() + timedelta(seconds=rest)
        ModelSlot.objects.filter(holder=holder).update(holder="", lease_until=until)
