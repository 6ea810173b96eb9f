"""The bounds on a sub-agent. Code enforces them, whatever the model asks for."""

from pydantic import Field
from pydantic_settings import SettingsConfigDict

from reviews.model.endpoint import Endpoint
from values.options import Options

MOST_TOKENS_KEPT_FOR_A_REPLY = 8_192


class AgentOptions(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_AGENT_", frozen=True)

    rounds: int = Field(default=3, ge=0)  # of follow-up requests, on the way to one answer
    requests: int = Field(default=10, ge=1)  # in one round
    group: int = Field(default=5, ge=1)  # criteria that are gathered for together
    votes: int = Field(default=1, ge=1, le=15)
    evidence_tokens: int = Field(default=1_700, ge=1)  # of first excerpts, for each criterion
    round_tokens: int = Field(default=12_000, ge=1)  # of results, in one round
    context_tokens: int = Field(default_factory=lambda: Endpoint().window, ge=4_096)

    @property
    def prompt_tokens(self) -> int:
        return self.context_tokens - min(self.context_tokens // 5, MOST_TOKENS_KEPT_FOR_A_REPLY)
