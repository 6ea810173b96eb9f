"""What the organiser's tabs of a contest share."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from contests.models import Contest
from web.pages.contests import contest_context
from web.visibility import SignedInRequest


def organised(request: SignedInRequest, pk: int) -> Contest:
    return get_object_or_404(Contest.objects.organised_by(request.user), pk=pk)


def render_tab(request: SignedInRequest, contest: Contest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"organising/{name}.html", contest_context(request.user, contest) | context)
