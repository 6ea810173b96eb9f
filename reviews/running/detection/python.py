"""Python projects: pip and uv."""

import re
import shlex
import tomllib
from typing import Any

from reviews.running.detection.project import Command, Detected, Project

MANIFESTS = ("requirements.txt", "pyproject.toml", "setup.py", "Pipfile", "environment.yml")
USUAL_NAMES = ("app.py", "main.py", "server.py", "run.py", "streamlit_app.py", "web.py", "api.py")
USUAL_FOLDERS = ("", "src/", "app/")
SERVERS = re.compile(
    r"^[ \t]*(?:from|import) +(?:flask|fastapi|django|aiohttp|tornado|bottle|sanic|uvicorn|gradio|streamlit"
    r"|dash|nicegui|http\.server|wsgiref|socketserver)\b",
    re.MULTILINE,
)
APPLICATION = re.compile(r"^(\w+)(?:: *\w+)? *= *(?:\w+\.)?(FastAPI|Flask)\(", re.MULTILINE)
RUNS_ITSELF = re.compile(r"__name__ *== *.__main__|\.(?:run|launch|serve_forever)\(")
INSTALL_IN_README = re.compile(r"^[$ ]*pip3? install((?: \w[\w.=\[\]-]*)+) *$", re.MULTILINE)
TEST_FILE = re.compile(r"(?:^|/)(?:test[^/]*|[^/]*_test)\.py$")
MOST_FILES_READ = 30


def detect_python(project: Project) -> Detected | None:
    at_top = [path for path in project.paths if path.endswith(".py") and "/" not in path]
    programs = _programs(project, at_top)
    tests = [path for path in project.paths if TEST_FILE.search(path)]
    if not (project.has(*MANIFESTS) or at_top or programs or _packages_with_main(project)):
        return Detected(test=_test(project, tests)) if tests else None

    is_library = project.has("setup.py") or "build-system" in _pyproject(project)
    is_skill = any(path.endswith("SKILL.md") for path in project.paths)
    may_start = not is_library and not is_skill
    start, serves = _start(project, programs)
    if start and may_start and _is_plainly_the_program(project, programs, start):
        start = start._replace(guessed=False)
    found = Detected(_install(project), None, _test(project, tests), start, serves, may_start)
    if not project.has("uv.lock"):
        return found
    return found._replace(test=_through_uv(found.test), start=_through_uv(found.start))


def _pyproject(project: Project) -> dict[str, Any]:
    try:
        return tomllib.loads(project.text("pyproject.toml"))
    except (ValueError, RecursionError):
        return {}


def _install(project: Project) -> Command | None:
    pyproject = _pyproject(project)
    if project.has("uv.lock"):
        return Command("uv sync")
    if project.has("requirements.txt"):
        return Command("pip install -r requirements.txt")
    if project.has("setup.py") or "build-system" in pyproject:
        editable = project.guess("pip install -e .")
        return project.guess("pip install .") if editable.guessed else editable
    table = pyproject.get("project")
    wanted = table.get("dependencies") if isinstance(table, dict) else None
    if wanted and isinstance(wanted, list):
        return Command(shlex.join(["pip", "install", *map(str, wanted)]))
    if named := " ".join(INSTALL_IN_README.findall(project.readme)).split():
        return Command(shlex.join(["pip", "install", *named]), guessed=True)
    return None


def _test(project: Project, tests: list[str]) -> Command | None:
    if not tests:
        return None
    texts = [project.text(path) for path in tests[:MOST_FILES_READ]]
    if not all("unittest" in text and "TestCase" in text and "pytest" not in text for text in texts):
        return project.guess("python3 -m pytest")
    folder = tests[0].rpartition("/")[0]
    if folder and not project.has(f"{folder}/__init__.py"):
        return project.guess(f"python3 -m unittest discover -s {shlex.quote(folder)}")
    return project.guess("python3 -m unittest")


def _programs(project: Project, at_top: list[str]) -> list[str]:
    """Files that may start the project, likeliest first."""
    usual = [folder + name for folder in USUAL_FOLDERS for name in USUAL_NAMES if project.has(folder + name)]
    others = [path for path in at_top if path != "setup.py" and not TEST_FILE.search(path)]
    others = others[:MOST_FILES_READ]
    documented = [path for path in usual + others if not project.guess(f"python3 {path}").guessed]
    # Of several documented scripts, the first may only prepare data: a usual name is the safer choice.
    serving = [path for path in others if SERVERS.search(project.text(path))]
    return list(dict.fromkeys([path for path in usual if path in documented] + usual + serving + documented))


def _is_plainly_the_program(project: Project, programs: list[str], start: Command) -> bool:
    """The one file with a usual name, run as it is, where the README shows no other way to run it."""
    name = programs[0] if len(programs) == 1 else ""
    return name in USUAL_NAMES and start.line == f"python3 {name}" and name not in project.readme


def _packages_with_main(project: Project) -> list[str]:
    return [path.split("/")[0] for path in project.paths if re.fullmatch(r"\w+/__main__\.py", path)]


def _start(project: Project, programs: list[str]) -> tuple[Command | None, bool]:
    """The command, and whether it should open a port."""
    if project.has("manage.py") and "django" in project.text("manage.py"):
        line = "python3 manage.py migrate && python3 manage.py runserver --noreload"
        return Command(line, project.guess("python3 manage.py runserver").guessed), True
    if programs:
        text = project.text(programs[0])
        return project.guess(_line_for(programs[0], text)), SERVERS.search(text) is not None
    if packages := _packages_with_main(project):
        return project.guess(f"python3 -m {packages[0]}"), False
    return None, False


def _line_for(path: str, text: str) -> str:
    if re.search(r"^[ \t]*import streamlit", text, re.MULTILINE):
        return f"streamlit run {shlex.quote(path)}"
    application = APPLICATION.search(text)
    if application is None or RUNS_ITSELF.search(text):
        return f"python3 {shlex.quote(path)}"
    target = shlex.quote(f"{path.removesuffix('.py').replace('/', '.')}:{application[1]}")
    return f"uvicorn {target}" if application[2] == "FastAPI" else f"flask --app {target} run"


def _through_uv(command: Command | None) -> Command | None:
    if command is None:
        return None
    lines = [f"uv run --no-sync {line}" for line in command.line.split(" && ")]
    return command._replace(line=" && ".join(lines))
