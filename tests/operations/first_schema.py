"""Writes first-schema.zip, a backup of a sample contest: `python -m tests.operations.first_schema`.

Once the first migrations are released the file must never be written again: it stands for their users' data.
"""

import os
from pathlib import Path

DATA_SET = Path(__file__).with_name("first-schema.zip")


def main():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings

    from operations.backup import back_up
    from operations.installation import bring_up_to_date
    from tests.operations.sample_data import fill
    from tests.support.model_server import ModelServer
    from tests.support.world import World

    bring_up_to_date()
    folder = settings.HOME / "repositories"
    folder.mkdir()
    settings.GIT_ALLOW = (folder.as_uri(),)
    with ModelServer() as model:
        os.environ.update(model.env, PROOFMARK_RUN_ENABLED="false")
        fill(World(folder, folder.as_uri()))
    DATA_SET.unlink(missing_ok=True)
    back_up(DATA_SET)


if __name__ == "__main__":
    main()
