"""A judge's pages: their queue, and the desk at which they judge one entry."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from contests.models import Contest, Role
from judging.assigning import declare_conflict
from judging.marking import Marking, Outdated, check_current, comment_on, finish_sheet, mark_criterion
from judging.models import Sheet, SheetQuerySet, Tally
from judging.rulings import settle_fact
from values.messages import Refusal
from web.pages.frame import page_of, render_tab
from web.pages.judging.forms import CommentForm, FactForm, MarkForm, ReasonForm, RevisionForm, cleaned
from web.pages.judging.showing import worksheet_for
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest, own_sheets, sees_machine, sheets_with_scores


def queue(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.where(request.user, Role.Kind.JUDGE), pk=pk)
    own = own_sheets(request.user).filter(entry__track__contest=contest)
    due = own.due()
    lists = {
        "due": due,
        "finished": own.competing().exclude(pk__in=due),
        "kept": own.exclude(pk__in=own.competing()).exclude(marks=None, comment=""),
    }
    shown = request.GET.get("show", "") if request.GET.get("show") in lists else "due"
    rows = lists[shown].select_related("entry__team", "entry__track")
    context = {
        "shown": shown,
        "counts": {name: sheets.count() for name, sheets in lists.items()},
        "page": page_of(request, rows),
        "first": due.first(),
    }
    return render_tab(request, contest, "judging/queue.html", context)


@never_cache
def sheet(request: SignedInRequest, pk: int) -> HttpResponse:
    """The desk, while the sheet is the reader's to work on. Otherwise, the record of it."""
    sheet = get_object_or_404(_with_entry(sheets_with_scores(request.user)), pk=pk)
    current = own_sheets(request.user).current().filter(entry=sheet.entry).first()
    reviewed = Tally.objects.filter(review__entry=sheet.entry, review__standing=True).exists()
    context: dict[str, Any] = {"sheet": sheet, "contest": sheet.entry.track.contest, "current": current}
    if sheet != current or not reviewed:
        return render(request, "judging/record.html", context)
    earlier = sheet.entry.sheets.filter(judge=request.user).exclude(pk=pk).exclude(marks=None, comment="")
    context |= {"earlier": earlier.last(), "next": _next_after(sheet, request)}
    return render(request, "judging/desk.html", context | _worksheet_context(sheet, request))


def saving(save: Callable[[SignedInRequest, Sheet], str | None]) -> Callable[..., HttpResponse]:
    """A save from the desk's script. It is told the page to go to, the parts to redraw, or the fault."""

    @require_POST
    @wraps(save)
    def view(request: SignedInRequest, pk: int) -> HttpResponse:
        sheet = get_object_or_404(_with_entry(own_sheets(request.user)), pk=pk)
        try:
            if onward := save(request, sheet):
                return JsonResponse({"next": onward})
        except Refusal as refusal:
            return JsonResponse({"fault": str(refusal)}, status=409 if isinstance(refusal, Outdated) else 400)
        live = render_to_string("judging/live.html", _worksheet_context(sheet, request), request)
        return JsonResponse({"live": live})

    return view


@saving
def mark(request: SignedInRequest, sheet: Sheet) -> None:
    said = cleaned(MarkForm(request.POST))
    points = None if said["points"] is None else Fraction(said["points"])
    marking = Marking(points, said["reason"], said["comment"])
    mark_criterion(sheet, said["revision"], said["key"], marking, sees_machine(request.user, sheet.entry))


@saving
def comment(request: SignedInRequest, sheet: Sheet) -> None:
    comment_on(sheet, **cleaned(CommentForm(request.POST)))


@saving
def fact(request: SignedInRequest, sheet: Sheet) -> None:
    check_current(sheet)
    settle_fact(sheet.entry, by=request.user, **cleaned(FactForm(request.POST)))


@saving
def finish(request: SignedInRequest, sheet: Sheet) -> str:
    revision = cleaned(RevisionForm(request.POST))["revision"]
    finish_sheet(sheet, revision, sees_machine(request.user, sheet.entry))
    messages.success(request, _("You have finished %(team)s.") % {"team": sheet.entry})
    return _next_after(sheet, request)


@require_POST
def recuse(request: SignedInRequest, pk: int) -> HttpResponse:
    sheet = get_object_or_404(own_sheets(request.user), pk=pk)
    with showing_refusal(request):
        declare_conflict(sheet.entry.team, request.user, cleaned(ReasonForm(request.POST))["reason"])
        messages.success(request, _("You will not judge %(team)s.") % {"team": sheet.entry})
    return redirect("judging-queue", sheet.entry.track.contest_id)


def _with_entry(sheets: SheetQuerySet) -> SheetQuerySet:
    return sheets.select_related("entry__team", "entry__track__contest", "judge")


def _worksheet_context(sheet: Sheet, request: SignedInRequest) -> dict[str, Any]:
    work = worksheet_for(request.user, sheet)
    return {"sheet": sheet, "work": work, "review": work.case.review, "report": work.report}


def _next_after(sheet: Sheet, request: SignedInRequest) -> str:
    contest = sheet.entry.track.contest_id
    due = own_sheets(request.user).due().filter(entry__track__contest=contest).exclude(pk=sheet.pk)
    following = due.filter(pk__gt=sheet.pk).first() or due.first()
    return following.get_absolute_url() if following else reverse("judging-queue", args=[contest])


urlpatterns = [
    path("contests/<int:pk>/judging/", queue, name="judging-queue"),
    path("sheets/<int:pk>/", sheet, name="sheet"),
    path("sheets/<int:pk>/mark/", mark, name="sheet-mark"),
    path("sheets/<int:pk>/comment/", comment, name="sheet-comment"),
    path("sheets/<int:pk>/fact/", fact, name="sheet-fact"),
    path("sheets/<int:pk>/finish/", finish, name="sheet-finish"),
    path("sheets/<int:pk>/recuse/", recuse, name="sheet-recuse"),
]
