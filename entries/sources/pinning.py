"""Fix the commits that a URL means at this moment, without downloading its files."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import StringConstraints

from entries.sources.access import Access
from entries.sources.address import parse_address
from entries.sources.bare import BareRepository, bare_repository
from entries.sources.errors import Redirected, Vanished
from entries.sources.limits import Limits
from entries.sources.objects import open_objects
from entries.sources.refs import base_is_head, nearest, no_commits, no_such_base, no_such_ref, typed_ref
from entries.sources.remote import Remote
from values.frozen import Frozen
from values.messages import Refusal, say

_COMMIT_ID = re.compile(r"[0-9a-f]{6,40}")
_FULL_ID_LENGTH = 40
_NAMESPACE = re.compile(r"^refs/(heads|tags)/")


class Pin(Frozen):
    url: str
    ref: str
    commit: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40,64}$")]
    folder: str = ""
    base_branch: str = ""
    base_commit: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{40,64})?$")] = ""


def locate(url: str, access: Access, limits: Limits, ref: str = "", base_branch: str = "") -> Pin:
    """The arguments outrank a ref or a credential in the URL. The pin keeps no credential."""
    address = parse_address(url)
    ref, base_branch = typed_ref(ref), typed_ref(base_branch)
    access = access.model_copy(update={"credential": access.credential or address.credential})
    with bare_repository(limits, min(limits.locate_seconds, limits.fetch_seconds)) as repository:
        server = _connect(address.url, access, repository)
        ref_in_url, folder = server.split(address.place)
        ref = ref or ref_in_url or "HEAD"
        ref = server.default_branch() if ref == "HEAD" else ref
        commit = server.commit(ref)
        if not commit:
            raise no_such_ref(_short(ref), server.names)
        base_commit = server.commit(base_branch) if base_branch else ""
    if base_commit is None:
        raise no_such_base(base_branch, server.names)
    if base_commit == commit:
        raise base_is_head(base_branch)
    return Pin(
        url=server.remote.url,
        ref=_short(ref),
        commit=commit,
        folder=folder,
        base_branch=base_branch,
        base_commit=base_commit,
    )


class _Server:
    """The refs that a server lists."""

    def __init__(self, remote: Remote, repository: BareRepository) -> None:
        self.remote = remote
        self._repository = repository
        self._commits: dict[str, str] = {}
        self._default = "HEAD"
        for line in remote.list_refs(repository).split("\n"):
            target, _, name = line.partition("\t")
            if target.startswith("ref: "):
                self._default = target.removeprefix("ref: ") if name == "HEAD" else self._default
            elif name:
                # An annotated tag is listed twice: as itself, then with ^{} as its commit.
                self._commits[name.removesuffix("^{}")] = target
        if not self._commits:
            raise no_commits()
        self.names = [_short(name) for name in self._commits if _NAMESPACE.match(name)]

    def default_branch(self) -> str:
        if self._default in self._commits:
            return self._default
        branches = [name for name in self._commits if name.startswith("refs/heads/")]
        if len(branches) == 1:
            return branches[0]
        raise Refusal(
            say(
                "The repository has no default branch. Name one, such as: %(names)s.",
                names=nearest("", self.names),
            )
        )

    def split(self, place: tuple[str, ...]) -> tuple[str, str]:
        """The longest listed ref that `place` starts with, and the folder after it."""
        for length in range(len(place), 0, -1):
            name = "/".join(place[:length])
            if self._listed(name) or (length == 1 and _COMMIT_ID.fullmatch(name.lower())):
                return name, "/".join(place[length:])
        return "/".join(place), ""

    def commit(self, name: str) -> str | None:
        if not _COMMIT_ID.fullmatch(name.lower()):
            return self._listed(name) or self._listed(name.removeprefix("origin/"))
        # A branch named like a whole commit id must not stand in for that commit.
        listed = self._listed(name) if len(name) < _FULL_ID_LENGTH else None
        return listed or self._search(name.lower())

    def _listed(self, name: str) -> str | None:
        candidates = (name, f"refs/heads/{name}", f"refs/tags/{name}")
        return next((self._commits[each] for each in candidates if each in self._commits), None)

    def _search(self, start: str) -> str | None:
        tips = {commit for commit in self._commits.values() if commit.startswith(start)}
        if len(tips) == 1:
            return tips.pop()
        if not (len(start) == _FULL_ID_LENGTH and self._download_one(start)):
            self.remote.download_all(self._repository, files=False)
        with open_objects(self._repository) as objects:
            return objects.commit(start)

    def _download_one(self, commit: str) -> bool:
        with suppress(Vanished):
            self.remote.download(self._repository, [commit], depth=1, files=False)
            return True
        return False


def _connect(url: str, access: Access, repository: BareRepository) -> _Server:
    try:
        return _Server(Remote.checked(url, access), repository)
    except Redirected as redirect:
        # GitLab redirects an address that lacks the suffix.
        with suppress(Redirected):
            return _Server(Remote.checked(f"{url.removesuffix('.git')}.git", access), repository)
        raise redirect


def _short(ref: str) -> str:
    return _NAMESPACE.sub("", ref)
