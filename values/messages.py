"""Messages that are written once, by any layer, and read later in each reader's language."""

import gettext
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import SerializationInfo, SerializerFunctionWrapHandler, model_serializer

from values.frozen import Frozen

LOCALE_FOLDER = Path(__file__).parent / "locale"

# Pass as `context=` to `model_dump` to get each message as a string in the reader's language.
PLAIN = {"plain": True}

_translate: Callable[[str], str] = gettext.translation("django", LOCALE_FOLDER, fallback=True).gettext


def translate_with(translate: Callable[[str], str]) -> None:
    """The web app chooses the language for each request; the command line follows the environment."""
    global _translate
    _translate = translate


class Message(Frozen):
    template: str
    values: dict[str, "Message | str | int | float"] = {}

    def __str__(self) -> str:
        text = _translate(self.template)
        return text % self.values if self.values else text

    def __hash__(self) -> int:
        return hash((self.template, *self.values.items()))

    @model_serializer(mode="wrap")
    def _dump(self, stored: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        return str(self) if info.context == PLAIN else stored(self)


# A plain string is somebody's own words (an organiser's, the model's), and is never translated.
Text = Message | str


def say(template: str, /, **values: Text | int | float) -> Message:
    """Mark a literal for translation, as in `say("No branch is named %(name)s.", name=name)`."""
    return Message(template=template, values=values)


class Refusal(Exception):
    """Bad input, with one line that names the cause and, where there is one, the remedy."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
