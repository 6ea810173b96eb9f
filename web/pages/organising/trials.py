"""Trying a Standard's draft on one repository, and reading what it made of it."""

from copy import deepcopy
from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, re_path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from contests.models import Contest
from reviews.corpus import Corpus
from standards.models import Standard
from standards.rubric import Rubric
from trials.models import Trial
from trials.trying import open_trial_snapshot, rubrics_of, start_trial
from values.messages import Refusal
from web.highlighting import source_lines
from web.offers import offer_from
from web.pages.refusals import showing_refusal
from web.pages.source import LINES
from web.pages.submitting import SubmitForm
from web.visibility import SignedInRequest

KEY = "trial-"


class AsReview(NamedTuple):
    """What the report's templates ask of a review."""

    pk: str
    finished_at: datetime
    contest: Contest  # for its time zone


class TrialForm(forms.Form):
    def __init__(self, rubrics: dict[str, Rubric], *args: Any) -> None:
        super().__init__(*args)
        self.fields["category"] = forms.ChoiceField(
            label=_("Category"), choices=[(tag, tag) for tag in rubrics]
        )
        if len(rubrics) < 2:
            del self.fields["category"]
        submitting = SubmitForm.base_fields
        self.fields |= {
            name: deepcopy(submitting[name]) for name in ("url", "ref", "base_branch", "token", "token_user")
        }
        self.fields["url"].required = True


@sensitive_post_parameters()
def try_standard(request: SignedInRequest, pk: int) -> HttpResponse:
    standard = get_object_or_404(Standard.objects.visible_to(request.user), pk=pk)
    earlier = standard.trials.visible_to(request.user).defer("rubric", "report")
    context: dict[str, Any] = {"standard": standard, "trials": earlier}
    try:
        form = context["form"] = TrialForm(rubrics_of(standard), request.POST or None)
    except Refusal as refusal:
        return render(request, "organising/try.html", context | {"problem": refusal.message})
    if form.is_valid():
        with showing_refusal(form):
            category = form.cleaned_data.get("category", "")
            return redirect(start_trial(standard, category, offer_from(form.cleaned_data), request.user))
    return render(request, "organising/try.html", context)


def trial(request: SignedInRequest, pk: int) -> HttpResponse:
    trial = get_object_or_404(Trial.objects.visible_to(request.user), pk=pk)
    as_review = AsReview(f"{KEY}{pk}", trial.created_at, Contest())
    return render(
        request, "organising/trial.html", {"trial": trial, "report": trial.report, "review": as_review}
    )


def source(request: SignedInRequest, key: str, name: str) -> HttpResponse:
    trial = _finished(request, key)
    span = LINES.fullmatch(request.GET.get("lines", ""))
    marked = range(int(span[1]), int(span[2]) + 1) if span else range(0)
    with open_trial_snapshot(trial) as snapshot:
        if name not in snapshot.files:
            raise Http404
        corpus = Corpus(snapshot)
        lines = None if corpus.text(name) is None else source_lines(name, corpus.lines(name), marked)
    return render(request, "organising/trial_source.html", {"trial": trial, "path": name, "lines": lines})


def image(request: SignedInRequest, key: str, name: str) -> HttpResponse:
    screenshot = get_object_or_404(_finished(request, key).screenshots, name=name)
    return HttpResponse(bytes(screenshot.content), content_type="image/png")


def _finished(request: SignedInRequest, key: str) -> Trial:
    trials = Trial.objects.visible_to(request.user).defer("rubric", "report")
    return get_object_or_404(trials, pk=key.removeprefix(KEY), state=Trial.State.DONE)


urlpatterns = [
    path("standards/<int:pk>/try/", try_standard, name="try-standard"),
    path("standard-trials/<int:pk>/", trial, name="standard-trial"),
    # The report's templates link to these two names with `review.pk`, which for a trial is its key.
    re_path(rf"^reviews/(?P<key>{KEY}\d{{1,18}})/files/(?P<name>.+)\Z", source, name="source"),
    re_path(rf"^reviews/(?P<key>{KEY}\d{{1,18}})/images/(?P<name>[^/]+)\Z", image, name="image"),
]
