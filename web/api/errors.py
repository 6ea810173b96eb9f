from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from judging.marking import Outdated
from values.messages import Refusal


def explain_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """A verb's refusal is a 400 that carries its one line, or a 409 if what it was given is out of date."""
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=409 if isinstance(error, Outdated) else 400)
    return exception_handler(error, context)
