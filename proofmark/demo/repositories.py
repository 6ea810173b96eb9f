"""The sample entries, made into real git repositories."""

import os
import shutil
import subprocess
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
BASE_BRANCH = "base"
MAIN_BRANCH = "main"


def ensure_repository(sample: str, folder: Path) -> None:
    """It is made beside its place, so that a start that is cut short leaves no half of one."""
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        make_repository(sample, draft)
        draft.rename(folder)


def make_repository(sample: str, folder: Path) -> None:
    """A sample with `base/` and `head/` becomes two branches."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    source = SAMPLES / sample
    _git(folder, source, "init", f"--initial-branch={MAIN_BRANCH}")
    if (source / "base").is_dir():
        _commit(folder, source / "base")
        _git(folder, source, "branch", BASE_BRANCH)
        source /= "head"
    _commit(folder, source)


def _commit(folder: Path, files: Path) -> None:
    _git(folder, files, "add", "--all", "--", ".", ":!*.pyc")
    _git(folder, files, "commit", "--message=Sample entry")


def _git(folder: Path, files: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Sample", "-c", "user.email=sample@example.invalid"]
    environment = {"GIT_DIR": str(folder), "GIT_WORK_TREE": str(files), "PATH": os.environ["PATH"]}
    subprocess.run(
        ["git", *identity, *arguments], cwd=files, env=environment, check=True, capture_output=True
    )
