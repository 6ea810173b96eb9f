"""An organiser's say on one entry: its judges, conflicts, facts, waivers and disqualification."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from contests.models import Contest, Role
from contests.roles import people
from entries.models import Entry
from judging.assigning import assign_by_hand, declare_conflict, lift_conflict, unassign
from judging.marking import Case
from judging.models import Sheet
from judging.rulings import disqualify, reinstate, settle_fact, waive_rule
from judging.standings import details_of
from judging.worksheet import questions_of
from values.messages import Refusal
from web.pages.judging.forms import FactForm, JudgeForm, ReasonForm, WaiverForm, cleaned
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest, entries_organised_by, entries_with_final_scores, own_sheets


def judge(request: SignedInRequest, pk: int) -> HttpResponse:
    """From an entry's page to the reader's own sheet on it."""
    judged = Contest.objects.where(request.user, Role.Kind.JUDGE)
    entry = get_object_or_404(Entry, pk=pk, track__contest__in=judged)
    if sheet := own_sheets(request.user).current().filter(entry=entry).first():
        return redirect(sheet)
    messages.info(request, _("This entry is not assigned to you. An organiser can assign it."))
    return redirect(entry)


def entry(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    readable = entries_with_final_scores(request.user).filter(pk=pk).exists()
    detail = details_of(entry.track, [pk]).get(pk) if readable else None
    current = set(entry.sheets.current())
    context = {
        "entry": entry,
        "contest": entry.track.contest,
        "detail": detail,
        "rows": [
            (
                sheet,
                sheet in current,
                detail.judges.get(sheet.judge_id) if detail and sheet in current else None,
            )
            for sheet in entry.sheets.select_related("judge")
        ],
        "judges": people(entry.track.contest, Role.Kind.JUDGE).order_by("username"),
        "conflicts": entry.team.conflicts.select_related("judge"),
        "waivers": entry.track.waivers.filter(Q(entry=None) | Q(entry=entry)).select_related("by"),
    }
    return render(request, "judging/entry.html", context | _rules_and_facts(entry))


@require_POST
def assign(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        assign_by_hand(entry, cleaned(JudgeForm(entry.track.contest, request.POST))["judge"])
    return redirect("judging-entry", pk)


@require_POST
def take_off(request: SignedInRequest, pk: int) -> HttpResponse:
    sheet = get_object_or_404(Sheet, pk=pk, entry__in=entries_organised_by(request.user))
    with showing_refusal(request):
        unassign(sheet)
    return redirect("judging-entry", sheet.entry_id)


@require_POST
def conflict(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        declare_conflict(entry.team, **cleaned(JudgeForm(entry.track.contest, request.POST)))
    return redirect("judging-entry", pk)


@require_POST
def lift(request: SignedInRequest, pk: int, conflict: int) -> HttpResponse:
    lift_conflict(get_object_or_404(_organised(request, pk).team.conflicts, pk=conflict))
    return redirect("judging-entry", pk)


@require_POST
def fact(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        settle_fact(entry, by=request.user, **cleaned(FactForm(request.POST)))
    return redirect("judging-entry", pk)


@require_POST
def waive(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        waive_rule(entry.track, entry, by=request.user, **cleaned(WaiverForm(request.POST)))
    return redirect("judging-entry", pk)


@require_POST
def put_out(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        disqualify(entry, cleaned(ReasonForm(request.POST))["reason"])
    return redirect("judging-entry", pk)


@require_POST
def let_back(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = _organised(request, pk)
    with showing_refusal(request):
        reinstate(entry)
    return redirect("judging-entry", pk)


def _organised(request: SignedInRequest, pk: int) -> Entry:
    return get_object_or_404(
        entries_organised_by(request.user).select_related("team", "track__contest"), pk=pk
    )


def _rules_and_facts(entry: Entry) -> dict[str, Any]:
    try:
        case = Case.of(entry)
    except Refusal:
        return {}
    every = (*case.scale.caps, *case.scale.bounds.values())
    rules = {rule.id: rule for bounds in every for rule in (*bounds.fired, *bounds.undecided)}
    return {"review": case.review, "questions": questions_of(case, case.report()), "rules": rules.values()}


urlpatterns = [
    path("entries/<int:pk>/judge/", judge, name="judge-entry"),
    path("entries/<int:pk>/judging/", entry, name="judging-entry"),
    path("entries/<int:pk>/judging/assign/", assign, name="assign-judge"),
    path("entries/<int:pk>/judging/conflicts/", conflict, name="declare-conflict"),
    path("entries/<int:pk>/judging/conflicts/<int:conflict>/lift/", lift, name="lift-conflict"),
    path("entries/<int:pk>/judging/fact/", fact, name="settle-fact"),
    path("entries/<int:pk>/judging/waive/", waive, name="waive-for-entry"),
    path("entries/<int:pk>/disqualify/", put_out, name="disqualify"),
    path("entries/<int:pk>/reinstate/", let_back, name="reinstate"),
    path("sheets/<int:pk>/unassign/", take_off, name="unassign-judge"),
]
