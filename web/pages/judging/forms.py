"""The judging pages' forms, and how a form that is only a row of a page reports its faults."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from contests.editing import versions_for
from contests.models import Contest, Role, Track
from contests.roles import people
from judging.models import Policy
from judging.rereviews import model_of
from values.messages import Refusal, say

LONGEST_TEXT = 10_000


def cleaned(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise Refusal(say("%(field)s: %(fault)s", field=str(form[name].label), fault=str(errors[0])))
    return form.cleaned_data


class PolicyForm(forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = [
            *("judges_an_entry", "average", "tie_break", "prize_places", "finalists"),
            *("hides_machine", "machine_alone"),
        ]


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), required=False, max_length=LONGEST_TEXT)


class RevisionForm(forms.Form):
    revision = forms.IntegerField()


class CommentForm(RevisionForm):
    comment = forms.CharField(label=_("Comment"), required=False, max_length=LONGEST_TEXT)


class MarkForm(CommentForm, ReasonForm):
    key = forms.CharField()
    points = forms.DecimalField(label=_("Points"), required=False, max_digits=20)


class FactForm(RevisionForm, ReasonForm):
    name = forms.CharField()
    answer = forms.CharField(label=_("Answer"), max_length=200)


class WaiverForm(ReasonForm):
    rule = forms.CharField(label=_("Rule"))


class JudgeForm(ReasonForm):
    def __init__(self, contest: Contest, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["judge"] = forms.ModelChoiceField(people(contest, Role.Kind.JUDGE), label=_("Judge"))


class PanelForm(forms.Form):
    def __init__(self, track: Track, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"judges": list(track.seats.values_list("judge", flat=True))})
        self.fields["judges"] = forms.ModelMultipleChoiceField(
            people(track.contest, Role.Kind.JUDGE).order_by("username"),
            label=_("Judges of this track"),
            help_text=_("With nobody ticked, every judge of the contest judges it."),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class RereviewForm(forms.Form):
    model = forms.CharField(
        label=_("Model"),
        required=False,
        max_length=200,
        help_text=_("Its name at the connected endpoint. Leave this empty for the usual one."),
    )

    def __init__(self, track: Track, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"version": track.version_id, "model": model_of(track)})
        self.fields["version"] = forms.ModelChoiceField(
            versions_for(user, track.contest),
            label=_("Standard"),
            empty_label=None,
        )
        self.order_fields(["version"])
