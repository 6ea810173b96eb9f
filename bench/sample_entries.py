"""Different Track 2 entries: a sample's documents, among modules drawn from Python's own library."""

import random
import sysconfig
from functools import cache
from pathlib import Path

from proofmark.demo.repositories import SAMPLES
from tests.support.git import git

KINDS = ("strong", "overclaiming", "skills-only", "weak")
SIZES = range(1_500, 12_000)  # bytes; a hundred files then come to about 500 kB


def entry_files(number: int, count: int = 100) -> dict[str, bytes]:
    sample = SAMPLES / KINDS[number % len(KINDS)]
    files = {
        file.relative_to(sample).as_posix(): file.read_bytes() for file in sample.rglob("*") if file.is_file()
    }
    files["README.md"] += f"\nThis is sample entry {number}.\n".encode()
    drawn = random.Random(number).sample(_modules(), max(count - len(files), 1))
    for position, module in enumerate(drawn):
        files[f"src/entry{number}/{module.parent.name}/m{position}_{module.name}"] = module.read_bytes()
    return files


@cache
def _modules() -> list[Path]:
    modules = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    return [each for each in modules if "site-packages" not in each.parts and each.stat().st_size in SIZES]


def make_entry(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir()
    git(folder, "init", "--quiet", "--bare", "--template=", "--initial-branch=main")
    push(folder, files, first=True)


def push(folder: Path, files: dict[str, bytes], first: bool = False) -> str:
    """Add a commit to the bare repository, and return its id."""
    stream = (
        b"commit refs/heads/main\nmark :1\ncommitter Sample <sample@example.org> 1700000000 +0000\ndata 0\n"
    )
    stream += b"" if first else b"from refs/heads/main^0\n"
    for path, content in files.items():
        stream += b"M 644 inline %s\ndata %d\n%s\n" % (path.encode(), len(content), content)
    commit: str = git(folder, "fast-import", "--quiet", stdin=stream + b"\nget-mark :1\n")
    return commit
