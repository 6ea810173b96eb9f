import json

import pytest

from entries.snapshot import Commands
from reviews.running.plan import make_plan
from tests.support.snapshots import snapshot_of

FLASK = "from flask import Flask\napp = Flask(__name__)\n"
UNITTEST = "import unittest\nclass T(unittest.TestCase): pass\n"


def package(**fields):
    return json.dumps(fields)


def plan_of(files, **commands):
    return make_plan(snapshot_of(files), Commands(**commands))


def lines(files):
    """The commands, each guess ending in a question mark."""
    steps = plan_of(files).steps
    return {name: each.step.command + "?" * each.guessed for name, each in steps.items() if each.step.command}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"package.json": package(scripts={"build": "tsc", "test": "jest", "start": "node ."})},
            {
                "install": "npm install",
                "build": "npm run build",
                "test": "npm run test",
                "start": "npm run start",
            },
        ),
        (
            {
                "package.json": package(scripts={"dev": "vite"}, devDependencies={"vite": "5"}),
                "pnpm-lock.yaml": "",
            },
            {"install": "pnpm install", "start": "pnpm run dev?"},
        ),
        (
            {"package.json": package(scripts={"test": 'echo "Error: no test" && exit 1'}), "yarn.lock": ""},
            {"install": "yarn install"},
        ),
        (
            {"requirements.txt": "flask", "app.py": FLASK, "tests/test_a.py": "def test(): pass"},
            {
                "install": "pip install -r requirements.txt",
                "test": "python3 -m pytest?",
                "start": "flask --app app:app run?",
            },
        ),
        (
            {"pyproject.toml": "", "uv.lock": "", "app/main.py": "api = FastAPI()"},
            {"install": "uv sync", "start": "uv run --no-sync uvicorn app.main:api?"},
        ),
        (
            {"main.py": "", "README.md": "Run `python main.py`.", "tests/test_a.py": UNITTEST},
            {"test": "python3 -m unittest discover -s tests?", "start": "python3 main.py"},
        ),
        (
            {"main.py": "", "README.md": "pip install rich\npython main.py input.txt"},
            {"install": "pip install rich?", "start": "python3 main.py?"},
        ),
        ({"public/index.html": ""}, {"start": "python3 -m http.server 8000 --directory public?"}),
        (
            {"my app/package.json": package(scripts={"start": "node ."}), "examples/a/package.json": "{}"},
            {"install": "cd 'my app' && npm install?", "start": "cd 'my app' && npm run start?"},
        ),
    ],
)
def test_commands_are_detected_and_guesses_are_marked(files, expected):
    assert lines(files) == expected


def test_a_front_end_and_a_back_end_start_side_by_side():
    files = {
        "web/package.json": package(scripts={"start": "vite"}),
        "api/requirements.txt": "",
        "api/app.py": "",
    }
    assert lines(files)["start"] == (
        "(cd api && python3 app.py) <&0 & (cd web && npm run start) <&0 & wait -n && wait -n?"
    )


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        ({"package.json": package(engines={"vscode": "^1"}), "src/index.html": ""}, "not_applicable"),
        ({"package.json": package(scripts={"dev": "tsc -w"})}, "not_applicable"),
        ({"manifest.json": '{"manifest_version": 3}', "index.html": ""}, "not_applicable"),
        ({"skills/a/SKILL.md": "", "skills/a/scripts/run.py": ""}, "not_applicable"),
        ({"pyproject.toml": "[build-system]", "lib/__init__.py": ""}, "not_applicable"),
        ({"SKILL.md": "", "requirements.txt": "", "scripts/run.py": ""}, "not_applicable"),
        ({"build.gradle": "", "src/main/resources/META-INF/plugin.xml": ""}, "not_applicable"),
        ({"go.mod": "", "package.json": package(name="tools")}, "unknown"),
        ({"go.mod": "", "main.go": ""}, "unknown"),
        ({"requirements.txt": "", "deep/down/tool.py": ""}, "unknown"),
        ({"package.json": "{not json"}, "unknown"),
    ],
)
def test_nothing_to_start_differs_from_not_knowing_how(files, outcome):
    start = plan_of(files).steps["start"].step
    assert (start.command, start.outcome) == ("", outcome)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_manifest_is_read_however_it_was_saved(encoding):
    text = '{"description": "提交之前的自动检查工具，帮助团队发现问题",\r\n"scripts": {"start": "node ."}}'
    assert lines({"package.json": text.encode(encoding)})["start"] == "npm run start"


def test_a_declared_command_wins_and_is_shown_beside_the_detected_one():
    start = plan_of({"index.html": ""}, start="./serve\r\n").steps["start"].step
    assert (start.command, start.declared) == ("./serve", "./serve")
    assert start.detected.startswith("python3 -m http.server")


@pytest.mark.parametrize(
    "idle",
    ["true", "echo 'a; b' && exit 0", "sleep infinity", "node --version", "npm run noop", ": >/dev/null"],
)
def test_a_declared_command_that_does_nothing_is_flagged_and_set_aside(idle):
    plan = plan_of({"package.json": package(scripts={"noop": "echo ok"})}, install=idle)
    assert [flag.kind for flag in plan.flags] == ["command_does_nothing"]
    assert plan.steps["install"].step.command == "npm install"


@pytest.mark.parametrize("real", ["echo A=1 > .env", "cd web && npm ci", "echo y | ./setup", "echo $(make)"])
def test_a_command_that_does_something_is_not_flagged(real):
    assert plan_of({}, install=real).flags == ()


def test_the_package_manager_is_the_release_that_the_project_used():
    files = {"package.json": package(packageManager="pnpm@10.4.1+sha512.abc")}
    assert plan_of(files).preparation == "npm install --global pnpm@10.4.1"
