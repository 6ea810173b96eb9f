"""The generated secret key of an installation that sets none."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets several processes start at once and agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, contextlib.suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()
