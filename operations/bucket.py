"""Files in an S3 bucket, for machines that share no disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

from jobs.outages import StorageAway

MOST_IN_MEMORY = 8 * 1024 * 1024  # a larger file is read through a temporary one


class BucketStorage(S3Storage):  # type: ignore[misc]
    """Its failures are `StorageAway`, which a job waits out."""

    def __init__(self, **options: Any) -> None:
        client = Config(
            connect_timeout=5, read_timeout=30, retries={"mode": "standard"}, max_pool_connections=32
        )
        transfer = TransferConfig(use_threads=False)
        super().__init__(
            client_config=client, transfer_config=transfer, max_memory_size=MOST_IN_MEMORY, **options
        )

    def _open(self, name: str, mode: str = "rb") -> Any:
        with _as_outage():
            return super()._open(name, mode).open()

    def _save(self, name: str, content: Any) -> Any:
        with _as_outage():
            return super()._save(name, content)

    def exists(self, name: str) -> Any:
        with _as_outage():
            return super().exists(name)

    def listdir(self, name: str) -> Any:
        with _as_outage():
            return super().listdir(name)

    def delete(self, name: str) -> None:
        with _as_outage():
            super().delete(name)


@contextmanager
def _as_outage() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise StorageAway(str(error)) from error
