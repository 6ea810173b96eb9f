"""The pages of published versions."""

from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from standards.models import StandardVersion
from web.admin.standards.access import OwnedAdmin
from web.admin.standards.download import download
from web.admin.standards.preview import changes_between, outline_of


@admin.register(StandardVersion)
class StandardVersionAdmin(OwnedAdmin):
    change_form_template = "admin/standards/version.html"
    fields = ["tag"]
    list_display = ["standard", "tag", "number", "published_at"]
    list_select_related = ["standard"]
    search_fields = ["standard__name", "tag"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        version = context["original"]
        others = version.standard.versions.exclude(pk=version.pk).defer("source", "rubric_json")
        chosen = [other for other in others if str(other.pk) == request.GET.get("against")]
        against = chosen[0] if chosen else others.filter(tag=version.tag, number__lt=version.number).first()
        context |= {
            "title": str(version),
            "subtitle": None,
            "preview": outline_of(version.rubric),
            "others": others,
            "against": against,
            "changes": list(changes_between(against.rubric, version.rubric)) if against else [],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self.export_view)
        return [
            path("<int:pk>/export/", export, name="standards_standardversion_export"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        version = self.get_object(request, str(pk))
        if version is None:
            raise Http404
        return download(f"{version.tag}-v{version.number}", version.source, [version.tag])
