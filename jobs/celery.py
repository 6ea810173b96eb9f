"""The Celery app. Its one task is a wake-up call: the work itself is in the database."""

from typing import Any

from celery import Celery
from celery.signals import setup_logging
from celery.utils.log import get_multiprocessing_logger
from django.conf import settings

# Celery's Django fix-up would load every view in each worker, and reconnect for each message.
app = Celery("proofmark", include=["jobs.working"], fixups=[])
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_max_memory_per_child=1024 * 1024,  # kilobytes
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # A submission must not wait on a broker that is down.
        broker_transport_options={"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2},
    )
else:
    app.conf.update(
        broker_url="filesystem://localhost",
        broker_transport="jobs.folder_broker:Transport",
        broker_transport_options={"folder": settings.HOME / "broker"},
    )


@setup_logging.connect
def _keep_our_logging(**signal: Any) -> None:
    """With a listener here, Celery adds no handlers of its own."""
    if pool_log := get_multiprocessing_logger():
        pool_log.propagate = True
