"""Showing a verb's refusal to the person who asked for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from values.messages import Refusal


@contextmanager
def showing_refusal(where: HttpRequest | BaseForm) -> Iterator[None]:
    """At the top of a form, which keeps what was typed; or else on the next page."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(where, BaseForm):
            where.add_error(None, str(refusal))
        else:
            messages.error(where, str(refusal))
