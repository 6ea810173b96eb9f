"""The README, the licence and the efficiency report: whether they are there, and what they hold."""

import re

from reviews.facts import names
from reviews.facts.citing import Found, cite_files, list_fact, sources_of
from reviews.facts.outline import Passage
from reviews.facts.shelf import Shelf
from standards.facts import Fact
from values.messages import say

INSTALL_TITLE = re.compile(r"安装|部署|快速(?:开始|上手)|install|set ?up|getting started|quick ?start", re.I)
USAGE_TITLE = re.compile(
    r"使用|用法|示例|运行|快速(?:开始|上手)|usage|\bus(?:e|ing)\b|example|\btry\b|\brun|quick ?start", re.I
)
LICENCE_TITLE = re.compile(r"licen[cs]e|许可|开源协议", re.I)

# Each command, and the files of which it needs one.
INSTALLERS = {
    re.compile(r"\b(?:npm (?:install|ci|i)|(?:pnpm|yarn|bun) (?:install|i))\b"): ("package.json",),
    re.compile(r"\b(?:pip[3x]? install|uv (?:sync|tool install)|poetry install)\b"): (
        "pyproject.toml",
        "setup.py",
        "requirements.txt",
    ),
    re.compile(r"\bgo (?:install|build|mod)\b"): ("go.mod",),
    re.compile(r"\bcargo (?:install|build)\b"): ("Cargo.toml",),
    re.compile(r"\bmvnw? "): ("pom.xml",),
    re.compile(r"\bgradlew? "): ("build.gradle", "build.gradle.kts"),
    re.compile(r"\bdocker[ -](?:compose|build)\b"): ("Dockerfile", "docker-compose.yml", "compose.yaml"),
    re.compile(r"\binstall\.sh\b"): ("install.sh",),
}


def readme_facts(shelf: Shelf) -> dict[str, Fact]:
    paths = shelf.named(names.README)
    readmes = shelf.outlines(paths[:3])
    if not readmes:
        absent = shelf.doubt(paths) or Fact(value=False, reason=say("There is no README with text in it."))
        facts = dict.fromkeys(("exists", "has_install", "has_usage", "install_matches"), absent)
        facts["sections"] = absent if absent.value is None else Fact(value=(), reason=absent.reason)
        return {f"readme.{name}": fact for name, fact in facts.items()}
    readme = readmes[0]
    commands = [
        (Found(line.text, readme.cite(line)), needs)
        for line in readme.lines
        for command, needs in INSTALLERS.items()
        if command.search(line.text)
    ]
    matching = [found for found, needs in commands if any(map(shelf.tree.find, needs))]
    headings = [line for line in readme.lines if line.kind == "heading" and line.text]
    return {
        "readme.exists": Fact(value=True, sources=readme.cite_start()),
        "readme.sections": list_fact(Found(line.text, readme.cite(line)) for line in headings),
        "readme.has_install": _whether([found for found, _ in commands] or _written(readme, INSTALL_TITLE)),
        "readme.has_usage": _whether(_written(readme, USAGE_TITLE)),
        "readme.install_matches": _whether(matching),
    }


def licence_fact(shelf: Shelf) -> Fact:
    paths = shelf.named(names.LICENCE)
    if written := [path for path in paths if shelf.is_written(path)]:
        return Fact(value=True, sources=cite_files(shelf.corpus, written[:1]))
    readmes = shelf.outlines(shelf.named(names.README)[:1])
    if stated := [found for readme in readmes for found in _written(readme, LICENCE_TITLE)]:
        return _whether(stated)
    return shelf.doubt(paths) or Fact(value=False)


def efficiency_report_fact(shelf: Shelf) -> Fact:
    """The rule names the file, so a report under another name is only pointed out."""
    paths = [path for path in shelf.own if path.rpartition("/")[2].lower() == "efficiency-report.md"]
    if reports := shelf.outlines(paths):
        return Fact(value=True, sources=cite_files(shelf.corpus, [reports[0].path]))
    if doubt := shelf.doubt(paths):
        return doubt
    if paths:
        reason = say("%(path)s is empty, or a template that was not filled in.", path=paths[0])
        return Fact(value=False, reason=reason, sources=cite_files(shelf.corpus, paths))
    if misnamed := shelf.named(names.EFFICIENCY_REPORT):
        reason = say("%(path)s does not count: the report must be efficiency-report.md.", path=misnamed[0])
        return Fact(value=False, reason=reason, sources=cite_files(shelf.corpus, misnamed))
    return Fact(value=False, reason=say("No folder holds an efficiency-report.md."))


def _written(document: Passage, title: re.Pattern[str]) -> list[Found]:
    """The sections of that title with anything under it."""
    sections = [section for section in document.sections(title) if section.text.strip()]
    return [Found("", source) for section in sections for source in section.cite_start()]


def _whether(found: list[Found]) -> Fact:
    return Fact(value=bool(found), sources=sources_of(found[:5]))
