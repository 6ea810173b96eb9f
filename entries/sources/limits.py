"""How much an entry may cost before it is refused."""

from pydantic import PositiveFloat, PositiveInt
from pydantic_settings import SettingsConfigDict

from entries.sources.errors import TooLarge
from values.messages import say
from values.options import Options

MEGABYTE = 1024 * 1024


class Limits(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_LIMIT_")

    repository_mb: PositiveInt = 500  # bounds the download, and also the files once unpacked
    repository_files: PositiveInt = 100_000
    fetch_seconds: PositiveFloat = 120
    locate_seconds: PositiveFloat = 20  # shorter, since the contestant is waiting
    upload_mb: PositiveInt = 200

    @property
    def repository_bytes(self) -> int:
        return self.repository_mb * MEGABYTE

    @property
    def upload_bytes(self) -> int:
        return self.upload_mb * MEGABYTE

    def too_many_bytes(self) -> TooLarge:
        return TooLarge(
            say(
                "The entry is larger than the limit of %(limit)s MB (PROOFMARK_LIMIT_REPOSITORY_MB). "
                "Leave out dependencies, build output and large data.",
                limit=self.repository_mb,
            )
        )

    def too_many_files(self) -> TooLarge:
        return TooLarge(
            say(
                "The entry has more than the limit of %(limit)s files (PROOFMARK_LIMIT_REPOSITORY_FILES). "
                "Leave out dependencies and build output.",
                limit=self.repository_files,
            )
        )


class Tally:
    """Counts a source as it is listed, so that the listing stops as soon as it passes a limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._files_left = limits.repository_files
        self._folders_left = max(limits.repository_files, 1000)
        self._bytes_left = limits.repository_bytes

    def add_file(self, size: int) -> None:
        self._files_left -= 1
        self._bytes_left -= size
        if self._files_left < 0:
            raise self._limits.too_many_files()
        if self._bytes_left < 0:
            raise self._limits.too_many_bytes()

    def add_folder(self) -> None:
        self._folders_left -= 1
        if self._folders_left < 0:
            raise self._limits.too_many_files()
