"""A contestant's team, and the link that invites others into it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import User
from contests.models import Contest, Role
from entries.models import Team
from entries.teams import create_team, join_team, leave_team, members_of, renew_invitation, team_of
from web.pages.frame import render_tab
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Team name"), max_length=200)


def invitation_link(team: Team) -> str:
    return settings.SITE_URL + reverse("join-team", args=[team.join_code])


def team(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.where(request.user, Role.Kind.CONTESTANT), pk=pk)
    form = TeamForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            create_team(contest, request.user, form.cleaned_data["name"])
            return redirect("team", pk)
    context: dict[str, Any] = {"form": form}
    if own := team_of(request.user, contest):
        context |= {"team": own, "members": members_of(own), "link": invitation_link(own)}
    return render_tab(request, contest, "entries/team.html", context)


@require_POST
def leave(request: SignedInRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.of(request.user), pk=pk)
    with showing_refusal(request):
        leave_team(team, request.user)
    return redirect("team", team.contest_id)


@require_POST
def renew(request: SignedInRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.of(request.user), pk=pk)
    renew_invitation(team)
    return redirect("team", team.contest_id)


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    team = get_object_or_404(Team, join_code=code)
    if not isinstance(request.user, User):
        request.session["invited"] = True
    elif request.method == "POST":
        with showing_refusal(request):
            join_team(team, request.user)
        return redirect("team", team.contest_id)
    return render(request, "entries/join.html", {"team": team})


urlpatterns = [
    path("contests/<int:pk>/team/", team, name="team"),
    path("teams/<int:pk>/leave/", leave, name="leave-team"),
    path("teams/<int:pk>/renew-invitation/", renew, name="renew-invitation"),
    path("teams/join/<slug:code>/", join, name="join-team"),
]
