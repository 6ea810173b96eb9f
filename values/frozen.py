"""The base of every value that crosses a stage or is stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Validators are built on first use, so that a short command pays only for the models it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
