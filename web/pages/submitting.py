"""The submission form."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from contests.models import Contest, Role, Track
from entries.models import Team
from entries.submitting import submit_entry
from entries.teams import create_team, team_of
from web.offers import offer_from
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest


def _text(label: Any, help_text: Any = "", **options: Any) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=2000, **options)


class SubmitForm(forms.Form):
    team_name = forms.CharField(label=_("Team name"), max_length=200)
    track = forms.ModelChoiceField(Track.objects.none(), label=_("Track"), widget=forms.RadioSelect)
    url = _text(
        _("Repository"), _("Paste its address. It may point to a branch, a tag, a commit or a folder.")
    )
    ref = _text(
        _("Branch, tag or commit"), _("Leave empty for the one in the address, or else the default branch.")
    )
    base_branch = _text(
        _("Base branch"), _("For an upgrade: the branch that holds the code you started from.")
    )
    token = _text(
        _("Read-only token"),
        _("Kept encrypted, and deleted as soon as the commit has been fetched."),
        widget=forms.PasswordInput({"autocomplete": "one-time-code"}),
    )
    token_user = _text(_("Account name"), _("Gitee needs this; GitHub and GitLab do not."))
    upload = forms.FileField(label=_("Zip file"), required=False, widget=forms.FileInput({"accept": ".zip"}))
    install = _text(
        _("Install command"), _("Leave these empty for Node, Python and static sites, which we detect.")
    )
    build = _text(_("Build command"))
    test = _text(_("Test command"))
    start = _text(_("Start command"))
    port = forms.IntegerField(label=_("Port"), required=False, min_value=1, max_value=65535)
    dry_run = forms.BooleanField(required=False)

    SECTIONS = (
        (_("Branches"), ("ref", "base_branch")),
        (_("A private repository"), ("token", "token_user")),
        (_("Upload a zip instead"), ("upload",)),
        (_("How to install and start it"), ("install", "build", "test", "start", "port")),
    )

    def __init__(self, contest: Contest, team: Team | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        tracks = contest.tracks.select_related("version")
        self.fields["track"].queryset = tracks  # type: ignore[attr-defined]
        self.asks_for_base = any(track.version.rubric.needs_base for track in tracks)
        if len(tracks) == 1:
            self.initial["track"] = tracks[0].pk
        if team:
            del self.fields["team_name"]

    def sections(self) -> Iterator[tuple[object, list[forms.BoundField], bool]]:
        """Each with whether it starts open."""
        for title, names in self.SECTIONS:
            fields = [self[name] for name in names]
            needed = "base_branch" in names and self.asks_for_base
            yield title, fields, needed or any(field.errors or field.value() for field in fields)


@sensitive_post_parameters()
def submit(request: SignedInRequest, pk: int) -> HttpResponse:
    arrived_at = timezone.now()
    contest = get_object_or_404(Contest.objects.where(request.user, Role.Kind.CONTESTANT), pk=pk)
    team = team_of(request.user, contest)
    initial = _last_time(request, team)
    form = SubmitForm(contest, team, request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            team = team or create_team(contest, request.user, form.cleaned_data["team_name"])
            form.fields.pop("team_name", None)
            offer = offer_from(form.cleaned_data)
            submission = submit_entry(team, form.cleaned_data["track"], offer, request.user, arrived_at)
            if submission.dry_run:
                return redirect("dry-run", submission.pk)
            messages.success(request, _("Submitted. This page is your receipt."))
            return redirect(submission.entry)
    return render(request, "entries/submit.html", {"contest": contest, "team": team, "form": form})


def _last_time(request: SignedInRequest, team: Team | None) -> dict[str, Any]:
    """The form as the team last filled it in for the track that the address names."""
    track = request.GET.get("track", "")
    entries = {str(entry.track_id): entry for entry in team.entries.all()} if team else {}
    if track not in entries:
        return {"track": track}
    last = entries[track].submissions.exclude(commit="").first()
    initial = {"track": track} | (last.commands.model_dump() if last else {})
    if last and (pin := last.pin):
        url = f"{pin.url}/tree/{pin.ref}/{pin.folder}" if pin.folder else pin.url
        initial |= {"url": url, "ref": pin.ref, "base_branch": pin.base_branch}
    return initial


urlpatterns = [path("contests/<int:pk>/submit/", submit, name="submit")]
