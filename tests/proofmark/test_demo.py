"""`proofmark demo`, as `./run` starts it: with no settings, and through the real workers and sandbox."""

import json
import signal
import socket
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest

from tests.support.service import running

PATIENCE_SECONDS = 240


def get(service, token, path):
    with urlopen(Request(service.url + path, headers={"Authorization": f"Token {token}"})) as response:
        return json.load(response)


def listed(service, token, name):
    return get(service, token, f"/api/v1/{name}/")["results"]


def once_listed(service, token, name):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := listed(service, token, name):
            return found
        time.sleep(0.5)
    raise AssertionError(f"The demo made no {name}.")


def test_the_demo_reaches_reports_stops_on_ctrl_c_and_keeps_its_data(tmp_path):
    env = {"PROOFMARK_HOME": str(tmp_path / "home")}
    with running("demo", env=env) as service:
        accounts = json.loads((tmp_path / "home/demo-accounts.json").read_text())
        tokens = {account["role"]: account["token"] for account in accounts}
        [flag] = once_listed(service, tokens["organiser"], "flags")  # the last thing that the demo makes
        everything = listed(service, tokens["organiser"], "entries")
        first_seven = sorted(everything, key=lambda entry: entry["id"])[:7]
        entries = {entry["team_name"].removeprefix("Sample: "): entry for entry in first_seven}
        reports = {
            name: get(service, tokens["judge"], f"/api/v1/reviews/{entry['review']}/report/")
            for name, entry in entries.items()
        }
        own = listed(service, tokens["contestant"], "entries")
        [result] = listed(service, tokens["contestant"], "results")
        [appeal] = listed(service, tokens["contestant"], "appeals")
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(30) == 0
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(service.url).port))

    assert (tmp_path / "home").stat().st_mode & 0o777 == 0o700
    assert len(reports) == 7
    assert [entry["state"] for entry in everything] == ["done"] * 10
    assert {entry["team_name"]: entry["total"] for entry in own} == {
        "Sample: weak": None,
        "Sample: broken-start": None,
    }
    assert (result["team_name"], result["rank"]) == ("Sample: broken-start", 3)
    assert appeal["grounds"].startswith("Sample appeal")
    assert flag["kind"] == "same-repository"
    assert reports["upgrade"]["diff"]["files"]
    assert reports["web-app"]["run"]["screenshots"]
    assert reports["web-app"]["facts"]["run.start_ok"]["value"] is True
    assert reports["broken-start"]["facts"]["run.start_ok"]["value"] is False

    with running("demo", env=env) as service:
        assert json.loads((tmp_path / "home/demo-accounts.json").read_text()) == accounts
        assert listed(service, tokens["organiser"], "entries") == everything
