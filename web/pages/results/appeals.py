"""Appeals: the organiser's list, and each one with its answer."""

from fractions import Fraction

from django import forms
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from contests.models import Contest
from results.appealing import answer_appeal
from results.team_report import team_report
from web.pages.frame import page_of, render_tab
from web.pages.refusals import showing_refusal
from web.pages.results.access import for_organisers
from web.visibility import SignedInRequest, appeals_for, contests_overseen_by


class AnswerForm(forms.Form):
    answer = forms.CharField(label=_("Answer"), max_length=5000, widget=forms.Textarea({"rows": 4}))
    points = forms.DecimalField(
        label=_("Corrected points"),
        required=False,
        max_digits=12,
        decimal_places=4,
        help_text=_("Leave this empty if the score stands. A correction publishes a new version at once."),
    )

    def clean_points(self) -> Fraction | None:
        points = self.cleaned_data["points"]
        return None if points is None else Fraction(points)


@for_organisers
def appeals(request: SignedInRequest, contest: Contest) -> HttpResponse:
    filed = appeals_for(request.user).filter(result__publication__contest=contest)
    waiting_first = filed.order_by(F("answered_at").desc(nulls_first=True), "pk")
    page = page_of(request, waiting_first)
    return render_tab(request, contest, "results/appeals.html", {"page": page})


def appeal(request: SignedInRequest, pk: int) -> HttpResponse:
    appeal = get_object_or_404(appeals_for(request.user), pk=pk)
    result = appeal.result
    answers = contests_overseen_by(request.user).contains(result.publication.contest)
    if request.method == "POST" and not answers:
        raise Http404
    form = AnswerForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            answer_appeal(appeal, by=request.user, **form.cleaned_data)
            return redirect(appeal)
    context = {
        "appeal": appeal,
        "contest": result.publication.contest,
        "review": result.review,
        "criterion": next(each for each in team_report(result).criteria if each.key == appeal.key),
        "newest": result.entry.results.released().first(),
        "form": form if answers else None,
    }
    return render(request, "results/appeal.html", context)
