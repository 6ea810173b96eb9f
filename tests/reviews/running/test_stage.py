import io
import json
import subprocess
import sys
import tarfile
import zipfile

import pytest

from reviews.running.options import RunOptions
from reviews.running.result import Run, fact_names
from standards.journeys import Journey
from standards.loading import load_rubric
from standards.rubric import Rubric
from standards.scoring import bounds_of
from tests.support.running import NO_BROWSER, host_server, run
from values.messages import Refusal

SERVER = "require('http').createServer((_, reply) => reply.end(require('greeting'))).listen(4321)"
QUICK = {"quiet_seconds": 0.3}


@pytest.fixture(scope="module")
def track():
    return load_rubric("track2-ide-new")


def values(result, *names):
    return tuple(result.facts[f"run.{name}"].value for name in names)


def step(result, name):
    return next(step for step in result.steps if step.name == name)


def caps(result, rubric):
    """The ids of the caps that fired, and of those left undecided, among the two about running."""
    bounds = [bounds_of(dimension, result.facts) for dimension in rubric.dimensions]
    ours = ("install-failed", "start-failed")
    fired = [rule.id for each in bounds for rule in each.fired if rule.id in ours]
    return fired, [rule.id for each in bounds for rule in each.undecided if rule.id in ours]


def node_app(**scripts):
    return {"package.json": json.dumps({"dependencies": {"greeting": "1.0.0"}, "scripts": scripts})}


def publish_to_npm(registry):
    packed = io.BytesIO()
    manifest = {"name": "greeting", "version": "1.0.0"}
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in {"package.json": json.dumps(manifest), "index.js": "module.exports = 'hi'"}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    listing = {
        "name": "greeting",
        "versions": {"1.0.0": manifest | {"dist": {"tarball": f"{registry.url}/g.tgz"}}},
    }
    registry.pages["/greeting"] = (200, "application/json", json.dumps(listing).encode())
    registry.pages["/g.tgz"] = (200, "application/octet-stream", packed.getvalue())


def publish_to_pypi(registry):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        wheel.writestr("greeting.py", "WORD = 'hi'")
        wheel.writestr("greeting-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: greeting\nVersion: 1\n")
        wheel.writestr("greeting-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("greeting-1.dist-info/RECORD", "")
    name = "/greeting-1-py3-none-any.whl"
    registry.pages["/simple/greeting/"] = (200, "text/html", f'<a href="{name}">wheel</a>'.encode())
    registry.pages[name] = (200, "application/octet-stream", packed.getvalue())


def test_a_node_app_installs_from_a_mirror_starts_and_has_its_tests_counted(track):
    tests = (
        "const { test } = require('node:test'); test('a', () => {}); test('b', () => { throw Error('no') })"
    )
    files = node_app(start="node server.js", test="node --test") | {"server.js": SERVER, "a.test.js": tests}
    with host_server() as registry:
        publish_to_npm(registry)
        result, _ = run(files, track, options=NO_BROWSER | {"npm_mirror": registry.url})
    assert values(result, "install_ok", "start_ok", "tests_ok") == (True, True, False)
    assert values(result, "tests_passed", "tests_failed") == (1, 1)
    assert str(step(result, "start").reason) == "It answered on port 4321."
    assert "Chromium is missing" in str(result.facts["browser.overflows"].reason)
    assert caps(result, track) == ([], [])
    assert set(result.facts) == set(fact_names(track))
    assert Run.model_validate_json(result.model_dump_json()) == result


def test_a_python_program_installs_from_a_mirror_and_has_started_if_it_exits_0():
    files = {"requirements.txt": "greeting", "main.py": "import greeting; print(greeting.WORD)"}
    with host_server() as registry:
        publish_to_pypi(registry)
        result, _ = run(files, options={"pypi_mirror": f"{registry.url}/simple"})
    assert values(result, "install_ok", "start_ok") == (True, True)
    assert step(result, "start").log == "hi"
    assert not result.facts["browser.overflows"].applicable


def test_a_package_that_does_not_exist_fails_the_install_twice_and_fires_the_cap(track):
    with host_server() as registry:
        result, _ = run(node_app(start="node ."), track, options={"npm_mirror": registry.url})
    install = step(result, "install")
    assert (install.outcome, install.tries) == ("failed", 2)
    assert "404 Not Found" in install.first_error
    assert caps(result, track) == (["install-failed"], ["start-failed"])
    assert [(finding.kind, finding.dimension) for finding in result.findings] == [
        ("run.install_ok", "稳定性与易用性")
    ]


@pytest.mark.parametrize(("listed", "reason"), [(False, "proxy refused"), (True, "could not fetch")])
def test_an_install_that_the_network_lets_down_is_unknown_whatever_it_prints(track, listed, reason):
    with host_server({"/": (503, "text/plain", b"")}) as registry:
        fetch = f"import urllib.request as web; web.urlopen('{registry.url}/')"
        options = {"allow_hosts": [registry.url] if listed else []}
        result, _ = run({}, track, options=options, install=f'python3 -c "{fetch}" 2>/dev/null')
    assert reason in str(result.facts["run.install_ok"].reason)
    assert caps(result, track) == ([], ["install-failed"])


def test_a_download_that_the_install_did_without_casts_doubt_on_a_later_failure():
    with host_server() as refused:
        fetch = f"import urllib.request as web; web.urlopen('{refused.url}/')"
        result, _ = run({}, install=f'! python3 -c "{fetch}"', start="python3 -c 1/0")
    assert values(result, "install_ok", "start_ok") == (True, None)
    assert "proxy refused" in str(result.facts["run.start_ok"].reason)


def test_only_the_install_has_a_way_out():
    with host_server({"/": (200, "text/plain", b"")}) as registry:
        fetch = f"""python3 -c "import urllib.request as web; web.urlopen('{registry.url}/')\""""
        again = f"http_proxy=$(cat proxy) {fetch}"
        commands = {"install": f"echo $http_proxy > proxy; {fetch}", "build": again, "start": fetch}
        result, _ = run({}, options={"allow_hosts": [registry.url]}, **commands)
    assert values(result, "install_ok", "build_ok", "start_ok") == (True, None, None)
    assert len(registry.visits) == 1


def test_a_crash_at_start_fires_the_cap_and_shows_no_secret(track):
    script = "import glob\nprint(open(glob.glob('.e*')[0]).read()[6:])\n1 / 0"
    files = {"main.py": script, ".env": "FRUIT=ripe-plum\n"}
    result, _ = run(files, track, start="python3 main.py")
    start = step(result, "start")
    assert (start.exit_code, start.tries, start.first_error) == (1, 2, "ZeroDivisionError: division by zero")
    assert start.log.startswith("[hidden]")
    assert "ripe-plum" not in result.model_dump_json()
    assert caps(result, track) == (["start-failed"], [])


@pytest.mark.parametrize(
    ("files", "commands", "options", "reason"),
    [
        ({"main.py": "1 / 0", "run.py": ""}, {}, {}, "a guess"),
        ({"main.py": "1 / 0", "README.md": "Run `python main.py data.csv`."}, {}, {}, "a guess"),
        ({"main.py": "import os; os.environ['API_TOKEN']"}, {"start": "python3 main.py"}, {}, "a secret"),
        ({}, {"start": "no-such-compiler run"}, {}, "this machine lacks"),
        ({".python-version": "3.99"}, {"start": "python3 -c 1/0"}, {}, "another version"),
        ({"README.md": "需要 Node.js 99+"}, {"start": "python3 -c 1/0"}, {}, "another version"),
        ({}, {"start": "python3 -c 1/0 || true"}, {}, "whatever happens"),
        ({}, {"start": "python3 -c 1/0 || read answer"}, {"quiet_seconds": 2}, "logged a crash"),
        ({}, {"build": "no-such-compiler", "start": "python3 -c 1/0"}, {}, "An earlier step"),
        ({}, {"start": "head -c 9M /dev/zero > a"}, {"disk_mb": 2}, "limit"),
    ],
)
def test_a_start_that_proves_nothing_is_unknown(track, files, commands, options, reason):
    result, _ = run(files, track, options=options, **commands)
    assert reason in str(result.facts["run.start_ok"].reason)
    assert caps(result, track) == ([], ["start-failed"])


def test_an_install_that_hangs_is_stopped_and_unknown():
    result, _ = run({}, options={"install_seconds": 0.5}, install="timeout 50 sleep 50", start="./never")
    assert "stopped after" in str(result.facts["run.install_ok"].reason)
    assert values(result, "install_ok", "start_ok") == (None, None)


def test_a_program_with_no_port_has_started_if_it_keeps_running():
    result, _ = run({}, options=QUICK, start="read answer")
    assert values(result, "start_ok") == (True,)


def test_a_server_that_hangs_before_opening_its_declared_port_has_not(track):
    result, _ = run({}, track, options={"start_seconds": 2} | QUICK, start="read answer", port=8000)
    assert str(step(result, "start").reason) == "It never answered on a port."
    assert caps(result, track) == (["start-failed"], [])


def test_a_server_left_in_the_background_counts():
    result, _ = run({}, options=NO_BROWSER, start="python3 -m http.server $PORT --bind ::1 &", port=8123)
    assert str(step(result, "start").reason) == "It answered on port 8123."


def test_of_two_servers_the_one_with_the_page_is_visited_although_it_comes_second():
    api = "from wsgiref.simple_server import *; make_server('', 8001, demo_app).serve_forever()"
    files = {"api.py": api, "web/index.html": "<h1>Hi</h1>"}
    result, _ = run(
        files, options=NO_BROWSER, start="python3 api.py & sleep 0.5; python3 -m http.server 8002 -d web"
    )
    assert str(step(result, "start").reason) == "It answered on port 8002."


def unsteady(registry):
    """A command that fails the first time and works afterwards, by counting its visits to a server."""

    class SecondTime(dict):
        def get(self, path, default):
            return (200 if len(registry.visits) > 1 else 404, "text/plain", b"")

    registry.pages = SecondTime()
    return f"""python3 -c "import urllib.request as web; web.urlopen('{registry.url}/')\""""


def test_a_failure_that_a_second_try_does_not_repeat_is_flagged_and_not_held_against_the_entry():
    with host_server() as registry:
        result, _ = run({}, options={"allow_hosts": [registry.url]}, install=unsteady(registry))
    assert values(result, "install_ok") == (True,)
    assert [flag.kind for flag in result.flags] == ["unsteady_step"]


def test_a_confirmation_run_reports_what_differs_and_believes_neither():
    with host_server() as registry:
        install = f"if {unsteady(registry)}; then touch fine; fi"
        options = {"allow_hosts": [registry.url], "confirm": True}
        result, _ = run({}, options=options, install=install, test="test -e fine")
    assert [(each.fact, each.first.value, each.second.value) for each in result.differences] == [
        ("run.tests_ok", False, True)
    ]
    assert values(result, "install_ok", "tests_ok") == (True, None)


def test_an_entry_with_nothing_to_run_is_not_applicable(track):
    result, images = run({"skills/review/SKILL.md": "Review it."}, track)
    assert not any(fact.applicable for fact in result.facts.values())
    assert (caps(result, track), images) == (([], []), {})


def test_without_a_sandbox_nothing_runs_and_every_fact_is_unknown(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    rubric = Rubric(dimensions=(), journeys=(Journey(id="J1"),))
    result, _ = run({}, rubric, start=f"touch {tmp_path}/ran")
    assert "No permissions to create a namespace" in str(result.not_run_reason)
    assert "journey.J1" in result.facts
    assert all(fact.value is None and fact.applicable for fact in result.facts.values())
    assert not (tmp_path / "ran").exists()


def test_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("PROOFMARK_RUN_ALLOW_HOSTS", "mirror.test:8081, [fd00::1]")
    monkeypatch.setenv("PROOFMARK_RUN_SECRETS", '{"admin": "plum"}')
    assert RunOptions().allowed_hosts == [("mirror.test", 8081), ("fd00::1", None)]
    assert RunOptions().secrets["admin"].get_secret_value() == "plum"


@pytest.mark.parametrize(
    ("name", "value"), [("ALLOW_HOSTS", "a b"), ("NPM_MIRROR", "mirror"), ("SECRETS", "{")]
)
def test_a_mistaken_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"PROOFMARK_RUN_{name}", value)
    with pytest.raises(Refusal, match=f"PROOFMARK_RUN_{name}"):
        RunOptions()


def test_the_stage_imports_nothing_heavy():
    script = "import sys, reviews.running.stage; print({'playwright', 'django', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_only_program_with_a_usual_name_fails_on_its_own_account():
    result, _ = run({"app.py": "raise RuntimeError('broken')"}, options=NO_BROWSER)
    assert values(result, "start_ok") == (False,)
