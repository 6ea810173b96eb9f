"""`proofmark restore`."""

from pathlib import Path

import click

from proofmark.environment import start_django
from values.messages import say


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill an empty installation from a backup. Its database and storage may be of another kind."""
    start_django()
    from operations.restoring import restore

    restore(file)
    click.echo(say("The backup is restored. Start the service with “proofmark serve”."))
