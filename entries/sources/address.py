"""Repository URLs as people paste them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from pydantic import SecretStr

from entries.sources.access import DEFAULT_PORTS, Credential
from values.messages import Refusal, say

_SCHEME = re.compile(r"[a-z][a-z0-9+]*://", re.IGNORECASE)
_SSH_FORM = re.compile(r"[\w.-]+@(?P<host>[\w.-]+):(?P<path>.+)")
_BARE_HOST = re.compile(r"([^/\s]+@)?[\w-]+(\.[\w-]+)+(:\d+)?/.+")
_HOST_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z][a-z0-9_-]*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_WRAPPING = " \t\r\n\u3000\xa0\u200b\ufeff<>\"'`“”。，"

_LONGEST_URL = 2000
# Clone buttons put an account name alone before the @, and people put a token there.
_SHORTEST_TOKEN = 20

_FOLDER_PAGES = {"tree", "src", "commit", "commits"}
_FILE_PAGES = {"blob", "raw", "blame"}
_REQUEST_PAGES = {"pull": "pull", "pulls": "pull", "merge_requests": "merge-requests"}
_PAGES = {*_FOLDER_PAGES, *_FILE_PAGES, *_REQUEST_PAGES, "releases", "tags", "archive"}
_GITEA_KINDS = {"branch": ["refs", "heads"], "tag": ["refs", "tags"], "commit": []}


class Address(NamedTuple):
    url: str  # of the repository alone
    # A ref, then a folder. Refs may hold slashes, so only the server can tell where one ends.
    place: tuple[str, ...] = ()
    credential: Credential | None = None


def looks_like_url(text: str) -> bool:
    text = _unwrap(text)
    return any(form.match(text) for form in (_SCHEME, _SSH_FORM, _BARE_HOST))


def parse_address(text: str) -> Address:
    try:
        parts = urlsplit(_with_scheme(_unwrap(text)))
        origin = _origin(parts)
        segments = _segments(parts.path)
        if parts.scheme == "file":
            return Address(f"{origin}/{quote('/'.join(segments))}")
        repository, page = _split_page(segments)
        place = _place(page) or _place_in_query(parts.query)
    except ValueError:
        # The text is not repeated, because it may hold a token.
        raise Refusal(
            say("That is not a repository's address. It should look like https://github.com/team/project.")
        ) from None
    return Address(f"{origin}/{quote('/'.join(repository))}", tuple(place), _credential(parts))


def _unwrap(text: str) -> str:
    return text.strip(_WRAPPING).removeprefix("git clone ").strip(_WRAPPING)


def _with_scheme(text: str) -> str:
    if len(text) > _LONGEST_URL or _CONTROL.search(text):
        raise ValueError("not one line")
    if _SCHEME.match(text):
        return text.removeprefix("git+")
    if ssh := _SSH_FORM.fullmatch(text):
        return f"https://{ssh['host']}/{ssh['path']}"
    if _BARE_HOST.fullmatch(text):
        return f"https://{text}"
    raise ValueError("no host")


def _origin(parts: SplitResult) -> str:
    if parts.scheme == "file" and parts.netloc in ("", "localhost"):
        return "file://"
    host = (parts.hostname or "").removesuffix(".").encode("idna").decode()
    if "\\" in parts.netloc or "%" in host:
        raise ValueError("not a host")
    if host == "www.github.com":
        host = "github.com"
    elif not _HOST_NAME.fullmatch(host):
        # Only the usual spelling of a number passes: programs disagree on what 0177.1 means.
        number = ip_address(host)
        host = f"[{number}]" if number.version == 6 else str(number)
    if parts.scheme in ("ssh", "git"):
        return f"https://{host}"
    if parts.scheme not in DEFAULT_PORTS:
        raise ValueError("not a scheme that git servers use")
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def _segments(path: str) -> list[str]:
    path = unquote(path)
    segments = [segment for segment in path.split("/") if segment]
    if not segments or _CONTROL.search(path) or {".", ".."} & set(segments):
        raise ValueError("not a path")
    return segments


def _split_page(segments: list[str]) -> tuple[list[str], list[str]]:
    """The repository's own path, and the path of the page inside it."""
    starts = (index for index in range(1, len(segments)) if _starts_page(segments, index))
    start = next(starts, len(segments))
    page = segments[start:]
    return segments[:start], page[1:] if page[:1] == ["-"] else page


def _starts_page(segments: list[str], index: int) -> bool:
    here, rest = segments[index], segments[index + 1 :]
    if here == "-" or segments[index - 1].endswith(".git"):
        return True
    if here not in _PAGES or not rest or rest[-1].endswith(".git"):
        return False
    if index > 1:
        return True
    # Second in the path is usually the repository's name, which may be "tree" too.
    return here in ("tree", "blob", "commit") and (len(rest) == 1 or rest[0] not in {*_PAGES, "-"})


def _place(page: list[str]) -> list[str]:
    match page:
        case []:
            return []
        case ["pull" | "pulls", _, "commits", commit]:
            return [commit]
        case [kind, number, *_] if kind in _REQUEST_PAGES and number.isdigit():
            return ["refs", _REQUEST_PAGES[kind], number, "head"]
        case ["releases", "tag", *name] | ["releases" | "tags", *name] if name:
            return ["refs", "tags", *name]
        case ["archive", *start, file] if file.endswith((".zip", ".tar.gz")):
            return [*start, file.removesuffix(".zip").removesuffix(".tar.gz")]
        case ["src" | "raw" | "commits" as kind, ref_kind, *rest] if ref_kind in _GITEA_KINDS and rest:
            return [*_GITEA_KINDS[ref_kind], *(rest[:-1] if kind == "raw" else rest)]
        case [kind, ref, *rest] if kind in _FOLDER_PAGES | _FILE_PAGES:
            return [ref, *(rest[:-1] if kind in _FILE_PAGES else rest)]
    raise ValueError("not a page that shows code")


def _place_in_query(query: str) -> list[str]:
    """Azure DevOps and some self-hosted servers name the branch after the question mark."""
    fields = dict(parse_qsl(query))
    ref = fields.get("ref") or fields.get("at") or re.sub("^G[BTC]", "", fields.get("version", ""))
    folder = fields.get("path", "").strip("/")
    return _segments(f"{ref or 'HEAD'}/{folder}") if ref or folder else []


def _credential(parts: SplitResult) -> Credential | None:
    user = unquote(parts.username or "")
    if parts.password:
        return Credential(user=user, token=SecretStr(unquote(parts.password)))
    return Credential(token=SecretStr(user)) if len(user) >= _SHORTEST_TOKEN else None
