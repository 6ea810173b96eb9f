"""Judging across a contest: its settings, the judges' progress, and the rules that everyone may read."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from contests.models import Contest
from judging.assigning import assign_judges
from judging.models import Policy
from judging.rounds import progress_of, remind_judges, save_policy, workloads_of
from web.pages.frame import organised, render_tab
from web.pages.judging.forms import PolicyForm
from web.visibility import SignedInRequest


def progress(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    workloads = workloads_of(contest)
    context = {
        "workloads": workloads,
        "due": sum(workload.due for workload in workloads),
        "tracks": [progress_of(track) for track in contest.tracks.all()],
    }
    return render_tab(request, contest, "judging/progress.html", context)


def settings(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    form = PolicyForm(request.POST if request.method == "POST" else None, instance=Policy.of(pk))
    if form.is_valid():
        save_policy(form.instance)
        messages.success(request, _("The judging settings are saved."))
        return redirect("judging-progress", pk)
    return render_tab(request, contest, "judging/settings.html", {"form": form})


def rules(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.visible_to(request.user), pk=pk)
    context = {"policy": Policy.of(pk)}
    return render_tab(request, contest, "judging/rules.html", context)


@require_POST
def assign(request: SignedInRequest, pk: int) -> HttpResponse:
    for track in organised(request, pk).tracks.all():
        assign_judges(track)
    messages.success(request, _("The entries are shared out among the judges."))
    return redirect("judging-progress", pk)


@require_POST
def remind(request: SignedInRequest, pk: int) -> HttpResponse:
    count = remind_judges(organised(request, pk))
    sent = ngettext(
        "A reminder is on its way to %(count)s judge.",
        "Reminders are on their way to %(count)s judges.",
        count,
    )
    messages.success(request, sent % {"count": count})
    return redirect("judging-progress", pk)


urlpatterns = [
    path("contests/<int:pk>/judges/", progress, name="judging-progress"),
    path("contests/<int:pk>/judges/settings/", settings, name="judging-settings"),
    path("contests/<int:pk>/judges/assign/", assign, name="judging-assign"),
    path("contests/<int:pk>/judges/remind/", remind, name="judging-remind"),
    path("contests/<int:pk>/judging/rules/", rules, name="judging-rules"),
]
