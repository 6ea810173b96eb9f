"""Who may do what with Standards and the library. Organisers hold none of Django's model permissions."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest


class OwnedAdmin(admin.ModelAdmin[Any]):
    """An organiser reads the shared rows and changes their own."""

    actions = None

    class Media:
        css = {"all": ["web/standard-editor.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.visible_to(request.user)
        return rows

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff and (obj is None or owns(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and owns(request, obj)

    def original_to_copy(self, request: HttpRequest) -> Any:
        """The row that "Make my own copy" named, if the reader may see it."""
        return self.get_object(request, request.GET["copy"]) if "copy" in request.GET else None


def owns(request: HttpRequest, row: Any) -> bool:
    return row.owner_id is not None and (row.owner_id == request.user.pk or request.user.is_superuser)
