"""The only files of this machine that a sandbox sees: its programs, read-only."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

PROGRAM_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin")

# What programs need from /etc in order to work. None of it holds keys or accounts.
SETTINGS = (
    *("alternatives", "ld.so.*", "os-release", "mime.types", "protocols", "services", "fonts"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "pki/ca-trust", "pki/tls/certs"),
    *("crypto-policies", "java-*", "maven/m2.conf", "maven/logging", "python3*", "chromium.d"),
)
CA_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem")


class Toolchains(NamedTuple):
    mounts: tuple[str, ...]  # bubblewrap's arguments
    path: str
    ca_bundle: str | None


def find_toolchains(extra: Iterable[Path] = ()) -> Toolchains:
    """The system's programs, this Python, the Node on PATH, and the folders that the operator adds."""
    prefixes = [prefix for prefix in _language_prefixes() if _may_be_shown(prefix)]
    added = [folder.resolve() for folder in extra if _may_be_shown(folder.resolve())]

    roots = [Path("/usr"), Path("/usr/local"), Path("/"), *prefixes]
    shown = [root / name for root in roots for name in PROGRAM_FOLDERS]
    shown += [path for pattern in SETTINGS for path in Path("/etc").glob(pattern)]
    shown = [path for path in dict.fromkeys(shown + added) if path.exists()]

    mounts = [word for path in shown for word in read_only(path)] + _masks(shown)
    own = [str(prefix / "bin") for prefix in added + prefixes if prefix != Path("/usr")]
    bundle = next((name for name in CA_BUNDLES if Path(name).exists()), None)
    return Toolchains(tuple(mounts), ":".join([*own, *SYSTEM_PATH]), bundle)


def _masks(shown: list[Path]) -> list[str]:
    """Cover our own folders where they lie among programs, as in /usr/share or an added toolchain."""
    project = Path(__file__).parents[2]
    data = Path(os.environ.get("PROOFMARK_HOME") or "~/.proofmark").expanduser()
    private = {folder.resolve() for folder in (Path.home(), project, data) if folder.is_dir()}
    exposed = {folder for folder in private if any(folder.is_relative_to(path) for path in shown)}
    outermost = sorted(str(folder) for folder in exposed if not exposed.intersection(folder.parents))
    return [word for folder in outermost for word in ("--tmpfs", folder, "--remount-ro", folder)]


def _language_prefixes() -> list[Path]:
    prefixes = [Path(sys.base_prefix).resolve()]
    if node := shutil.which("node"):
        prefixes.append(Path(node).resolve().parent.parent)
    return prefixes


def _may_be_shown(prefix: Path) -> bool:
    """A program in ~/bin or ~/.local/bin shares its prefix with its owner's own files."""
    home = Path.home().resolve()
    return not home.is_relative_to(prefix) and prefix != home / ".local"


def read_only(path: Path) -> list[str]:
    if path.is_symlink() and path.parent in (Path("/"), Path("/usr")):
        return ["--symlink", str(path.readlink()), str(path)]
    # Left to make the parents by itself, bubblewrap closes them to other users.
    return ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
