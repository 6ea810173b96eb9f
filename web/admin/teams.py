"""Teams, where an organiser gives one of them a later deadline."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from contests.models import Contest
from contests.times import useless_extension
from entries.models import Team
from entries.teams import members_of
from web.admin.contests import ForOrganisers
from web.admin.times import LocalTimeField


class ExtensionForm(forms.ModelForm[Team]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["extended_until"]
        assert isinstance(field, LocalTimeField)
        field.zone = self.instance.contest.time_zone
        field.label = gettext("Extended until (%(zone)s)") % {"zone": field.zone}

    def clean_extended_until(self) -> Any:
        if problem := useless_extension(self.instance.contest, self.cleaned_data["extended_until"]):
            raise forms.ValidationError(str(problem))
        return self.cleaned_data["extended_until"]


@admin.register(Team)
class TeamAdmin(ForOrganisers, admin.ModelAdmin[Team]):
    form = ExtensionForm
    actions = None
    fields = ["contest", "people", "closes", "extended_until"]
    readonly_fields = ["contest", "people", "closes"]
    list_display = ["name", "contest", "extension"]
    list_filter = [("contest", admin.RelatedOnlyFieldListFilter)]
    list_per_page = 50
    search_fields = ["name"]

    def get_queryset(self, request: Any) -> QuerySet[Team]:
        organised = Contest.objects.organised_by(request.user)
        return Team.objects.filter(contest__in=organised).select_related("contest")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    @admin.display(description=_("members"))
    def people(self, team: Team) -> str | None:
        return ", ".join(map(str, members_of(team))) or None

    @admin.display(description=_("contest closes"))
    def closes(self, team: Team) -> str:
        closes = team.contest.closes_at
        return team.contest.local_time(closes) if closes else gettext("No deadline")

    @admin.display(description=_("extension"), ordering="extended_until")
    def extension(self, team: Team) -> str | None:
        return team.contest.local_time(team.extended_until) if team.extended_until else None
