"""The integrity check, its starter repositories, and each flag with the code side by side."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from contests.models import Contest
from entries.storing import open_snapshot
from integrity.checking import add_starter, coverage_of, decide_flag, remove_starter, start_check
from integrity.models import Flag, Starter
from integrity.similarity.places import Lines, Passage
from reviews.corpus import Corpus
from web.highlighting import Line, source_lines
from web.pages.frame import organised, page_of, render_tab
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest, flags_organised_by

Side = tuple[Lines, list[Line]]

LONGEST_PASSAGE = 150  # lines


class StarterForm(forms.Form):
    url = forms.CharField(
        label=_("Address of a starter repository"),
        help_text=_("The address of a branch or a folder works too."),
    )


class DecisionForm(forms.Form):
    state = forms.ChoiceField(choices=Flag.State.choices)
    note = forms.CharField(label=_("Note"), max_length=5000, widget=forms.Textarea({"rows": 3}))


def integrity(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    form = StarterForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            add_starter(contest, form.cleaned_data["url"])
            messages.success(request, _("The starter is added. The next check leaves its code out."))
            return redirect("integrity", pk)
    state = request.GET.get("state")
    shown = state if state in Flag.State.values else Flag.State.OPEN
    flags = flags_organised_by(request.user).filter(contest=contest, state=shown).defer("passages")
    starters = list(contest.starters.defer("fingerprints"))
    coverage = coverage_of(contest)
    context = {
        "coverage": coverage,
        "busy": coverage.running or any(starter.fetching for starter in starters),
        "states": Flag.State.choices,
        "shown": shown,
        "page": page_of(request, flags),
        "starters": starters,
        "form": form,
    }
    return render_tab(request, contest, "integrity/flags.html", context)


@require_POST
def check(request: SignedInRequest, pk: int) -> HttpResponse:
    with showing_refusal(request):
        start_check(organised(request, pk))
    return redirect("integrity", pk)


@require_POST
def drop_starter(request: SignedInRequest, pk: int) -> HttpResponse:
    starter = get_object_or_404(Starter, pk=pk, contest__in=Contest.objects.organised_by(request.user))
    remove_starter(starter)
    return redirect("integrity", starter.contest_id)


def flag(request: SignedInRequest, pk: int) -> HttpResponse:
    flag = get_object_or_404(flags_organised_by(request.user), pk=pk)
    form = DecisionForm(request.POST or None)
    if form.is_valid():
        decide_flag(flag, by=request.user, **form.cleaned_data)
        messages.success(request, _("Your decision is recorded. No score has changed."))
        return redirect("integrity", flag.contest_id)
    page = page_of(request, flag.passages, 5)
    context = {
        "flag": flag,
        "contest": flag.contest,
        "form": form,
        "page": page,
        "passages": _side_by_side(flag, list(page)),
    }
    return render(request, "integrity/flag.html", context)


def _side_by_side(flag: Flag, passages: list[Passage]) -> list[tuple[Side, Side]]:
    if not (flag.other and passages):
        return []
    with open_snapshot(flag.submission) as first, open_snapshot(flag.other) as second:
        left, right = Corpus(first), Corpus(second)
        return [(_side(left, each.first), _side(right, each.second)) for each in passages]


def _side(corpus: Corpus, place: Lines) -> Side:
    text = corpus.lines(place.path)[place.start - 1 : place.end][:LONGEST_PASSAGE]
    lines = source_lines(place.path, text, range(0))
    return place, [line._replace(number=number) for number, line in enumerate(lines, place.start)]
