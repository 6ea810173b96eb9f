"""Whatever a user names on the command line, as a snapshot.

GitPython is slow to import, so the modules that need it are loaded only for a repository.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import unquote

from entries.snapshot import Snapshot
from entries.sources.access import Access
from entries.sources.address import looks_like_url, parse_address
from entries.sources.archives import open_zip
from entries.sources.folders import read_folder, unreadable
from entries.sources.limits import Limits
from values.messages import Refusal, say


@contextmanager
def open_source(source: str, ref: str = "", base_branch: str = "") -> Iterator[Snapshot]:
    """`source` is a URL, a git repository or a folder in one, a plain folder or a zip."""
    limits = Limits()
    if source.startswith("file://"):
        source = unquote(parse_address(source).url.removeprefix("file://"))
    with ExitStack() as stack:
        if source and os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a long URL)
            try:
                snapshot = _open_path(stack, Path(source).resolve(), limits, ref, base_branch)
            except OSError as error:
                raise unreadable(error) from error
        elif looks_like_url(source) and not os.path.isdir(source.partition("/")[0]):  # noqa: PTH112
            snapshot = _open_url(stack, source, limits, ref, base_branch)
        else:
            raise Refusal(say("There is no file or folder named %(path)s.", path=repr(source)))
        yield snapshot


def _open_url(stack: ExitStack, url: str, limits: Limits, ref: str, base_branch: str) -> Snapshot:
    from entries.sources.fetching import fetch
    from entries.sources.pinning import locate

    access = Access(anywhere=True, credential=parse_address(url).credential)
    return stack.enter_context(fetch(locate(url, access, limits, ref, base_branch), access, limits))


def _open_path(stack: ExitStack, path: Path, limits: Limits, ref: str, base_branch: str) -> Snapshot:
    if path.is_dir() and (found := _enclosing_repository(path)):
        from entries.sources.local import open_repository

        if snapshot := stack.enter_context(open_repository(*found, limits, ref, base_branch)):
            return snapshot
    if ref or base_branch:
        raise Refusal(
            say("%(path)s is not a git repository, so it has no branches or commits to name.", path=path.name)
        )
    if path.is_file():
        return stack.enter_context(open_zip(stack.enter_context(path.open("rb")), limits))
    return read_folder(path, limits)


def _enclosing_repository(path: Path) -> tuple[Path, str] | None:
    """Where git keeps the repository that holds `path`, and the place of `path` in its work tree."""
    if (path / "HEAD").is_file() and (path / "objects").is_dir() and (path / "refs").is_dir():
        return path, ""
    for top in (path, *path.parents):
        git_folder = top / ".git"
        if git_folder.is_file():  # a linked work tree or a submodule
            git_folder = top / os.fsdecode(git_folder.read_bytes().removeprefix(b"gitdir:").strip())
        if (git_folder / "HEAD").is_file():
            return git_folder, "/".join(path.relative_to(top).parts)
    return None
