"""Publishing a version, and what can be done to one afterwards."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from contests.models import Contest
from results.models import Publication
from results.publishing import Terms, cancel_publication, lift_embargo, publish_results, set_public
from results.readiness import cautions_of, changed_since, obstacles_of, standings_by_track
from web.pages.frame import page_of, render_tab
from web.pages.refusals import showing_refusal
from web.pages.results.access import for_organisers
from web.visibility import SignedInRequest, publications_overseen_by

USUAL_WINDOW = timedelta(days=3)
MOMENT = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class TermsForm(forms.Form):
    embargo_until = forms.DateTimeField(
        label=_("Embargo until"),
        required=False,
        widget=MOMENT,
        help_text=_("Teams see nothing and get no mail before this. Leave it empty to publish now."),
    )
    appeals_until = forms.DateTimeField(
        label=_("Appeals close"), required=False, widget=MOMENT, help_text=_("Leave it empty to take none.")
    )
    public = forms.BooleanField(
        label=_("Show a leaderboard to anyone, without signing in"),
        required=False,
        help_text=_("It holds teams' names, ranks and totals. Otherwise each team sees only its own."),
    )
    note = forms.CharField(
        label=_("Note to the teams"), required=False, max_length=2000, widget=forms.Textarea({"rows": 2})
    )


@for_organisers
def publish(request: SignedInRequest, contest: Contest) -> HttpResponse:
    versions = list(contest.publications.select_related("by"))
    newest = versions[0] if versions else None
    with timezone.override(contest.time_zone):
        form = TermsForm(request.POST if request.method == "POST" else None, initial=_usual_terms(newest))
        if form.is_valid():
            with showing_refusal(form):
                publication = publish_results(contest, Terms(**form.cleaned_data), request.user)
                return redirect("publication", publication.pk)
        standings = standings_by_track(contest)
        context = {
            "form": form,
            "versions": versions,
            "newest": newest,
            "entries": sum(map(len, standings.values())),
            "changed": newest and len(changed_since(newest, standings)),
            "page": page_of(request, obstacles_of(contest, standings), 25),
            "cautions": cautions_of(contest, standings),
        }
        return render_tab(request, contest, "results/publish.html", context)


def _usual_terms(newest: Publication | None) -> dict[str, Any]:
    if newest:
        return {
            "public": newest.public,
            "appeals_until": newest.appeals_until if newest.takes_appeals else None,
        }
    return {"appeals_until": timezone.now() + USUAL_WINDOW}


def publication(request: SignedInRequest, pk: int) -> HttpResponse:
    publication = _visible(request, pk)
    page = page_of(request, publication.results.defer("rulings"), 100)
    context = {"publication": publication, "page": page}
    return render_tab(request, publication.contest, "results/publication.html", context)


@require_POST
def release(request: SignedInRequest, pk: int) -> HttpResponse:
    publication = _visible(request, pk)
    with showing_refusal(request):
        lift_embargo(publication)
        return redirect("publication", pk)
    return redirect("publish", publication.contest_id)


@require_POST
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    publication = _visible(request, pk)
    with showing_refusal(request):
        cancel_publication(publication)
        messages.success(request, _("The version is cancelled. No team saw it."))
    return redirect("publish", publication.contest_id)


@require_POST
def publicity(request: SignedInRequest, pk: int) -> HttpResponse:
    set_public(_visible(request, pk), request.POST.get("public") == "yes")
    return redirect("publication", pk)


def _visible(request: SignedInRequest, pk: int) -> Publication:
    return get_object_or_404(publications_overseen_by(request.user), pk=pk)
