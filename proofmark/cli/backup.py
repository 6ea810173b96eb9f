"""`proofmark backup`."""

from pathlib import Path

import click

from proofmark.environment import start_django
from values.messages import say


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> int:
    """Write the database and every stored file to a new zip. The service may go on running.

    Exits 1 if the storage lacks a file that it should have.
    """
    start_django()
    from operations.backup import back_up

    taken = back_up(file)
    click.echo(say("%(path)s holds the database and %(count)s files.", path=str(file), count=taken.files))
    for name in taken.missing:
        click.echo(say("%(name)s is missing from the storage, and so from the backup.", name=name), err=True)
    return 1 if taken.missing else 0
