"""Files on this machine's disk."""

import os
from pathlib import Path
from typing import Any

from django.core.files.storage import FileSystemStorage

from jobs.outages import StorageAway


class DiskStorage(FileSystemStorage):
    """A file is on the disk before a row names it, so a power cut cannot leave a receipt with no snapshot."""

    def _save(self, name: str, content: Any) -> str:
        try:
            name = str(super()._save(name, content))  # type: ignore[misc]
            file = Path(self.path(name))
            for written in (file, file.parent):
                descriptor = os.open(written, os.O_RDONLY)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)
        except OSError as error:
            raise StorageAway(str(error)) from error
        return name
