import json
import logging
import sys

from django.test import RequestFactory
from django.urls import resolve, reverse

from operations.logs import Formatter


def line(message, formatter=None, **fields):
    record = logging.makeLogRecord({"name": "jobs", "levelname": "ERROR", "msg": message, **fields})
    return (formatter or Formatter(as_json=True)).format(record)


def test_a_record_is_one_line_of_json_with_its_fields():
    written = line("Two\nlines", job="fetch(3)", seconds=1.5)
    assert "\n" not in written
    assert json.loads(written).items() >= {"message": "Two\nlines", "job": "fetch(3)", "seconds": 1.5}.items()


def test_no_configured_secret_reaches_a_message_or_a_traceback(monkeypatch):
    monkeypatch.setenv("PROOFMARK_LLM_API_KEY", "sk-sample-key")
    monkeypatch.setenv("DATABASE_URL", "postgres://name:sample%21password@host/db")
    try:
        raise OSError("sk-sample-key, sample!password, the-generated-key")
    except OSError:
        for as_json in (True, False):
            formatter = Formatter(as_json, ["the-generated-key"])
            written = line("At https://team:token@git.example.org/x", formatter, exc_info=sys.exc_info())
            assert "At https://[hidden]@git.example.org/x" in written
            assert "OSError: [hidden], [hidden], [hidden]" in written


def test_an_error_on_an_invitation_does_not_give_the_invitation_away():
    request = RequestFactory().get(reverse("invitation", args=["0123456789abcdef"]))
    request.resolver_match = resolve(request.path)
    written = json.loads(line(f"Internal Server Error: {request.path}", request=request))
    assert (
        written["message"] == f"Internal Server Error: {request.path.replace('0123456789abcdef', '[hidden]')}"
    )
