"""Celery's broker for one machine: a folder for each queue, and a file for each message.

kombu's own filesystem transport writes its files in place, so a reader can meet half of one.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        folder = Path(client.transport_options["folder"], queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _size(self, queue: str) -> int:
        return len(list(self._folder(queue).glob("*.json")))

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in self._folder(queue).glob("*.json"):
            try:
                payload = message.read_text()
                message.unlink()  # of several readers, the one that removes the file has it
            except FileNotFoundError:
                continue
            return loads(payload)
        raise Empty


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
    polling_interval = 0.05
