"""Trying a Standard's draft on one repository, and reading what it made of it."""

from copy import deepcopy
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from standards.models import Standard
from standards.rubric import Rubric
from trials.models import Trial
from trials.trying import open_trial_snapshot, rubrics_of, start_trial
from values.messages import Refusal
from web.offers import offer_from
from web.pages.refusals import showing_refusal
from web.pages.source import file_context
from web.pages.submitting import SubmitForm
from web.visibility import SignedInRequest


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
    return render(request, "organising/trial.html", {"trial": trial, "report": trial.report})


def source(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    trial = _finished(request, pk)
    with open_trial_snapshot(trial) as snapshot:
        context = file_context(request, snapshot, name)
    return render(request, "organising/trial_source.html", context | {"trial": trial})


def image(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    screenshot = get_object_or_404(_finished(request, pk).screenshots, name=name)
    return HttpResponse(bytes(screenshot.content), content_type="image/png")


def _finished(request: SignedInRequest, pk: int) -> Trial:
    trials = Trial.objects.visible_to(request.user).defer("rubric", "report")
    return get_object_or_404(trials, pk=pk, state=Trial.State.DONE)


urlpatterns = [
    path("standards/<int:pk>/try/", try_standard, name="try-standard"),
    path("standard-trials/<int:pk>/", trial, name="standard-trial"),
    path("standard-trials/<int:pk>/files/<path:name>", source, name="standard-trial-source"),
    path("standard-trials/<int:pk>/images/<str:name>", image, name="standard-trial-image"),
]
