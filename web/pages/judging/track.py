"""Judging one track: its panel, waivers, final round and staged re-reviews."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from contests.models import Contest, Track
from judging.assigning import seat_judges
from judging.criteria import rules_of
from judging.models import Policy, Rereview, Sheet
from judging.rereviews import (
    STOPPED,
    apply_rereview,
    discard_rereview,
    retry_rereview,
    reviews_of,
    stage_rereview,
)
from judging.rounds import cancel_final, start_final
from judging.rulings import COMPETES, revoke_waiver, waive_rule
from judging.standings import standings_of
from reviews.models import Review
from web.pages.frame import page_of
from web.pages.judging.forms import PanelForm, RereviewForm, WaiverForm, cleaned
from web.pages.judging.showing import moves_for
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest, contests_overseen_by, waivers_organised_by

ROWS_A_PAGE = 50


def track(request: SignedInRequest, pk: int) -> HttpResponse:
    track = _organised(request, pk)
    standings = sorted(standings_of(track), key=lambda each: (each.unranked is None, each.entry_id))
    page = page_of(request, standings, ROWS_A_PAGE)
    sheets = Sheet.objects.current().filter(entry__in=[standing.entry_id for standing in page])
    sheets = sheets.select_related("judge")
    context = {
        "track": track,
        "contest": track.contest,
        "page": page,
        "rows": [(each, [sheet for sheet in sheets if sheet.entry_id == each.entry_id]) for each in page],
        "policy": Policy.of(track.contest_id),
        "in_final": track.entries.filter(finalist__isnull=False).exists(),
        "panel": PanelForm(track),
        "rules": {rule.id: rule for rule in rules_of(track.version.rubric)}.values(),
        "waivers": track.waivers.filter(entry=None).select_related("by"),
        "rereview": track.rereviews.filter(state=Rereview.State.STAGED).first(),
        "rereview_form": RereviewForm(track, request.user),
    }
    return render(request, "judging/track.html", context)


@require_POST
def panel(request: SignedInRequest, pk: int) -> HttpResponse:
    track = _organised(request, pk)
    with showing_refusal(request):
        seat_judges(track, cleaned(PanelForm(track, request.POST))["judges"])
        messages.success(request, _("The entries are shared out among the judges."))
    return redirect("judging-track", pk)


@require_POST
def waive(request: SignedInRequest, pk: int) -> HttpResponse:
    track = _organised(request, pk)
    with showing_refusal(request):
        waive_rule(track, None, by=request.user, **cleaned(WaiverForm(request.POST)))
    return redirect("judging-track", pk)


@require_POST
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    waiver = get_object_or_404(waivers_organised_by(request.user), pk=pk)
    revoke_waiver(waiver)
    if waiver.entry_id:
        return redirect("judging-entry", waiver.entry_id)
    return redirect("judging-track", waiver.track_id)


@require_POST
def begin_final(request: SignedInRequest, pk: int) -> HttpResponse:
    track = _organised(request, pk)
    with showing_refusal(request):
        start_final(track)
    return redirect("judging-track", pk)


@require_POST
def end_final(request: SignedInRequest, pk: int) -> HttpResponse:
    cancel_final(_organised(request, pk))
    return redirect("judging-track", pk)


@require_POST
def stage(request: SignedInRequest, pk: int) -> HttpResponse:
    track = _organised(request, pk)
    with showing_refusal(request):
        chosen = cleaned(RereviewForm(track, request.user, request.POST))
        return redirect(stage_rereview(track, by=request.user, **chosen))
    return redirect("judging-track", pk)


def rereview(request: SignedInRequest, pk: int) -> HttpResponse:
    rereview = _rereview(request, pk)
    moves = moves_for(request.user, rereview)
    reviews = reviews_of(rereview)
    stopped = reviews.filter(state__in=STOPPED)
    context = {
        "rereview": rereview,
        "track": rereview.track,
        "contest": rereview.track.contest,
        "competes": None if contests_overseen_by(request.user).contains(rereview.track.contest) else COMPETES,
        "entries": len(moves),
        "withheld": len(moves) < rereview.track.entries.eligible().count(),
        "page": page_of(request, [move for move in moves if move.moves], ROWS_A_PAGE),
        "unfinished": reviews.filter(state__in=Review.UNFINISHED).count(),
        "stopped": stopped.select_related("entry__team")[:ROWS_A_PAGE],
    }
    return render(request, "judging/rereview.html", context)


@require_POST
def apply(request: SignedInRequest, pk: int) -> HttpResponse:
    rereview = _rereview(request, pk)
    with showing_refusal(request):
        apply_rereview(rereview)
        messages.success(request, _("The new reviews now count. The judges' work is kept."))
        return redirect("judging-track", rereview.track_id)
    return redirect(rereview)


@require_POST
def retry(request: SignedInRequest, pk: int) -> HttpResponse:
    rereview = _rereview(request, pk)
    with showing_refusal(request):
        retry_rereview(rereview)
    return redirect(rereview)


@require_POST
def discard(request: SignedInRequest, pk: int) -> HttpResponse:
    rereview = _rereview(request, pk)
    with showing_refusal(request):
        discard_rereview(rereview, request.user)
        messages.success(request, _("The re-review is discarded. Nothing has changed."))
    return redirect("judging-track", rereview.track_id)


def _organised(request: SignedInRequest, pk: int) -> Track:
    return get_object_or_404(Track.objects.organised_by(request.user), pk=pk)


def _rereview(request: SignedInRequest, pk: int) -> Rereview:
    return get_object_or_404(Rereview, pk=pk, track__contest__in=Contest.objects.organised_by(request.user))


urlpatterns = [
    path("tracks/<int:pk>/judging/", track, name="judging-track"),
    path("tracks/<int:pk>/judging/panel/", panel, name="judging-panel"),
    path("tracks/<int:pk>/judging/waive/", waive, name="waive-for-track"),
    path("tracks/<int:pk>/judging/final/", begin_final, name="start-final"),
    path("tracks/<int:pk>/judging/final/cancel/", end_final, name="cancel-final"),
    path("tracks/<int:pk>/judging/rereviews/", stage, name="stage-rereview"),
    path("waivers/<int:pk>/revoke/", revoke, name="revoke-waiver"),
    path("rereviews/<int:pk>/", rereview, name="rereview"),
    path("rereviews/<int:pk>/apply/", apply, name="apply-rereview"),
    path("rereviews/<int:pk>/retry/", retry, name="retry-rereview"),
    path("rereviews/<int:pk>/discard/", discard, name="discard-rereview"),
]
