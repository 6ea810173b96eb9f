"""The way in to every page that shows an organiser unpublished scores."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from contests.models import Contest
from web.pages.contests import contest_context
from web.visibility import SignedInRequest, why_withheld

View = Callable[..., HttpResponseBase]


def for_organisers(view: View) -> View:
    """The view is given the contest in place of its id."""

    @wraps(view)
    def guarded(request: SignedInRequest, pk: int, **rest: str) -> HttpResponseBase:
        contest = get_object_or_404(Contest.objects.organised_by(request.user), pk=pk)
        if reason := why_withheld(request.user, contest):
            return show(request, contest, "results/withheld.html", {"reason": reason}, status=403)
        return view(request, contest, **rest)

    return guarded


def show(
    request: SignedInRequest, contest: Contest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    return render(request, template, contest_context(request.user, contest) | context, status=status)
