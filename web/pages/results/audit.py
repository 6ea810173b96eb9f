"""Who changed what in a contest."""

from django.http import HttpResponse

from contests.models import Contest
from results.audit import KINDS, WATCHED, event_of, log_of
from web.pages.frame import page_of, render_tab, searched_for
from web.pages.results.access import for_organisers
from web.visibility import SignedInRequest


@for_organisers
def audit(request: SignedInRequest, contest: Contest) -> HttpResponse:
    kind, wanted = request.GET.get("kind", ""), searched_for(request)
    page = page_of(request, log_of(contest, kind, wanted))
    context = {
        "kinds": {name: WATCHED[model].label for name, model in KINDS.items()},
        "kind": kind,
        "wanted": wanted,
        "page": page,
        "events": [event_of(entry) for entry in page],
    }
    return render_tab(request, contest, "results/audit.html", context)
