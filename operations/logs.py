"""Log lines: one JSON object each, or plain text at a terminal, and never with a secret."""

import json
import logging
import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import unquote

HIDDEN = "[hidden]"
FIELDS = ("job", "tries", "deaths", "seconds", "status_code")  # which a caller may pass as `extra`
SHORTEST_SECRET = 8  # hiding a shorter one would mangle ordinary words

_SECRET_VARIABLE = re.compile(r"PROOFMARK_\w*(KEY|TOKEN)")
_SIGN_IN = re.compile(r"(?<=://)[^/\s]+(?=@)")  # the name and password in an address


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        self._as_json = as_json
        known = {*secrets, *_secrets_in_environment()}
        self._secrets = sorted(
            (each for each in known if len(each) >= SHORTEST_SECRET), key=len, reverse=True
        )

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._hide(record.getMessage(), record),
        }
        trace = self._hide(self.formatException(record.exc_info), record) if record.exc_info else ""
        if not self._as_json:
            return f"{' '.join(line.values())}\n{trace}".rstrip()
        extra = {name: getattr(record, name) for name in FIELDS if hasattr(record, name)}
        return json.dumps(line | {"pid": record.process} | extra | ({"traceback": trace} if trace else {}))

    def _hide(self, text: str, record: logging.LogRecord) -> str:
        for secret in (*self._secrets, *_codes_in_address(record)):
            text = text.replace(secret, HIDDEN)
        return _SIGN_IN.sub(HIDDEN, text)


def _secrets_in_environment() -> Iterable[str]:
    for name, value in os.environ.items():
        if _SECRET_VARIABLE.fullmatch(name):
            yield value
        elif sign_in := _SIGN_IN.search(value):
            yield unquote(sign_in[0].partition(":")[2])


def _codes_in_address(record: logging.LogRecord) -> list[str]:
    """The address of an invitation or a password reset is itself the secret."""
    match = getattr(getattr(record, "request", None), "resolver_match", None)
    parts = match.kwargs.values() if match else ()
    return [part for part in parts if isinstance(part, str) and len(part) >= SHORTEST_SECRET]
