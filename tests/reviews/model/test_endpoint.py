import os

import pytest

from reviews.model.endpoint import Endpoint
from values.messages import Refusal


@pytest.fixture
def configure(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PROOFMARK_LLM_")]:
        monkeypatch.delenv(name)

    def configure(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"PROOFMARK_LLM_{name.upper()}", value)
        return Endpoint()

    return configure


def test_with_no_settings_there_is_no_model(configure, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-of-another-program")
    assert not configure(base_url="", model="").configured


@pytest.mark.parametrize(
    ("settings", "missing"),
    [
        ({"model": "m"}, "PROOFMARK_LLM_BASE_URL"),
        ({"base_url": "http://localhost:8080/v1"}, "PROOFMARK_LLM_MODEL"),
        ({"api_key": "sk-1"}, "PROOFMARK_LLM_BASE_URL, PROOFMARK_LLM_MODEL"),
        ({"base_url": "https://api.deepseek.com", "model": "m"}, "PROOFMARK_LLM_API_KEY"),
    ],
)
def test_half_a_configuration_names_what_is_missing(configure, settings, missing):
    with pytest.raises(Refusal) as caught:
        configure(**settings)
    assert str(caught.value.message).endswith(f"Set {missing}.")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("base_url", "api.deepseek.com"),
        ("base_url", "http://host:port/v1"),
        ("base_url", "https://me:hunter2@host/v1"),
        ("api_key", "sk-hunter2“"),
        ("concurrency", "0"),
        ("provider", "other-ai"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_not_repeated(configure, name, value):
    with pytest.raises(Refusal) as caught:
        configure(**{"base_url": "http://localhost/v1", "model": "m", name: value})
    assert str(caught.value.message).startswith(f"PROOFMARK_LLM_{name.upper()} is not valid")
    assert "hunter2" not in repr(caught.value)


@pytest.mark.parametrize(
    ("address", "base", "provider"),
    [
        (" https://api.deepseek.com/ ", "https://api.deepseek.com", "deepseek"),
        ("https://api.openai.com/v1/chat/completions", "https://api.openai.com/v1", "openai"),
        ("http://localhost:11434/v1", "http://localhost:11434/v1", "ollama"),
        ("https://api.openai.com.example/v1", "https://api.openai.com.example/v1", "other"),
    ],
)
def test_the_provider_is_guessed_from_the_address_as_people_paste_it(configure, address, base, provider):
    endpoint = configure(base_url=address, model="m", api_key=" sk-hunter2\n")
    assert (endpoint.base_url, endpoint.provider_name) == (base, provider)
    assert endpoint.api_key.get_secret_value() == "sk-hunter2"
    assert "hunter2" not in repr(endpoint)
