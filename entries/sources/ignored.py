"""What a plain folder's .gitignore files leave out."""

import os

from entries.sources.bare import bare_repository
from entries.sources.limits import Limits


def ignored_in(folder: str, limits: Limits) -> set[str]:
    """Absolute paths. Git is asked, since imitations of its patterns are slower and differ at the edges."""
    command = ["ls-files", "-z", "--others", "--ignored", "--directory", "--exclude-per-directory=.gitignore"]
    with bare_repository(limits, limits.fetch_seconds) as repository:
        output = b"".join(repository.stream("-C", folder, "--work-tree=.", *command))
    return {f"{folder}/{os.fsdecode(name).removesuffix('/')}" for name in output.split(b"\0") if name}
