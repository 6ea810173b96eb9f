"""What an operator may set about running entries."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class RunOptions(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_RUN_", env_ignore_empty=True)

    enabled: bool = True
