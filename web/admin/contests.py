"""Contests, their tracks and their git credentials, for those who organise them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import DateTimeField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.sealing import seal
from contests.editing import save_contest, versions_for
from contests.models import Contest, GitCredential, Track, time_zones
from web.admin.times import LocalTimeField


class ForOrganisers:
    """Organisers hold no Django permissions. `get_queryset` keeps each to their own contests."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, DateTimeField):
            label = str(db_field.verbose_name).capitalize()
            return LocalTimeField(label=label, help_text=db_field.help_text, required=False)
        return super().formfield_for_dbfield(db_field, request, **kwargs)  # type: ignore[misc]


class TrackInline(ForOrganisers, admin.StackedInline[Track, Contest]):
    model = Track

    def get_extra(self, request: HttpRequest, obj: Contest | None = None, **kwargs: Any) -> int:
        return 0 if obj and obj.tracks.exists() else 1

    def get_formset(self, request: Any, obj: Contest | None = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form.base_fields["version"] = forms.ModelChoiceField(
            versions_for(request.user, obj),
            label=_("Standard"),
            help_text=_(
                "A preset, or a Standard that you have published, with its category tag and version."
            ),
        )
        return formset


class CredentialForm(forms.ModelForm[GitCredential]):
    token = forms.CharField(
        label=_("Read-only token"),
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is stored encrypted and never shown again. Leave empty to keep the present one."),
    )

    class Meta:
        model = GitCredential
        fields = ["host", "username"]

    def clean_token(self) -> str:
        token: str = self.cleaned_data["token"]
        if token:
            self.instance.sealed_token = seal(token)
        elif not self.instance.pk or "host" in self.changed_data:  # a stored token never goes to a new host
            raise forms.ValidationError(_("Give the token for this host."))
        return token


class CredentialInline(ForOrganisers, admin.StackedInline[GitCredential, Contest]):
    model = GitCredential
    form = CredentialForm
    extra = 0
    verbose_name_plural = _("Git credentials, for private repositories (optional)")


class ContestForm(forms.ModelForm[Contest]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        typed = self["time_zone"].value()
        for field in self.fields.values():
            if isinstance(field, LocalTimeField):
                field.zone = typed if (typed, typed) in time_zones() else self.instance.time_zone


@admin.register(Contest)
class ContestAdmin(ForOrganisers, admin.ModelAdmin[Contest]):
    form = ContestForm
    inlines = [TrackInline, CredentialInline]
    actions = None
    list_display = ["name", "opens", "closes"]
    search_fields = ["name"]
    fieldsets = [
        (None, {"fields": ["name", "description"]}),
        (
            _("Dates"),
            {
                "description": _("Type the times as a clock in this time zone shows them."),
                "fields": ["time_zone", "opens_at", "closes_at", "grace_minutes"],
            },
        ),
        (_("Limits"), {"fields": ["quota", "spending_limit"]}),
    ]

    def get_queryset(self, request: Any) -> QuerySet[Contest]:
        return Contest.objects.organised_by(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("opens"), ordering="opens_at")
    def opens(self, contest: Contest) -> str | None:
        return contest.local_time(contest.opens_at) if contest.opens_at else None

    @admin.display(description=_("closes"), ordering="closes_at")
    def closes(self, contest: Contest) -> str | None:
        return contest.local_time(contest.closes_at) if contest.closes_at else None

    @method_decorator(sensitive_post_parameters())
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: Any, obj: Contest, form: Any, change: bool) -> None:
        save_contest(obj, request.user, form.fields)

    def response_post_save_add(self, request: HttpRequest, obj: Contest) -> Any:
        return redirect("contest-setup", obj.pk)

    response_post_save_change = response_post_save_add
