"""Contests and their tracks, for those who organise them."""

from typing import Any

from django.contrib import admin
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest

from contests.models import Contest, Role, Track
from contests.roles import grant_role
from standards.models import StandardVersion


class ForOrganisers:
    """Organisers hold no Django permissions. `get_queryset` keeps each to their own contests."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class TrackInline(ForOrganisers, admin.TabularInline[Track, Contest]):
    model = Track
    extra = 1

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> Any:
        kwargs["queryset"] = StandardVersion.objects.visible_to(request.user).select_related("standard")
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


@admin.register(Contest)
class ContestAdmin(ForOrganisers, admin.ModelAdmin[Contest]):
    inlines = [TrackInline]

    def get_queryset(self, request: Any) -> QuerySet[Contest]:
        return Contest.objects.organised_by(request.user)

    def save_model(self, request: Any, obj: Contest, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        grant_role(obj, request.user, Role.Kind.ORGANISER)
