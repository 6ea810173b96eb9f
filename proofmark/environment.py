"""Where settings come from, and where data lives. The command line uses this without Django."""

import gettext
import os
from collections.abc import Iterable
from pathlib import Path

from dotenv import dotenv_values

from values.messages import LOCALE_FOLDER

ENV_FILE = Path(".env")
OUR_VARIABLES = ("PROOFMARK_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def load_env_file(unless_inside: Iterable[str] = ()) -> None:
    """Take our own variables from ./.env. Those already in the environment win.

    An entry's own .env could send our key to its own endpoint, so a review names the entry's folder here.
    """
    if any(Path.cwd().is_relative_to(os.path.realpath(folder)) for folder in unless_inside):
        return
    for name, value in dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False).items():
        if value and name.startswith(OUR_VARIABLES):
            os.environ.setdefault(name, value)


def home_folder() -> Path:
    """It holds contestants' code and the secret key, so only its owner may enter."""
    home = Path(os.environ.get("PROOFMARK_HOME") or "~/.proofmark").expanduser().resolve()
    home.mkdir(parents=True, exist_ok=True)
    home.chmod(0o700)
    return home


def start_django() -> None:
    """Outside a request, messages go on following the environment's language."""
    import django
    from django.utils import translation

    os.environ["DJANGO_SETTINGS_MODULE"] = "proofmark.settings"
    django.setup()
    if gettext.find("django", LOCALE_FOLDER):
        translation.activate("zh-hans")
