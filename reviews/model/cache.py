"""The same question to the same model is paid for once."""

import hashlib
import json
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from reviews.model.asking import AskModel, Question, Reply, Usage
from reviews.model.endpoint import Endpoint

SETTINGS_THAT_SHAPE_A_REPLY = {"base_url", "model", "provider", "thinking", "context_tokens", "reply_tokens"}


class Store(Protocol):
    def get(self, key: str) -> str | None: ...

    def put(self, key: str, value: str) -> None: ...


class FolderStore:
    def __init__(self, path: Path | str) -> None:
        self._folder = Path(path)

    def get(self, key: str) -> str | None:
        try:
            return (self._folder / key).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None

    def put(self, key: str, value: str) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=self._folder, delete=False) as draft:
            draft.write(value)
        Path(draft.name).replace(self._folder / key)


def cached(ask: AskModel, endpoint: Endpoint, store: Store) -> AskModel:
    """A hit has no usage. Failures and replies that are not JSON are not kept, so they are tried again."""
    settings = endpoint.model_dump_json(include=SETTINGS_THAT_SHAPE_A_REPLY)

    def ask_once(question: Question) -> Reply:
        key = hashlib.sha256(json.dumps([settings, question.model_dump()]).encode()).hexdigest()
        if stored := store.get(key):
            with suppress(ValidationError):
                return Reply.model_validate_json(stored)
        reply = ask(question)
        if _is_json(reply.text):
            store.put(key, reply.model_copy(update={"usage": Usage()}).model_dump_json())
        return reply

    return ask_once


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
