"""The first organiser's account, and the checklist that leads to an open contest."""

from typing import Any

from django import forms
from django.contrib.auth import login, password_validation
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.first_run import make_first_organiser, opens_first_run
from accounts.models import User
from contests.models import Contest
from web.pages.frame import organised, render_tab
from web.pages.organising.checklist import contest_items, service_items
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest


class FirstOrganiserForm(forms.ModelForm[User]):
    email = forms.EmailField(label=_("Mail address"), max_length=254)
    password1 = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    password2 = forms.CharField(
        label=_("Password, again"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": ""}

    def clean_password2(self) -> None:
        password = self.cleaned_data["password2"]
        if password != self.cleaned_data.get("password1"):
            raise forms.ValidationError(_("The two passwords differ."))
        password_validation.validate_password(password, User(username=self.cleaned_data.get("username", "")))
        self.instance.set_password(password)

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


@login_not_required
@sensitive_post_parameters()
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_run(token):
        return render(request, "organising/first_run.html", status=404)
    form = FirstOrganiserForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            make_first_organiser(form.instance)
            login(request, form.instance)
            return redirect("setup")
    return render(request, "organising/first_run.html", {"form": form})


def setup(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    if newest := Contest.objects.organised_by(request.user).first():
        return redirect("contest-setup", newest.pk)
    return render(request, "organising/setup.html", _checklist(request.user, None))


def contest_setup(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    return render_tab(request, contest, "organising/contest_setup.html", _checklist(request.user, contest))


def _checklist(user: User, contest: Contest | None) -> dict[str, Any]:
    items = contest_items(user, contest)
    next_item = next((item for item in items if item.state == "to_do"), None)
    return {"contest_items": items, "service_items": service_items(), "next_item": next_item}


urlpatterns = [
    path("first-run/<str:token>/", first_run, name="first-run"),
    path("setup/", setup, name="setup"),
    path("contests/<int:pk>/setup/", contest_setup, name="contest-setup"),
]
