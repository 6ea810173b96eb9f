"""Who changed what in a contest."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from contests.models import Contest
from results.audit import KINDS, WATCHED, event_of, log_of
from web.pages.results.access import for_organisers, show
from web.visibility import SignedInRequest


@for_organisers
def audit(request: SignedInRequest, contest: Contest) -> HttpResponse:
    kind, wanted = request.GET.get("kind", ""), request.GET.get("q", "").replace("\0", "").strip()
    page = Paginator(log_of(contest, kind, wanted), 50).get_page(request.GET.get("page"))
    context = {
        "kinds": {name: WATCHED[model].label for name, model in KINDS.items()},
        "kind": kind,
        "wanted": wanted,
        "page": page,
        "events": [event_of(entry) for entry in page],
    }
    return show(request, contest, "results/audit.html", context)
