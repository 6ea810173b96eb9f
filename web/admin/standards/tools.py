"""The editor's dialogs. Each is a form that turns the text in the editor into new text, and saves nothing."""

from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from standards.checking import known_facts
from standards.draft import Draft, read_draft, tidy
from standards.editing import add_item, set_setting
from standards.files import source_of
from standards.journey_import import import_journeys
from standards.limits import StandardLimits
from standards.problems import brief
from web.admin.standards.fields import ConditionsWidget, PatternsField, RuleFields, filled


class Tool(forms.Form):
    title: Promise
    action: Promise = _("Add")
    replaces_text = False

    def __init__(self, source: str, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id="tool_%s", label_suffix="")
        self.source = source
        if not self.replaces_text:
            self.offer_choices(read_draft(source))

    def offer_choices(self, draft: Draft) -> None:
        """Fills the form's lists from the text as it now stands."""

    def new_source(self) -> str:
        raise NotImplementedError


class OpenFile(Tool):
    title, action, replaces_text = _("Open a file"), _("Replace the text"), True
    file = forms.FileField(
        label=_("File"),
        help_text=_("Markdown, or a CSV or Excel table with the columns Dimension, Criterion and Points."),
    )

    def new_source(self) -> str:
        file = self.cleaned_data["file"]
        return tidy(source_of(file.name, _read(file)))


class ImportJourneys(Tool):
    title, action = _("Import journeys"), _("Import")
    file = forms.FileField(
        label=_("File"), help_text=_("An e2e-cases.json. It replaces any journeys in the text.")
    )

    def new_source(self) -> str:
        journeys = import_journeys(_read(self.cleaned_data["file"]))
        cases = [
            journey.model_dump(mode="json", by_alias=True, exclude_defaults=True) for journey in journeys
        ]
        return set_setting(self.source, "journeys", cases)


class AddRule(Tool, RuleFields):
    title = _("Add a rule")
    target = forms.ChoiceField(label=_("Applies to"))
    field_order = ["id", "target"]

    def offer_choices(self, draft: Draft) -> None:
        self.targets: dict[str, dict[str, str]] = {}
        groups = []
        for outer, dimension in enumerate(draft.outline.dimensions):
            choices = [(f"{outer}", gettext("%(name)s, as a whole") % {"name": dimension.name})]
            self.targets[f"{outer}"] = {"dimension": dimension.name}
            for inner, criterion in enumerate(dimension.criteria):
                choices.append((f"{outer}.{inner}", brief(criterion.name)))
                self.targets[f"{outer}.{inner}"] = {"dimension": dimension.name, "criterion": criterion.name}
            groups.append((dimension.name, choices))
        cast(forms.ChoiceField, self.fields["target"]).choices = groups
        widget = cast(ConditionsWidget, self.fields["when"].widget)
        widget.known = known_facts(draft.header.matter.facts, draft.journeys)

    def new_source(self) -> str:
        values = filled(self.cleaned_data)
        rule = {"id": values.pop("id"), **self.targets[values.pop("target")], **values}
        return add_item(self.source, "rules", rule)


class AddFilter(Tool):
    title = _("Choose the files that a dimension starts from")
    key = forms.ChoiceField(label=_("Dimension"))
    patterns = PatternsField()

    def offer_choices(self, draft: Draft) -> None:
        names = [dimension.name for dimension in draft.outline.dimensions]
        cast(forms.ChoiceField, self.fields["key"]).choices = [(name, name) for name in names]

    def new_source(self) -> str:
        return add_item(self.source, "filters", self.cleaned_data)


class AddFact(Tool):
    title = _("Declare a fact for rules to use")
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("One word, like has_slides."))
    kind = forms.ChoiceField(
        label=_("What it tells"),
        choices=[
            ("exists", _("Whether such a file exists")),
            ("count", _("How many such files there are")),
            ("occurs", _("Whether a pattern occurs in such a file")),
        ],
    )
    patterns = PatternsField()
    pattern = forms.CharField(label=_("Pattern"), required=False, help_text=_("A regular expression."))

    def new_source(self) -> str:
        fact = filled(self.cleaned_data)
        fact["files"] = fact.pop("patterns")
        return add_item(self.source, "facts", fact)


TOOLS: dict[str, type[Tool]] = {
    "open": OpenFile,
    "journeys": ImportJourneys,
    "rule": AddRule,
    "filter": AddFilter,
    "fact": AddFact,
}


def _read(file: UploadedFile) -> bytes:
    StandardLimits().check_size(file.size or 0)
    return bytes(file.read())
