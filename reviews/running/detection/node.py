"""Node projects: npm, pnpm and yarn."""

import json
import re
import shlex
from typing import Any

from reviews.running.detection.idle import does_nothing
from reviews.running.detection.project import Command, Detected, Project

SERVERS = {
    *("express", "fastify", "koa", "hono", "@hapi/hapi", "@nestjs/core", "next", "nuxt", "astro", "vite"),
    *("react-scripts", "@angular/core", "@vue/cli-service", "webpack-dev-server", "parcel", "gatsby"),
    *("serve", "http-server", "live-server"),
}
PNPM_FOR_LOCKFILE = {"5": "7", "6": "8"}


def detect_node(project: Project) -> Detected | None:
    if not project.has("package.json"):
        return None
    manager = _manager(project)
    is_extension = is_editor_extension(project)
    serves = not is_extension and not SERVERS.isdisjoint(_dependencies(project))
    start = _script(project, manager, "start") or _other_start(project, manager, serves)
    if start and is_extension:
        start = start._replace(guessed=True)  # it may need the editor round it
    return Detected(
        install=Command(f"{manager} install", guessed=project.has("bun.lock", "bun.lockb")),
        build=_script(project, manager, "build") or _script(project, manager, "compile"),
        test=_script(project, manager, "test"),
        start=start,
        serves=serves,
        may_start=serves or not manifest(project),
    )


def manifest(project: Project) -> dict[str, Any]:
    try:
        parsed = json.loads(project.text("package.json"))
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}


def is_editor_extension(project: Project) -> bool:
    return "vscode" in _table(project, "engines")


def scripts(project: Project) -> dict[str, str]:
    return {name: body for name, body in _table(project, "scripts").items() if isinstance(body, str)}


def package_of(manager: str, project: Project) -> str:
    """The release of pnpm or yarn that the project was made with, as npm names it."""
    pinned = re.match(rf"{manager}@(\d+)(\.\d+\.\d+)", str(manifest(project).get("packageManager")))
    if manager == "pnpm":
        lockfile = re.search(r"lockfileVersion: '?(\d+)", project.text("pnpm-lock.yaml")[:200])
        usual = PNPM_FOR_LOCKFILE.get(lockfile[1] if lockfile else "", "9")
        return f"pnpm@{pinned[1] + pinned[2] if pinned else usual}"
    if pinned and pinned[1] != "1":
        return f"@yarnpkg/cli-dist@{pinned[1]}{pinned[2]}"
    return "@yarnpkg/cli-dist@4" if "__metadata:" in project.text("yarn.lock")[:1000] else "yarn@1"


def _table(project: Project, name: str) -> dict[str, Any]:
    table = manifest(project).get(name)
    return table if isinstance(table, dict) else {}


def _dependencies(project: Project) -> set[str]:
    return {*_table(project, "dependencies"), *_table(project, "devDependencies")}


def _manager(project: Project) -> str:
    named = str(manifest(project).get("packageManager")).partition("@")[0]
    if named in ("npm", "pnpm", "yarn"):
        return named
    if project.has("pnpm-lock.yaml", "pnpm-workspace.yaml"):
        return "pnpm"
    return "yarn" if project.has("yarn.lock") and not project.has("package-lock.json") else "npm"


def _script(project: Project, manager: str, name: str) -> Command | None:
    body = scripts(project).get(name, "")
    return None if does_nothing(body) else Command(f"{manager} run {name}")


def _other_start(project: Project, manager: str, serves: bool) -> Command | None:
    """A library's `dev` script only watches its files, so these count where something is served."""
    files = ["server.js"]
    if serves:
        for name in ("dev", "serve", "preview"):
            if script := _script(project, manager, name):
                return project.guess(script.line)
        files += [str(manifest(project).get("main")), "app.js", "index.js"]
    found = [file for file in files if project.has(file)]
    return project.guess(f"node {shlex.quote(found[0])}") if found else None
