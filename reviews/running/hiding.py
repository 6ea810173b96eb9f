"""Keep secrets out of the logs and the page text that go to a report or a model."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from entries.snapshot import Snapshot
from reviews.running.detection.project import Project
from reviews.secrets import HIDDEN, env_values, find_secrets, hide, is_env_file

SHORTEST = 4
TELLING = 24  # a longer value is known by this many characters, in case it was cut short
MOST_VALUES = 2000
# Hiding these wherever they occur would ruin a log, and they give nothing away.
COMMONPLACE = re.compile(
    r"true|false|none|null|development|production|test|debug|info|error|localhost|127\.0\.0\.1|0\.0\.0\.0|\d{1,5}",
    re.IGNORECASE,
)


class Hider:
    """Hides what looks like a secret, the values in the entry's .env files, and our own secrets."""

    def __init__(self, snapshot: Snapshot, ours: Iterable[str], public_text: str) -> None:
        # A word that the organiser wrote in a journey is no secret, and the journey must be able to see it.
        values = {value for value in _env_values(snapshot) if value not in public_text}
        values = {*sorted(values)[:MOST_VALUES], *filter(None, ours)}
        self._values = sorted(values | {quote(value, safe="") for value in values}, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, HIDDEN.decode())
            if len(value) > TELLING and value[:TELLING] in text:
                text = re.sub(re.escape(value[:TELLING]) + r"\S*", HIDDEN.decode(), text)
        data = text.replace("\0", "").encode(errors="replace")  # PostgreSQL stores no NUL
        return hide(data, find_secrets("run.log", data)).decode(errors="replace")


def _env_values(snapshot: Snapshot) -> Iterator[str]:
    root = Project(snapshot)
    for path in filter(is_env_file, root.paths):
        for data in env_values(root.text(path).encode()):
            value = data.decode(errors="replace")
            if len(value) >= SHORTEST and not COMMONPLACE.fullmatch(value):
                yield value
