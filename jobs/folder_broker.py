"""Celery's broker for one machine: a folder for each queue, and a file for each message.

kombu's own filesystem transport writes messages in place, so a reader can meet half of one.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):  # type: ignore[misc]
    def _folder(self, queue: str) -> Path:
        folder = Path(self.data_folder_in, queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _size(self, queue: str) -> int:
        return len(list(self._folder(queue).glob("*.json")))

    def _put(self, queue: str, payload: Any, **options: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(payload))
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str) -> Any:
        for message in self._folder(queue).glob("*.json"):
            try:
                payload = message.read_text()
                message.unlink()  # of several readers, the one that removes the file has it
            except FileNotFoundError:
                continue
            return loads(payload)
        raise Empty


class Transport(filesystem.Transport):  # type: ignore[misc]
    Channel = Channel
