"""Talking to a git server that has passed the access check, and explaining its failures."""

import base64
import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from entries.sources.access import DEFAULT_PORTS, Access, Credential, public_addresses, unknown_host
from entries.sources.bare import BareRepository, GitFailed
from entries.sources.errors import NeedsCredential, Redirected, Unreachable, Vanished
from values.messages import Refusal, say

# Git reads this depth as "everything". Always naming a depth also rules out the dumb HTTP protocol,
# whose many small files would escape the limit on disk.
WHOLE_HISTORY = 2**31 - 1

_PRIVATE = re.compile(
    r"could not read (username|password)|authentication failed|repository .*not found"
    r"|does not appear to be a git repository|returned error: (40[134]|410)"
)
_NOT_GIT = re.compile(r"is this a git repository|dumb http|invalid server response|returned error: 40[056]")
_NO_SUCH_COMMIT = re.compile(r"not our ref|unadvertised object|couldn't find remote ref")


class Remote(NamedTuple):
    url: str
    addresses: tuple[str, ...] = ()  # connect only to these, so that a second DNS answer cannot differ
    credential: Credential | None = None
    follows_redirects: bool = False

    @classmethod
    def checked(cls, url: str, access: Access) -> Self:
        addresses = () if access.trusts(url) else public_addresses(url)
        return cls(url, addresses, access.credential, access.anywhere and not access.credential)

    def list_refs(self, repository: BareRepository) -> str:
        return self._run(repository, ["ls-remote", "--symref"], [])

    def download(self, repository: BareRepository, wanted: list[str], depth: int, files: bool = True) -> None:
        command = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"]
        command += [f"--depth={depth}", *([] if files else ["--filter=tree:0"])]
        self._run(repository, command, wanted)

    def download_all(self, repository: BareRepository, files: bool = True) -> None:
        wanted = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]
        self.download(repository, wanted, WHOLE_HISTORY, files)

    def _run(self, repository: BareRepository, command: list[str], wanted: list[str]) -> str:
        settings = self._settings(repository.limits.fetch_seconds)
        # Settings travel in the environment because other accounts can read a command line.
        environment = {"GIT_ALLOW_PROTOCOL": "https:http:file", "GIT_CONFIG_COUNT": str(len(settings))}
        for index, (key, value) in enumerate(settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        try:
            return repository.run(*command, "--end-of-options", self.url, *wanted, environment=environment)
        except GitFailed as failure:
            refusal = self._explain(str(failure).replace(self.url, "").lower())
        # Raised out here to leave git's words behind: a server can make them repeat the token.
        raise refusal

    def _settings(self, seconds: float) -> dict[str, str]:
        settings = {
            "http.followRedirects": "initial" if self.follows_redirects else "false",
            "http.lowSpeedLimit": "1000",
            "http.lowSpeedTime": str(int(seconds) + 1),
        }
        if self.addresses:
            parts = urlsplit(self.url)
            port = parts.port or DEFAULT_PORTS[parts.scheme]
            listed = ",".join(f"[{address}]" if ":" in address else address for address in self.addresses)
            if ":" not in (parts.hostname or ""):
                settings["http.curloptResolve"] = f"{parts.hostname}:{port}:{listed}"
        if self.credential:
            pair = f"{self.credential.user or 'oauth2'}:{self.credential.token.get_secret_value().strip()}"
            settings["http.extraHeader"] = f"Authorization: Basic {base64.b64encode(pair.encode()).decode()}"
        return settings

    def _explain(self, complaint: str) -> Refusal:
        url = self.url
        if _NO_SUCH_COMMIT.search(complaint):
            return Vanished(say("The submitted commit is no longer in %(url)s.", url=url))
        if "returned error: 30" in complaint:
            return Redirected(
                say(
                    "%(url)s redirects elsewhere. Use the address it leads to.",
                    url=url,
                )
            )
        if _PRIVATE.search(complaint):
            return self._private()
        if _NOT_GIT.search(complaint):
            return Refusal(say("%(url)s does not answer as a git repository. Check the address.", url=url))
        if "could not resolve host" in complaint:
            return unknown_host(urlsplit(url).hostname or url)
        if "certificate" in complaint:
            return Unreachable(say("The security certificate of %(url)s could not be verified.", url=url))
        if status := re.search(r"returned error: (\d{3})", complaint):
            return Unreachable(
                say("%(url)s answered with error %(status)s. Try again later.", url=url, status=status[1])
            )
        return Unreachable(say("The connection to %(url)s failed. Try again later.", url=url))

    def _private(self) -> NeedsCredential:
        if self.credential:
            return NeedsCredential(
                say(
                    "%(url)s could not be read with that token. Check the address, the user name, "
                    "and that the token may read this repository.",
                    url=self.url,
                )
            )
        return NeedsCredential(
            say(
                "%(url)s is private or does not exist. Check the address, give a token, or use a zip.",
                url=self.url,
            )
        )
