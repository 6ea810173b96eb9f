"""A time that is typed and shown on a contest's own clock."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.dateparse import parse_datetime

from contests.times import in_zone
from values.messages import Refusal


class LocalTimeField(forms.Field):
    """The form sets `zone`."""

    zone = "UTC"
    widget = forms.TextInput({"type": "datetime-local", "step": "any"})
    default_error_messages = forms.DateTimeField.default_error_messages

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, datetime):
            return value
        local = value.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None)
        return local.isoformat(timespec="seconds" if local.second else "minutes")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            if typed := parse_datetime(value.strip()):
                return in_zone(typed, self.zone)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        except ValueError:
            pass
        raise forms.ValidationError(self.error_messages["invalid"])
