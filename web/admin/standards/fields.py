"""Forms for one item of front matter or of the library. The editor and the library's pages share them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from standards.catalogue import CATALOGUE
from standards.checking import KnownFacts, check_patterns, read_condition
from standards.facts import COMPARISONS
from values.messages import Refusal

_EMPTY_ROWS = 4


class ConditionsWidget(forms.Widget):
    """A row for each condition: a fact from the list, then "is true" or a comparison, as its type allows."""

    template_name = "admin/standards/conditions.html"
    use_fieldset = True
    known: KnownFacts = CATALOGUE

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        rows = [[*condition.split(" ", 2), "", ""][:3] for condition in [*(value or []), *[""] * _EMPTY_ROWS]]
        facts = [
            {"name": fact, "group": fact.split(".")[0], "kind": kind} for fact, kind in self.known.items()
        ]
        return {"name": name, "rows": rows, "facts": facts, "operators": list(COMPARISONS)}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        columns = [data.getlist(f"{name}_{part}") for part in ("fact", "truth", "operator", "value")]
        conditions = []
        for fact, truth, operator, value in zip(*columns, strict=False):
            if fact in self.known and self.known[fact].type == "boolean":
                conditions.append(f"{fact} == {truth}")
            elif fact:
                conditions.append(f"{fact} {operator} {value.strip()}")
        return conditions

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False


class ConditionsField(forms.Field):
    widget = ConditionsWidget

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if any(condition.endswith(" ") for condition in value):
            raise forms.ValidationError(_("Give each comparison a value."))
        try:
            for condition in value:
                read_condition(condition, self.widget.known)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class LinesField(forms.CharField):
    """A list, typed with one value on each line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": 5, "spellcheck": "false"}), **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class PatternsField(LinesField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Files"),
            help_text=_("One pattern on each line, as in .gitignore: README*, docs/, *.py, !vendor/**."),
        )

    def clean(self, value: Any) -> list[str]:
        patterns = super().clean(value)
        try:
            check_patterns(patterns)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return patterns


def _amount(label: Any, help_text: Any = "") -> forms.RegexField:
    return forms.RegexField(
        r"^[0-9]{1,6}(\.[0-9]{1,6})?%?$",
        label=label,
        help_text=help_text,
        required=False,
        strip=True,
        error_messages={"invalid": _("Write points, like 4, or a share, like 30%.")},
    )


class RuleFields(forms.Form):
    id = forms.CharField(label=_("Name"), max_length=100, help_text=_("Reports show it, like ai-log-short."))
    when = ConditionsField(label=_("When all of these hold"))
    at_most = _amount(_("At most"), _("Points, like 4, or a share, like 30%."))
    at_least = _amount(_("At least"))
    why = forms.CharField(label=_("What it means"), required=False)
    remedy = forms.CharField(label=_("How a team avoids it"), required=False)

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if self.cleaned_data.get("at_most") == self.cleaned_data.get("at_least") == "":
            self.add_error("at_most", _("Fill in “At most”, “At least” or both."))
        return cleaned


def filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
