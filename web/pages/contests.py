"""The contests that a person is in, and each one's entries and Standards."""

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone

from contests.models import Contest, Track
from entries.deadlines import closed_because
from entries.models import Team
from entries.teams import team_of
from standards.document_templates import templates_for
from web.pages.frame import page_of, render_tab, searched_for
from web.status import entries_for, statuses_of
from web.visibility import SignedInRequest


def home(request: SignedInRequest) -> HttpResponse:
    contests = list(Contest.objects.visible_to(request.user))
    if len(contests) == 1 and not request.user.is_staff:
        return redirect(contests[0])
    return render(request, "contests/home.html", {"contests": contests})


def contest(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.visible_to(request.user), pk=pk)
    tracks = list(contest.tracks.all())
    entries = entries_for(request.user).filter(track__contest=contest, latest__isnull=False)
    if wanted := searched_for(request):
        entries = entries.filter(team__name__icontains=wanted)
    chosen = next((track for track in tracks if str(track.pk) == request.GET.get("track")), None)
    page = page_of(request, entries.filter(track=chosen) if chosen else entries)
    statuses = statuses_of(page, request.user)
    team = team_of(request.user, contest) or Team(contest=contest)
    context = {
        "tracks": tracks,
        "chosen": chosen,
        "wanted": wanted,
        "page": page,
        "statuses": statuses,
        "under_way": any(status.under_way for status in statuses),
        "team": team,
        "closed": closed_because(team, timezone.now()),
    }
    return render_tab(request, contest, "contests/contest.html", context)


def standard(request: SignedInRequest, pk: int) -> HttpResponse:
    track = get_object_or_404(Track.objects.visible_to(request.user), pk=pk)
    context = {"track": track, "rubric": track.version.rubric, "templates": templates_for(track.version.tag)}
    return render_tab(request, track.contest, "contests/standard.html", context)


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
