"""Find an entry's projects, and join their commands."""

import re
import shlex
from collections.abc import Sequence

from reviews.running.detection.node import detect_node, is_editor_extension, manifest
from reviews.running.detection.project import Command, Detected, Project
from reviews.running.detection.python import MANIFESTS, detect_python

SITE_FOLDERS = ("", "public", "dist", "site", "www", "web", "static", "frontend", "src")
NOT_THE_PRODUCT = re.compile(r"(?:^|/)(?:\.|(?:examples?|docs?|tests?|fixtures|skills|templates?)(?:/|$))")
OTHER_MANIFESTS = (
    *("go.mod", "Cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts", "Gemfile", "composer.json"),
    *("CMakeLists.txt", "pubspec.yaml", "deno.json", "mix.exs", "Package.swift", ".csproj"),
    *("Dockerfile", "compose.yaml", "compose.yml"),
)
OTHER_SOURCES = (".go", ".rs", ".java", ".kt", ".php", ".rb", ".c", ".cpp", ".swift")
MOST_PROJECTS = 4


def detect(root: Project) -> Detected:
    found = _at(root)
    if not found.start and "workspaces" not in manifest(root) and not root.has("pnpm-workspace.yaml"):
        found = _join([found, *(_in_folder(project) for project in subprojects(root))])
    if not found.start and not found.may_start and (site := _static_site(root)):
        return found._replace(start=site, serves=True)
    return found


def subprojects(root: Project) -> list[Project]:
    """Folders with a manifest, such as a front end and a back end."""
    parts = [path.rpartition("/") for path in root.paths if 1 <= path.count("/") <= 2]
    folders = {folder for folder, _, name in parts if name in ("package.json", *MANIFESTS)}
    outermost = [folder for folder in sorted(folders) if folder.rpartition("/")[0] not in folders]
    own = [folder for folder in outermost if not NOT_THE_PRODUCT.search(folder)]
    return [Project(root.snapshot, folder) for folder in own[:MOST_PROJECTS]]


def uses_another_stack(root: Project) -> bool:
    own = [path for path in root.paths if not NOT_THE_PRODUCT.search(path)]
    return any(path.endswith(OTHER_MANIFESTS + OTHER_SOURCES) for path in own)


def is_extension(root: Project) -> bool:
    """For an editor or a browser, outside which it has nothing to start."""
    is_for_jetbrains = any(path.endswith("META-INF/plugin.xml") for path in root.paths)
    return is_editor_extension(root) or is_for_jetbrains or "manifest_version" in root.text("manifest.json")


def _at(project: Project) -> Detected:
    stacks = [found for found in (detect_node(project), detect_python(project)) if found]
    joined = _join(stacks)
    if web := re.search(r"^web: *(\S.*)", project.text("Procfile"), re.MULTILINE):
        # A Procfile is written for a host that also provides services and settings.
        return joined if joined.start else joined._replace(start=Command(web[1], guessed=True), serves=True)
    starts = [found for found in stacks if found.start]
    if len(starts) > 1 and starts[0].start and not starts[0].start.guessed and not starts[1].serves:
        return joined._replace(start=starts[0].start)
    return joined


def _in_folder(project: Project) -> Detected:
    """Which folders make up the product is itself a guess."""

    def there(command: Command | None) -> Command | None:
        return Command(f"cd {shlex.quote(project.folder)} && {command.line}", True) if command else None

    found = _at(project)
    return found._replace(
        install=there(found.install),
        build=there(found.build),
        test=there(found.test),
        start=there(found.start),
    )


def _join(projects: Sequence[Detected]) -> Detected:
    return Detected(
        install=_in_turn([project.install for project in projects if project.install]),
        build=_in_turn([project.build for project in projects if project.build]),
        test=_in_turn([project.test for project in projects if project.test]),
        start=_side_by_side([project.start for project in projects if project.start]),
        serves=any(project.serves for project in projects),
        may_start=any(project.may_start for project in projects),
    )


def _in_turn(commands: list[Command]) -> Command | None:
    if len(commands) < 2:
        return commands[0] if commands else None
    line = " && ".join(f"({command.line})" for command in commands)
    return Command(line, any(command.guessed for command in commands))


def _side_by_side(commands: list[Command]) -> Command | None:
    """It ends with the first that fails. Without `<&0`, a shell closes a background program's input."""
    if len(commands) < 2:
        return commands[0] if commands else None
    starts = " ".join(f"({command.line}) <&0 &" for command in commands)
    return Command(f"{starts} {' && '.join(['wait -n'] * len(commands))}", guessed=True)


def _static_site(root: Project) -> Command | None:
    if is_extension(root):
        return None
    for folder in SITE_FOLDERS:
        if root.has(f"{folder}/index.html".lstrip("/")):
            return Command(f"python3 -m http.server 8000 --directory {folder or '.'}", guessed=True)
    return None
