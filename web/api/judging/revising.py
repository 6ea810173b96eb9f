from rest_framework.response import Response

from judging.marking import Outdated
from web.api.views import M, Resource


class RevisedResource(Resource[M]):
    """A save that was made on an old revision gets a 409."""

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, Outdated):
            response.status_code = 409
        return response
