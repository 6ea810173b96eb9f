"""The library in the admin: a form for each kind of item."""

from typing import Any

import yaml
from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from standards.catalogue import CATALOGUE
from standards.checking import fill_variables
from standards.front_matter import ITEM_KINDS, explain
from standards.models import LibraryItem, Standard
from standards.publishing import body_of, install_presets, library_of, resolve_standard
from values.messages import Refusal
from values.text import fold
from web.admin.standards.access import OwnedAdmin
from web.admin.standards.fields import LinesField, PatternsField, RuleFields, filled

_BY_NAME = _("The whole name, or a part of it. Letter case and spaces do not matter.")


class ItemForm(forms.ModelForm[LibraryItem]):
    """Its fields are those of the item's body. The row's key and prefix are derived from that."""

    kind: LibraryItem.Kind
    owner_id: int | None  # of a new item; set by the admin for each request

    category = forms.CharField(
        label=_("Category prefix"),
        max_length=100,
        required=False,
        help_text=_(
            "track2-ide serves every tag that starts so. Leave it empty to serve all your Standards."
        ),
    )

    class Meta:
        model = LibraryItem
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(self.instance.body or {})

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        try:
            item = ITEM_KINDS[self.kind].model_validate(filled(self.cleaned_data))
        except ValidationError as error:
            raise forms.ValidationError([str(explain(each)) for each in error.errors()]) from error
        row = self.instance
        if row.pk is None:
            row.kind, row.owner_id = self.kind, self.owner_id
        elif row.owner_id is None and (row.category, row.key) != (item.category, item.identity):
            raise forms.ValidationError(
                gettext("A built-in item keeps its name and prefix. Make a copy instead.")
            )
        row.category, row.key, row.body = item.category, item.identity, body_of(item)
        _check_is_distinct(row)
        if row.owner_id is None:
            _check_presets_still_resolve(row)
        return cleaned


def _check_is_distinct(row: LibraryItem) -> None:
    siblings = LibraryItem.objects.filter(owner=row.owner_id, kind=row.kind, category=row.category)
    if fold(row.key) in map(fold, siblings.exclude(pk=row.pk).values_list("key", flat=True)):
        raise forms.ValidationError(
            gettext("You already have an item with this name and prefix. Edit that one.")
        )


def _check_presets_still_resolve(row: LibraryItem) -> None:
    library = library_of(None, row)
    try:
        for preset in Standard.objects.filter(owner=None):
            resolve_standard(preset, library)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class GuidelineForm(ItemForm):
    kind = LibraryItem.Kind.GUIDELINE
    key = forms.CharField(label=_("Dimension"), help_text=_BY_NAME)
    text = forms.CharField(
        label=_("What the model is told"),
        widget=forms.Textarea({"rows": 16}),
        help_text=_("${dim.maxScore} becomes the dimension's points, and ${dim.name} its name."),
    )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        try:
            fill_variables(text, name="", points="")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return text


class FilterForm(ItemForm):
    kind = LibraryItem.Kind.FILTER
    key = forms.CharField(label=_("Dimension"), help_text=_BY_NAME)
    patterns = PatternsField()


class CriterionForm(ItemForm):
    kind = LibraryItem.Kind.CRITERION
    dimension = forms.CharField(label=_("Dimension"), required=False, help_text=_BY_NAME)
    key = forms.CharField(
        label=_("Criterion"), required=False, help_text=_("Leave it empty for all of them.")
    )
    proof = forms.ChoiceField(
        label=_("Proof"),
        required=False,
        choices=[
            ("", "—"),
            ("any", _("Lines of any file")),
            ("document", _("Lines of a document")),
            ("code", _("Lines of code, not a README or a comment")),
            ("checked", _("What was examined, where nothing wrong was found")),
            ("chain", _("Each link from the entry point to the result")),
        ],
    )
    terms = LinesField(label=_("Search terms"), required=False, help_text=_("One on each line."))
    facts = forms.MultipleChoiceField(
        label=_("Facts to show the model"),
        required=False,
        choices=lambda: [(name, f"{kind.label} · {name}") for name, kind in CATALOGUE.items()],
    )


class RuleForm(ItemForm, RuleFields):
    kind = LibraryItem.Kind.RULE
    dimension = forms.CharField(label=_("Dimension"), help_text=_BY_NAME)
    criterion = forms.CharField(
        label=_("Criterion"), required=False, help_text=_("Leave it empty to cap the whole dimension.")
    )


FORMS: dict[str, type[ItemForm]] = {
    form.kind: form for form in (GuidelineForm, FilterForm, CriterionForm, RuleForm)
}


@admin.register(LibraryItem)
class LibraryItemAdmin(OwnedAdmin):
    change_form_template = "admin/standards/library_item.html"
    change_list_template = "admin/standards/library.html"
    list_display = ["key", "kind", "category", "belongs_to"]
    list_filter = ["kind", "category"]
    list_select_related = ["owner"]
    search_fields = ["key", "category"]

    @admin.display(description=_("owner"), ordering="owner")
    def belongs_to(self, item: LibraryItem) -> str:
        return str(item.owner) if item.owner else gettext("Built in")

    @admin.display(description=_("content"))
    def content(self, item: LibraryItem) -> str:
        text = item.body.get("text") or yaml.safe_dump(item.body, allow_unicode=True, sort_keys=False)
        return format_html('<pre class="item-content">{}</pre>', text)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser or super().has_change_permission(request, obj)

    def form_for(self, request: HttpRequest, obj: LibraryItem | None) -> type[ItemForm]:
        like = obj or self.original_to_copy(request)
        return FORMS.get(like.kind if like else request.GET.get("kind", ""), GuidelineForm)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if not self.has_change_permission(request, obj):
            return ["kind", "category", "content"]
        return [name for name in ITEM_KINDS[self.form_for(request, obj).kind].model_fields if name != "line"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        if not self.has_change_permission(request, obj):
            return forms.modelform_factory(LibraryItem, fields=[])
        return type("ItemForm", (self.form_for(request, obj),), {"owner_id": request.user.pk})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        original = self.original_to_copy(request)
        return dict(original.body) if original else {}

    def save_model(self, request: HttpRequest, obj: LibraryItem, form: Any, change: bool) -> None:
        obj.save()
        if obj.owner_id is None:
            install_presets()
