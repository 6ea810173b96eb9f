"""The dashboard: how the reviews stand, what they cost, and what has failed."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from contests.editing import save_contest
from contests.models import Contest
from contests.pausing import pause_by_hand, resume_reviews
from dashboard.failures import KINDS, failures_in, retry_failures
from dashboard.overview import STATES, overview_of, reviews_in
from dashboard.suggestions import suggestions_for
from reviews.models import Review
from reviews.reviewing import cancel_review
from web.pages.frame import organised, page_of, render_tab
from web.visibility import SignedInRequest

FAILURES_A_PAGE = 20
OLDEST_SHOWN = 8


class LimitForm(forms.ModelForm[Contest]):
    class Meta:
        model = Contest
        fields = ["spending_limit"]


def dashboard(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    form = LimitForm(request.POST if request.method == "POST" else None, instance=contest)
    if form.is_valid():
        save_contest(contest, request.user, form.fields)
        messages.success(request, _("The spending limit is saved."))
        return redirect("dashboard", pk)
    overview = overview_of(contest)
    total = sum(overview.states.values())
    under_way = reviews_in(contest).filter(state__in=Review.UNFINISHED).select_related("entry__team")
    context = {
        "form": form,
        "overview": overview,
        "total": total,
        "states": [
            (key, STATES[key], count, f"{count / total:.2%}")
            for key, count in overview.states.items()
            if count
        ],
        "page": page_of(request, failures_in(contest), FAILURES_A_PAGE),
        "under_way": under_way.order_by("pk")[:OLDEST_SHOWN],
        "suggestions": suggestions_for(contest),
    }
    return render_tab(request, contest, "organising/dashboard.html", context)


@require_POST
def pause(request: SignedInRequest, pk: int) -> HttpResponse:
    pause_by_hand(organised(request, pk), request.user)
    return redirect("dashboard", pk)


@require_POST
def resume(request: SignedInRequest, pk: int) -> HttpResponse:
    resume_reviews(organised(request, pk))
    return redirect("dashboard", pk)


@require_POST
def retry(request: SignedInRequest, pk: int, kind: str = "", failure: int | None = None) -> HttpResponse:
    if kind and kind not in KINDS:
        raise Http404
    count = retry_failures(organised(request, pk), kind, failure)
    messages.success(request, _("Started again: %(count)s.") % {"count": count})
    return redirect("dashboard", pk)


@require_POST
def cancel(request: SignedInRequest, pk: int, review: int) -> HttpResponse:
    cancel_review(get_object_or_404(reviews_in(organised(request, pk)), pk=review), request.user)
    return redirect("dashboard", pk)


urlpatterns = [
    path("contests/<int:pk>/dashboard/", dashboard, name="dashboard"),
    path("contests/<int:pk>/pause/", pause, name="pause-reviews"),
    path("contests/<int:pk>/resume/", resume, name="resume-reviews"),
    path("contests/<int:pk>/retry/", retry, name="retry-all"),
    path("contests/<int:pk>/retry/<slug:kind>/<int:failure>/", retry, name="retry-one"),
    path("contests/<int:pk>/cancel/<int:review>/", cancel, name="cancel-review"),
]
