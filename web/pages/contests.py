"""The contests that a person is in, and each one's entries and Standards."""

from typing import Any

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone

from accounts.models import User
from contests.models import Contest, Role, Track
from contests.roles import roles_of
from entries.deadlines import closed_because
from entries.models import Team
from entries.teams import team_of
from standards.document_templates import templates_for
from web.status import entries_for, statuses_of
from web.visibility import SignedInRequest

ENTRIES_A_PAGE = 50


def contest_context(user: User, contest: Contest) -> dict[str, Any]:
    """What `contests/frame.html` needs."""
    roles = roles_of(user, contest)
    return {
        "contest": contest,
        "organises": Role.Kind.ORGANISER in roles,
        "judges": Role.Kind.JUDGE in roles,
        "competes": Role.Kind.CONTESTANT in roles,
    }


def home(request: SignedInRequest) -> HttpResponse:
    contests = list(Contest.objects.visible_to(request.user))
    if len(contests) == 1 and not request.user.is_staff:
        return redirect(contests[0])
    return render(request, "contests/home.html", {"contests": contests})


def contest(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.visible_to(request.user), pk=pk)
    tracks = list(contest.tracks.all())
    entries = entries_for(request.user).filter(track__contest=contest, latest__isnull=False)
    if wanted := request.GET.get("q", "").replace("\0", "").strip():
        entries = entries.filter(team__name__icontains=wanted)
    chosen = next((track for track in tracks if str(track.pk) == request.GET.get("track")), None)
    page = Paginator(entries.filter(track=chosen) if chosen else entries, ENTRIES_A_PAGE).get_page(
        request.GET.get("page")
    )
    statuses = statuses_of(page, request.user)
    team = team_of(request.user, contest) or Team(contest=contest)
    context = contest_context(request.user, contest) | {
        "tracks": tracks,
        "chosen": chosen,
        "wanted": wanted,
        "page": page,
        "statuses": statuses,
        "under_way": any(status.under_way for status in statuses),
        "team": team,
        "closed": closed_because(team, timezone.now()),
    }
    return render(request, "contests/contest.html", context)


def standard(request: SignedInRequest, pk: int) -> HttpResponse:
    track = get_object_or_404(Track.objects.visible_to(request.user), pk=pk)
    context = {"track": track, "rubric": track.version.rubric, "templates": templates_for(track.version.tag)}
    return render(request, "contests/standard.html", contest_context(request.user, track.contest) | context)


def template(request: SignedInRequest, pk: int, name: str) -> FileResponse:
    track = get_object_or_404(Track.objects.visible_to(request.user), pk=pk)
    if not (file := templates_for(track.version.tag).get(name)):
        raise Http404
    return FileResponse(file.open("rb"), as_attachment=True, content_type="text/markdown; charset=utf-8")


urlpatterns = [
    path("", home, name="home"),
    path("contests/<int:pk>/", contest, name="contest"),
    path("tracks/<int:pk>/", standard, name="standard"),
    path("tracks/<int:pk>/templates/<path:name>", template, name="template"),
]
