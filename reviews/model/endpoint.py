"""Which model to ask, and what each provider's dialect of the OpenAI protocol needs."""

from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, model_validator
from pydantic_settings import SettingsConfigDict

from values.messages import Refusal, say
from values.options import Options

Provider = Literal["deepseek", "openai", "ollama", "llama.cpp", "vllm", "other"]
Format = Literal["json_schema", "json_object", "text"]


class Dialect(NamedTuple):
    thinking_on: dict[str, Any]
    thinking_off: dict[str, Any]
    format: Format = "json_schema"
    cap_field: str = "max_tokens"
    context_tokens: int = 32_768
    reply_tokens: int = 8_192  # thinking counts against this
    takes_temperature: bool = True
    gives_probabilities: bool = True


_BY_EFFORT = Dialect({"reasoning_effort": "medium"}, {"reasoning_effort": "none"})
_BY_TEMPLATE = Dialect(
    {"chat_template_kwargs": {"enable_thinking": True}}, {"chat_template_kwargs": {"enable_thinking": False}}
)
DIALECTS: dict[Provider, Dialect] = {
    "deepseek": Dialect(
        {"thinking": {"type": "enabled"}},
        {"thinking": {"type": "disabled"}},
        format="json_object",
        context_tokens=128_000,
        reply_tokens=32_000,
        gives_probabilities=False,
    ),
    "openai": _BY_EFFORT._replace(
        cap_field="max_completion_tokens",
        context_tokens=128_000,
        reply_tokens=16_000,
        takes_temperature=False,
    ),
    "ollama": _BY_EFFORT,
    "llama.cpp": _BY_TEMPLATE,
    "vllm": _BY_TEMPLATE,
    "other": _BY_EFFORT,
}
HOSTS: dict[str | None, Provider] = {"api.deepseek.com": "deepseek", "api.openai.com": "openai"}
PORTS: dict[int | None, Provider] = {11434: "ollama"}


def _as_base(address: str) -> str:
    """People paste the address with a closing slash, or with the whole path of the call."""
    parts = urlsplit(address)
    if address and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
        raise ValueError("it must begin with http:// or https:// and a host")
    if parts.username:
        raise ValueError("the key belongs in PROOFMARK_LLM_API_KEY")
    return address.rstrip("/").removesuffix("/chat/completions")


def _as_header(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("it holds a character that no key has")
    return key


class Endpoint(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_LLM_", str_strip_whitespace=True, frozen=True)

    base_url: Annotated[str, AfterValidator(_as_base)] = ""
    model: str = ""
    api_key: Annotated[SecretStr, AfterValidator(_as_header)] = SecretStr("")
    concurrency: int = Field(default=8, ge=1)
    provider: Provider | None = None
    context_tokens: int | None = Field(default=None, ge=4_096)
    reply_tokens: int | None = Field(default=None, ge=1)
    thinking: bool | None = None  # None leaves it to the model
    deadline: float = Field(default=300, gt=0)  # seconds for one call, its retries included
    attempts: int = Field(default=4, ge=1)
    backoff: float = Field(default=0.5, ge=0)  # seconds before the first retry; it doubles
    # For a million tokens, in any one currency.
    input_price: float | None = Field(default=None, ge=0)
    cached_price: float | None = Field(default=None, ge=0)
    output_price: float | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _refuse_half_a_configuration(self) -> Self:
        given = {"BASE_URL": self.base_url, "MODEL": self.model}
        if self.api_key or self.host in HOSTS:
            given["API_KEY"] = self.api_key.get_secret_value()
        missing = [f"PROOFMARK_LLM_{name}" for name, value in given.items() if not value]
        if missing and any(given.values()):
            raise Refusal(say("The model is only partly set up. Set %(names)s.", names=", ".join(missing)))
        return self

    @property
    def configured(self) -> bool:
        return bool(self.base_url)

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def provider_name(self) -> Provider:
        return self.provider or HOSTS.get(self.host) or PORTS.get(urlsplit(self.base_url).port, "other")

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.provider_name]

    @property
    def window(self) -> int:
        """The tokens that a prompt and its reply may take together."""
        return self.context_tokens or self.dialect.context_tokens

    def price(self, prompt_tokens: int, cached_tokens: int, completion_tokens: int) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        cached_price = self.input_price if self.cached_price is None else self.cached_price
        prompt = (prompt_tokens - cached_tokens) * self.input_price + cached_tokens * cached_price
        return (prompt + completion_tokens * self.output_price) / 1_000_000
