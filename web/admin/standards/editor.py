"""The Standard editor."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from standards.draft import tidy
from standards.items import split_tags
from standards.limits import StandardLimits
from standards.models import Standard, StandardVersion
from standards.problems import Faulty
from standards.publishing import publish_standard
from values.messages import Refusal
from web.admin.standards.access import OwnedAdmin
from web.admin.standards.download import download
from web.admin.standards.preview import preview_of, problems_of
from web.admin.standards.tools import TOOLS, Tool


class StandardForm(forms.ModelForm[Standard]):
    source = forms.CharField(
        label=_("Text"), strip=False, widget=forms.Textarea({"spellcheck": "false", "wrap": "off"})
    )

    class Meta:
        model = Standard
        fields = ["name", "tags", "source"]

    def clean_source(self) -> str:
        """A draft may hold any slip, so that work is never lost; only its size is checked here."""
        source = tidy(self.cleaned_data["source"])
        try:
            StandardLimits().check_size(len(source.encode()))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return source


@admin.register(Standard)
class StandardAdmin(OwnedAdmin):
    form = StandardForm
    change_form_template = "admin/standards/editor.html"
    list_display = ["name", "belongs_to", "published", "updated_at"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Standard]:
        versions = Prefetch("versions", StandardVersion.objects.defer("source", "rubric_json"))
        return super().get_queryset(request).select_related("owner").prefetch_related(versions)

    @admin.display(description=_("owner"), ordering="owner")
    def belongs_to(self, standard: Standard) -> str:
        return gettext("Preset") if standard.is_preset else str(standard.owner)

    @admin.display(description=_("published"))
    def published(self, standard: Standard) -> str:
        latest = {version.tag: version.number for version in list(standard.versions.all())[::-1]}
        return ", ".join(f"{tag} v{number}" for tag, number in sorted(latest.items())) or gettext("Not yet")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not obj.versions.exists()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        original = self.original_to_copy(request)
        if original is None:
            return {}
        name = gettext("%(name)s (copy)") % {"name": original.name}
        return {"name": name, "tags": original.tags, "source": original.source}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        standard, form = context["original"], context["adminform"].form
        context["form"] = form
        context["title"], context["subtitle"] = str(standard or gettext("New Standard")), None
        if standard and standard.is_preset:
            context["preview"] = preview_of(standard)
        else:
            typed = {name: form[name].value() or "" for name in ("source", "tags")}
            context["preview"] = preview_of(_as_typed(request, standard, typed))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Standard, form: Any, change: bool) -> None:
        if not change:
            obj.owner_id = request.user.pk
        obj.save()

    def response_add(
        self, request: HttpRequest, obj: Standard, post_url_continue: Any = None
    ) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Standard) -> HttpResponse:
        if "_publish" in request.POST:
            _publish(request, obj)
        else:
            messages.success(
                request, gettext("The draft is saved. Nothing is judged by it until you publish it.")
            )
        return redirect("admin:standards_standard_change", obj.pk)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("preview/", view(self.preview_view), name="standards_standard_preview"),
            path("tools/<slug:name>/", view(self.tool_view), name="standards_standard_tool"),
            path("<int:pk>/export/", view(self.export_view), name="standards_standard_export"),
            *super().get_urls(),
        ]

    def in_editor(self, request: HttpRequest) -> Standard:
        saved = self.get_object(request, request.POST.get("standard", ""))
        return _as_typed(request, saved, request.POST)

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        preview = preview_of(self.in_editor(request), request.POST.get("showing", ""))
        return render(request, "admin/standards/preview.html", {"preview": preview})

    def tool_view(self, request: HttpRequest, name: str) -> HttpResponse:
        if name not in TOOLS:
            raise Http404
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        standard = self.in_editor(request)
        context: dict[str, Any] = {"title": TOOLS[name].title}
        try:
            bound = (request.POST, request.FILES) if "apply" in request.POST else ()
            context["form"] = form = TOOLS[name](standard.source, *bound)
        except Faulty as faulty:
            context["problem"] = faulty.message
        else:
            context["new_source"] = _apply(form, standard) if form.is_valid() else None
        return render(request, "admin/standards/tool.html", context)

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        standard = self.get_object(request, str(pk))
        if standard is None:
            raise Http404
        return download(standard.name, standard.source, split_tags(standard.tags))


def _as_typed(request: HttpRequest, saved: Standard | None, typed: Any) -> Standard:
    """The text in the editor, as an unsaved Standard with the saved one's owner and versions."""
    return Standard(
        pk=saved.pk if saved else None,
        owner_id=saved.owner_id if saved else request.user.pk,
        source=typed.get("source", ""),
        tags=typed.get("tags", ""),
    )


def _apply(form: Tool, standard: Standard) -> str | None:
    """The new text; or None, with the reason on the form, if the change would bring a new problem."""
    known = {problem.message for problem in problems_of(standard)}
    try:
        standard.source = form.new_source()
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    for problem in [] if form.replaces_text else problems_of(standard):
        if problem.message not in known:
            form.add_error(None, str(problem.message))
    return None if form.errors else standard.source


def _publish(request: HttpRequest, standard: Standard) -> None:
    before = set(standard.versions.values_list("pk", flat=True))
    try:
        versions = publish_standard(standard, cast(User, request.user))
    except Faulty:
        messages.error(
            request, gettext("The draft is saved, but not published. The preview shows what to mend.")
        )
        return
    if new := [f"{version.tag} v{version.number}" for version in versions if version.pk not in before]:
        text = gettext(
            "Published %(versions)s. A track keeps its version until you choose the new one there."
        )
        messages.success(request, text % {"versions": ", ".join(new)})
    else:
        messages.success(
            request, gettext("The draft is saved. It scores just as the published version does.")
        )
