"""Importing entries and judges. The file stays in the form, and is sent again to confirm its preview."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.mail import has_mail_server
from contests.models import Contest, Track
from entries.importing.applying import IMPORTABLE, import_table
from entries.importing.planning import Choices, Plan
from values.messages import Refusal
from web.pages.frame import organised, render_tab
from web.visibility import SignedInRequest


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("CSV or Excel file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"})
    )
    track = forms.ModelChoiceField(
        Track.objects.none(), label=_("Track for rows that name none"), required=False
    )
    mail = forms.BooleanField(label=_("Mail each person their invitation"), required=False, initial=True)
    replace = forms.BooleanField(
        label=_("Replace entries whose repository has changed"),
        help_text=_("Each is reviewed afresh, and its earlier scores no longer count."),
        required=False,
    )
    vouched = forms.BooleanField(
        label=_("Read private repositories with the contest's git credential"),
        help_text=_("Only if you know that each is its team's own, since the team can then see its files."),
        required=False,
    )

    def __init__(self, contest: Contest, kind: str, *args: Any) -> None:
        super().__init__(*args)
        self.fields["track"].queryset = contest.tracks.all()  # type: ignore[attr-defined]
        offered = {
            "track": kind == "entries" and contest.tracks.count() > 1,
            "mail": has_mail_server(),
            "replace": kind == "entries" and contest.teams.exists(),
            "vouched": kind == "entries" and contest.git_credentials.exists(),
        }
        self.fields = {name: field for name, field in self.fields.items() if offered.get(name, True)}


def imports(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    kind = request.GET["kind"] if request.GET.get("kind") in IMPORTABLE else "entries"
    if request.method != "POST":
        return render_tab(
            request, contest, "organising/import.html", {"kind": kind, "form": ImportForm(contest, kind)}
        )
    form, confirm = ImportForm(contest, kind, request.POST, request.FILES), "confirm" in request.POST
    context: dict[str, Any] = {"kind": kind, "form": form}
    if not form.is_valid():
        context["problem"] = next(iter(form.errors.values()))[0]
        return render_tab(request, contest, "organising/import.html", context)
    file = form.cleaned_data.pop("file")
    try:
        plan = import_table(contest, kind, file, Choices(**form.cleaned_data), request.user, confirm)
    except Refusal as refusal:
        return render_tab(request, contest, "organising/import.html", {"problem": refusal.message, **context})
    if not confirm:
        return render_tab(request, contest, "organising/import.html", {"plan": plan, **context})
    _report(request, plan)
    onward = redirect("dashboard" if kind == "entries" else "people", pk)
    return HttpResponseClientRedirect(onward.url) if "HX-Request" in request.headers else onward


def _report(request: SignedInRequest, plan: Plan) -> None:
    counts = {"rows": plan.new + plan.changed, "invitations": len(plan.invitees), "errors": len(plan.errors)}
    text = _(
        "Rows imported: %(rows)s. Invitations made: %(invitations)s. Rows with errors left out: %(errors)s."
    )
    messages.add_message(request, messages.WARNING if plan.errors else messages.SUCCESS, text % counts)


urlpatterns = [path("contests/<int:pk>/import/", imports, name="import")]
