"""The model's reply. Every call shares one flat shape, since a provider's cached prefix includes it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from values.messages import Message, say

LINKS = ("entry", "transport", "consumer", "result", "display")


class Request(BaseModel):
    action: Literal["search", "list", "read"]
    query: str | None = None
    path: str | None = None
    start: int | None = None
    end: int | None = None


class Quotation(BaseModel):
    path: str
    line: int
    quote: str


class ClaimedLink(BaseModel):
    feature: str
    link: Literal["entry", "transport", "consumer", "result", "display"]
    state: Literal["cited", "missing", "outside"]
    path: str | None = None
    line: int | None = None
    quote: str | None = None


class Answer(BaseModel):
    requests: list[Request] = []
    citations: list[Quotation] = []
    chain: list[ClaimedLink] = []
    reason: Annotated[str, StringConstraints(strip_whitespace=True)] = ""
    # Strict, so that `true` is not one point.
    award: Annotated[float, Field(strict=True, allow_inf_nan=False)] | None = None


class Unsound(Exception):
    """A reply that cannot stand. The model is told why once; after that, the judge is."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def read_answer(text: str) -> Answer:
    try:
        return Answer.model_validate_json(text)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        if place:
            raise Unsound(say("The field %(place)s is missing or not valid.", place=place)) from error
        raise Unsound(say("The reply is not one complete JSON object.")) from error


def _object(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _list_of(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": _object(**fields)}


def _one_of(*words: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(words)}


_TEXT, _WHOLE = {"type": "string"}, {"type": "integer"}

# Written out, as servers differ over `$ref`. A model writes in this order: the award comes last.
SHAPE = _object(
    notes=_TEXT,
    requests=_list_of(
        action=_one_of("search", "list", "read"), query=_TEXT, path=_TEXT, start=_WHOLE, end=_WHOLE
    ),
    citations=_list_of(path=_TEXT, line=_WHOLE, quote=_TEXT),
    chain=_list_of(
        feature=_TEXT,
        link=_one_of(*LINKS),
        state=_one_of("cited", "missing", "outside"),
        path=_TEXT,
        line=_WHOLE,
        quote=_TEXT,
    ),
    reason=_TEXT,
    award={"type": ["number", "null"]},
)
