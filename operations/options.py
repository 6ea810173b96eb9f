"""What an operator may set about the service itself. docs/operator.md explains each."""

import os
import sys
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, SecretStr, model_validator
from pydantic_settings import SettingsConfigDict

from values.messages import Refusal, say
from values.options import Options

CORES = os.cpu_count() or 1


class ServiceOptions(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_")

    database_connections: int = Field(default=6, ge=2)  # for each process, to PostgreSQL
    web_workers: PositiveInt = 2
    fetch_workers: PositiveInt = 32
    inspect_workers: PositiveInt = min(CORES, 8)
    sandbox_workers: PositiveInt = min(CORES, 4)
    judge_workers: PositiveInt | None = None  # follows the model's concurrency
    metrics_token: SecretStr = SecretStr("")
    log_level: Annotated[Literal["INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "WARNING"
    log_format: Literal["json", "text"] = Field(
        default_factory=lambda: "text" if sys.stderr.isatty() else "json"
    )


class BucketOptions(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_S3_")

    bucket: str = ""
    access_key: str = ""
    secret_key: SecretStr = SecretStr("")
    endpoint: str = Field(default="", pattern=r"^(https?://\S+)?$")
    region: str = "us-east-1"
    prefix: str = ""

    @model_validator(mode="after")
    def _refuse_half_a_configuration(self) -> Self:
        needed = {"BUCKET": self.bucket, "ACCESS_KEY": self.access_key, "SECRET_KEY": self.secret_key}
        missing = [f"PROOFMARK_S3_{name}" for name, value in needed.items() if not value]
        if missing and (self.endpoint or any(needed.values())):
            raise Refusal(say("S3 storage is only partly set up. Set %(names)s.", names=", ".join(missing)))
        return self

    def storage(self) -> dict[str, Any]:
        """An entry of Django's STORAGES."""
        if not self.bucket:
            return {"BACKEND": "operations.disk.DiskStorage"}
        options = {
            "bucket_name": self.bucket,
            "access_key": self.access_key,
            "secret_key": self.secret_key.get_secret_value(),
            "endpoint_url": self.endpoint or None,
            "region_name": self.region,
            "location": self.prefix.strip("/"),
            "security_token": None,  # AWS_ variables belong to some other program
            "session_profile": None,
        }
        return {"BACKEND": "operations.bucket.BucketStorage", "OPTIONS": options}
