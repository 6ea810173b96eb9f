"""A Standard as a file to keep."""

from contextlib import suppress

from django.http import HttpResponse
from django.utils.text import slugify

from standards.editing import set_setting
from standards.problems import Faulty
from web.attachments import attachment


def download(name: str, source: str, tags: list[str]) -> HttpResponse:
    """Tags go into the text, so that the file is whole by itself."""
    with suppress(Faulty):  # a draft with broken settings is exported as it stands
        source = set_setting(source, "tags", tags) if tags else source
    return attachment(f"{slugify(name, True) or 'standard'}.md", source, "text/markdown; charset=utf-8")
