"""What is out: the public leaderboard, and each team's report and fix list."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from contests.models import Contest
from entries.models import Team
from entries.teams import members_of
from results.appealing import file_appeal, why_no_appeal
from results.fix_list import as_markdown, feedback_on
from results.models import Appeal, Result
from results.publishing import public_version
from results.team_report import TeamReport
from web.attachments import attachment
from web.pages.frame import page_of, render_tab
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest, results_for


class AppealForm(forms.Form):
    key = forms.ChoiceField(label=_("Criterion"))
    grounds = forms.CharField(
        label=_("What was missed or misread"),
        max_length=5000,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Name files and lines of the submitted commit. Later work does not count."),
    )

    def __init__(self, data: QueryDict | None, report: TeamReport) -> None:
        super().__init__(data)
        groups = [
            (part.name, [(each.key, each.name) for each in part.criteria]) for part in report.dimensions
        ]
        cast(forms.ChoiceField, self.fields["key"]).choices = [("", _("Choose one")), *groups]


@login_not_required
def public_leaderboard(request: HttpRequest, pk: int) -> HttpResponse:
    if not (publication := public_version(get_object_or_404(Contest, pk=pk))):
        raise Http404
    page = page_of(request, publication.results.defer("rulings"), 100)
    return render(request, "results/public.html", {"publication": publication, "page": page})


def own_results(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.visible_to(request.user), pk=pk)
    newest = contest.publications.released().first()
    own = Result.objects.filter(publication=newest, entry__team__in=Team.objects.of(request.user))
    return render_tab(
        request, contest, "results/own.html", {"publication": newest, "page": own.defer("rulings")}
    )


def result(request: SignedInRequest, pk: int) -> HttpResponse:
    result = get_object_or_404(results_for(request.user), pk=pk)
    own = members_of(result.entry.team).contains(request.user)
    if request.method == "POST" and not own:
        raise Http404
    feedback = feedback_on(result)
    form = AppealForm(request.POST or None, feedback.report)
    if form.is_valid():
        with showing_refusal(form):
            appeal = file_appeal(result, by=request.user, **form.cleaned_data)
            messages.success(request, _("Your appeal is sent. The answer will come here, and by mail."))
            return redirect(appeal)
    context = {
        "result": result,
        "review": result.review,
        "publication": result.publication,
        "contest": result.publication.contest,
        "report": feedback.report,
        "fixes": feedback.fixes,
        "versions": results_for(request.user)
        .filter(entry=result.entry_id)
        .select_related("publication")
        .defer("rulings"),
        "appeals": Appeal.objects.filter(result__entry=result.entry_id),
        "closed": why_no_appeal(result),
        "own": own,
        "form": form,
    }
    return render(request, "results/result.html", context)


def fix_list(request: SignedInRequest, pk: int) -> HttpResponse:
    return fix_list_file(get_object_or_404(results_for(request.user), pk=pk))


def fix_list_file(result: Result) -> HttpResponse:
    return attachment("fix-list.md", as_markdown(feedback_on(result)), "text/markdown; charset=utf-8")
