"""Which servers a fetch may reach, and with what credential."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pydantic import ConfigDict, SecretStr

from entries.sources.errors import Unreachable
from values.frozen import Frozen
from values.messages import Refusal, say

DEFAULT_PORTS = {"http": 80, "https": 443}

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")


class Credential(Frozen):
    model_config = ConfigDict(hide_input_in_errors=True)

    user: str = ""  # only some hosts, such as Gitee, need the account's real name
    token: SecretStr


class Access(Frozen):
    model_config = ConfigDict(hide_input_in_errors=True)

    allow: tuple[str, ...] = ()  # URL prefixes that the operator vouches for
    anywhere: bool = False  # on the command line, where the machine is the user's own
    credential: Credential | None = None

    def trusts(self, url: str) -> bool:
        return self.anywhere or any(is_under(url, prefix) for prefix in self.allow)


def is_under(url: str, prefix: str) -> bool:
    """Whether `url` has the scheme, host and port of `prefix`, and a path that stays inside its path."""
    try:
        (origin, path), (allowed_origin, allowed_path) = _split(url), _split(prefix)
    except ValueError:
        return False
    if any(part.startswith("..") or "\\" in part or "%" in part for part in path[len(allowed_path) :]):
        return False
    return origin == allowed_origin and path[: len(allowed_path)] == allowed_path


def _split(url: str) -> tuple[tuple[str, str | None, int | None], list[str]]:
    parts = urlsplit(url)
    if not parts.scheme or "@" in parts.netloc:
        raise ValueError("not a clean URL")
    path = unquote(parts.path)
    if parts.scheme == "file":
        path = str(Path(path).resolve())
    origin = (parts.scheme, parts.hostname, parts.port or DEFAULT_PORTS.get(parts.scheme))
    return origin, [part for part in path.removesuffix(".git").split("/") if part]


def public_addresses(url: str) -> tuple[str, ...]:
    """The IP addresses of a public https server. Any other URL is refused."""
    parts = urlsplit(url)
    if parts.scheme != "https" or not parts.hostname:
        raise Refusal(
            say(
                "Only https:// addresses are accepted. The organiser can allow others in PROOFMARK_GIT_ALLOW."
            )
        )
    try:
        found = socket.getaddrinfo(parts.hostname, parts.port or 443, type=socket.SOCK_STREAM)
    except OSError:
        raise unknown_host(parts.hostname) from None
    addresses = tuple(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(is_public(ip_address(address)) for address in addresses):
        raise Refusal(
            say(
                "%(host)s is a private address. The organiser can allow it in PROOFMARK_GIT_ALLOW.",
                host=parts.hostname,
            )
        )
    return addresses


def unknown_host(host: str) -> Unreachable:
    return Unreachable(say("No server named %(host)s was found. Check the address.", host=host))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    carried = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour
    if carried:
        return is_public(carried)
    return address in _GLOBAL_UNICAST and address.is_global
