"""A person's own account: name, language and API token."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.i18n import set_language
from rest_framework.authtoken.models import Token

from accounts.models import User
from web.visibility import SignedInRequest


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["first_name", "last_name"]


@never_cache
def profile(request: SignedInRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("profile")
    token = Token.objects.filter(user=request.user).first()
    return render(request, "account/profile.html", {"form": form, "token": token})


@require_POST
def renew_token(request: SignedInRequest) -> HttpResponse:
    Token.objects.filter(user=request.user).delete()
    Token.objects.get_or_create(user=request.user)
    return redirect("profile")


@login_not_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """A cookie carries the choice for pages, and the account carries it for mail."""
    language = request.POST.get("language")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)


urlpatterns = [
    path("profile/", profile, name="profile"),
    path("profile/token/", renew_token, name="renew-token"),
    path("language/", choose_language, name="language"),
]
