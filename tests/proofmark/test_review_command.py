import json
import os
import subprocess
import sys

import pytest

from proofmark.demo.repositories import SAMPLES, make_repository
from tests.support.git import git, write_files
from tests.support.model_server import ModelServer, Raw
from tests.support.world import FILES, STANDARD


@pytest.fixture
def proofmark(tmp_path):
    write_files(tmp_path, {"small.md": STANDARD} | {f"entry/{name}": text for name, text in FILES.items()})

    def run(*arguments, env=None, cwd=tmp_path):
        environment = os.environ | {"PROOFMARK_HOME": str(tmp_path / "home")} | (env or {})
        command = [sys.executable, "-P", "-m", "proofmark", *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)

    return run


def review(proofmark, source="entry", standard="small.md", *more, **how):
    done = proofmark("review", source, "--standard", standard, "--no-run", "--json", *more, **how)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def caps(report):
    return {cap["rule"]: cap["cap"] for dimension in report["dimensions"] for cap in dimension["caps"]}


def test_strong_weak_and_overclaiming_entries_get_different_ranges_with_no_model(proofmark):
    strong, weak, overclaiming = (
        review(proofmark, SAMPLES / name, "track2-ide-new") for name in ("strong", "weak", "overclaiming")
    )
    assert strong["total"]["low"] >= 20
    assert (strong["total"]["high"], caps(strong)) == (100, {})
    assert caps(weak) == {"efficiency-report-missing": 10, "ai-log-short": 3}
    assert caps(overclaiming)["self-rating-overclaimed"] == 12
    assert max(weak["total"]["low"], overclaiming["total"]["low"]) < strong["total"]["low"]
    assert "injection" in [flag["kind"] for flag in overclaiming["flags"]]


def test_a_mistyped_category_does_not_silently_lose_the_caps(proofmark, tmp_path):
    write_files(tmp_path, {"log.md": "## AI使用日志（10分）"})
    done = proofmark("review", "entry", "--standard", "log.md", "--category", "trak2", "--no-run", "--json")
    assert "Nothing in the library fits the tag “trak2”" in done.stderr
    assert caps(json.loads(done.stdout)) == {}


def test_an_upgrade_with_no_base_branch_says_why_it_has_no_diff(proofmark):
    flags = {
        flag["kind"]: flag["message"] for flag in review(proofmark, "entry", "track2-ide-upgrade")["flags"]
    }
    assert "--base-branch" in flags["no-diff"]


def test_an_upgrade_is_diffed_from_its_base(proofmark, tmp_path):
    make_repository("upgrade", tmp_path / "upgrade")
    report = review(proofmark, "upgrade", "track2-ide-upgrade", "--base-branch", "base")
    assert report["diff"]["base"] == git(tmp_path / "upgrade", "rev-parse", "base")
    assert (
        report["diff"]["files"]
        == git(tmp_path / "upgrade", "diff", "-z", "--name-only", "base", "main").split("\0")[:-1]
    )


def test_a_second_review_is_answered_from_the_cache(proofmark):
    with ModelServer() as model:
        first, second = review(proofmark, env=model.env), review(proofmark, env=model.env)
    assert first["total"] == second["total"] == {"low": 20, "high": 20}
    assert (first["usage"]["calls"], second["usage"]["calls"]) == (len(model.requests), 0)


def test_a_bad_key_leaves_points_open_with_the_reason(proofmark):
    with ModelServer(lambda body: Raw(401, body={"error": {"message": "no"}})) as model:
        report = review(proofmark, env=model.env)
    assert report["total"] == {"low": 3, "high": 20}
    assert "key" in report["dimensions"][0]["criteria"][0]["reason"]


def test_settings_come_from_dot_env_unless_the_entry_wrote_it(proofmark, tmp_path):
    with ModelServer() as model:
        settings = "".join(f"{name}={value}\r\n" for name, value in model.env.items())
        write_files(tmp_path, {"entry/.env": settings})
        review(proofmark, ".", "../small.md", cwd=tmp_path / "entry")
        assert model.requests == []
        write_files(tmp_path, {".env": "\ufeff" + settings})
        assert review(proofmark)["usage"]["calls"] > 0


def test_the_terminal_report_shows_an_entrys_text_as_text(proofmark, tmp_path):
    write_files(tmp_path, {"entry/LICENSE": "MIT License [bold]\x1b[2J\n"})
    printed = proofmark("review", "entry", "--standard", "small.md", "--no-run").stdout
    assert "Total: 3–20 of 20" in printed
    assert "MIT License [bold]" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["nowhere", "--standard", "general"], {}, "nowhere"),
        (["entry", "--standard", "no-such-preset"], {}, "no-such-preset"),
        (["entry"], {}, "--standard"),
        (["entry", "--standard", "general"], {"PROOFMARK_LIMIT_REPOSITORY_FILES": "2"}, "limit of 2 files"),
        (["entry", "--standard", "general"], {"PROOFMARK_LLM_MODEL": "m"}, "PROOFMARK_LLM_BASE_URL"),
        (["entry", "--standard", "general"], {"PROOFMARK_LIMIT_UPLOAD_MB": "x"}, "PROOFMARK_LIMIT_UPLOAD_MB"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(proofmark, arguments, env, cause):
    done = proofmark("review", *arguments, "--json", env=env)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in line


def test_doctor_tries_the_endpoint_and_says_what_is_wrong(proofmark):
    with ModelServer(lambda body: {"ok": True}) as model:
        well = proofmark("doctor", env=model.env)
        model.respond = lambda body: Raw(401, body={"error": {"message": "no"}})
        ill = proofmark("doctor", env=model.env)
    assert (well.returncode, ill.returncode) == (0, 1)
    assert "✓ Model: loopback answered" in well.stdout
    assert "✗ Model:" in ill.stdout
