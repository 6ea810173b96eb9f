"""Accounts, for superusers alone: who may start contests, and who may sign in at all."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.models import User

FIELDS = ("username", "email", "is_active", "is_staff", "is_superuser")


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    """Neither a password nor a mail address can be set here, as either would hand over the account."""

    actions = None
    fields = list_display = FIELDS
    ordering = ["username"]
    search_fields = ["username", "email", "first_name", "last_name"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return FIELDS if obj == request.user else ("username", "email")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission
