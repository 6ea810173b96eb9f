"""The organiser's view of a track: its leaderboard, and how its judges compare."""

from typing import Any

from django.http import HttpResponse

from contests.models import Contest
from results.overview import Overview
from web.pages.frame import page_of, render_tab
from web.pages.results.access import for_organisers
from web.visibility import SignedInRequest


@for_organisers
def leaderboard(request: SignedInRequest, contest: Contest) -> HttpResponse:
    context = _chosen_track(request, contest)
    if overview := context["overview"]:
        context["page"] = page_of(request, overview.standings)
    return render_tab(request, contest, "results/leaderboard.html", context)


@for_organisers
def judges(request: SignedInRequest, contest: Contest) -> HttpResponse:
    return render_tab(request, contest, "results/judges.html", _chosen_track(request, contest))


def _chosen_track(request: SignedInRequest, contest: Contest) -> dict[str, Any]:
    tracks = list(contest.tracks.all())
    wanted = [track for track in tracks if str(track.pk) == request.GET.get("track")] or tracks
    return {"tracks": tracks, "overview": Overview(wanted[0]) if wanted else None}
