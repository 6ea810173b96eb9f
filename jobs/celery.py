"""The Celery app. Its one task is a wake-up call: the work itself is in the database."""

from celery import Celery
from django.conf import settings

app = Celery("proofmark", include=["jobs.working"])
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_max_memory_per_child=1024 * 1024,  # kilobytes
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
