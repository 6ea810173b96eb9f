"""An entry's page: where it stands, its receipts, and its dry runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from entries.deadlines import closed_because
from entries.models import Entry, Submission, Team
from entries.submitting import withdraw_entry
from entries.teams import team_of
from reviews.models import Review
from reviews.progress import progress_of
from reviews.rehearsal import rehearsal_of
from web.pages.frame import render_tab
from web.pages.refusals import showing_refusal
from web.status import entries_for, statuses_of
from web.visibility import SignedInRequest

RECEIPTS_SHOWN = 50


def entry(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(entries_for(request.user), pk=pk)
    contest = entry.team.contest
    [status] = statuses_of([entry], request.user)
    submissions = Submission.objects.visible_to(request.user).filter(entry=entry)
    context = {
        "entry": entry,
        "status": status,
        "progress": status.review and progress_of(status.review),
        "submissions": submissions.select_related("by")[:RECEIPTS_SHOWN],
        "left": max(0, contest.quota - entry.submissions.counted().count()),
        "own": team_of(request.user, contest) == entry.team,
        "closed": closed_because(entry.team, timezone.now()),
    }
    return render_tab(request, contest, "entries/entry.html", context)


@require_POST
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(Entry, pk=pk, team__in=Team.objects.of(request.user))
    with showing_refusal(request):
        withdraw_entry(entry)
        messages.success(request, _("The entry is withdrawn. Submit again before the deadline to re-enter."))
    return redirect(entry)


def dry_run(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(Submission.objects.visible_to(request.user), pk=pk, dry_run=True)
    review = submission.reviews.first()
    report = review and review.report
    context = {
        "submission": submission,
        "entry": submission.entry,
        "contest": submission.entry.team.contest,
        "review": review,
        "problem": submission.problem or (review and review.problem),
        "state": Review.State(review.state) if review else Submission.State(submission.state),
        "report": report and rehearsal_of(report),
    }
    return render(request, "entries/dry_run.html", context)


urlpatterns = [
    path("entries/<int:pk>/", entry, name="entry"),
    path("entries/<int:pk>/withdraw/", withdraw, name="withdraw"),
    path("dry-runs/<int:pk>/", dry_run, name="dry-run"),
]
