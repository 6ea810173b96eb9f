"""The base of the options that come from PROOFMARK_… variables."""

from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from values.messages import Refusal, say


class Options(BaseSettings):
    """A mistake is refused by the name of its variable, and never with its value."""

    model_config = SettingsConfigDict(env_ignore_empty=True, defer_build=True)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            first = error.errors()[0]
            name = f"{self.model_config['env_prefix']}{first['loc'][0]}".upper()
            cause = first["msg"].removeprefix("Value error, ")
            raise Refusal(say("%(name)s is not valid: %(cause)s.", name=name, cause=cause)) from None
