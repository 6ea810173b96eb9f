"""The way in to every page that shows an organiser unpublished scores."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponseBase

from web.pages.frame import organised, render_tab
from web.visibility import SignedInRequest, why_withheld

View = Callable[..., HttpResponseBase]


def for_organisers(view: View) -> View:
    """The view is given the contest in place of its id."""

    @wraps(view)
    def guarded(request: SignedInRequest, pk: int, **rest: str) -> HttpResponseBase:
        contest = organised(request, pk)
        if reason := why_withheld(request.user, contest):
            return render_tab(request, contest, "results/withheld.html", {"reason": reason}, status=403)
        return view(request, contest, **rest)

    return guarded
