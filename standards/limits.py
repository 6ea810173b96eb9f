"""How large a Standard may be."""

from pydantic_settings import SettingsConfigDict

from standards.problems import fault
from values.messages import say
from values.options import Options


class StandardLimits(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_STANDARD_")

    max_bytes: int = 1024 * 1024
    max_criteria: int = 2000

    def check_size(self, size: int) -> None:
        if size > self.max_bytes:
            message = say(
                "A Standard may take at most %(limit)s bytes (PROOFMARK_STANDARD_MAX_BYTES).",
                limit=self.max_bytes,
            )
            raise fault(0, message)

    def check_criteria(self, count: int) -> None:
        if count > self.max_criteria:
            message = say(
                "A Standard may have at most %(limit)s criteria (PROOFMARK_STANDARD_MAX_CRITERIA).",
                limit=self.max_criteria,
            )
            raise fault(0, message)
