"""`proofmark doctor`."""

import click

from proofmark.environment import start_django

MARKS = {"ok": ("✓", "green"), "missing": ("–", "yellow"), "broken": ("✗", "red")}


@click.command()
def command() -> int:
    """Say what is set up, what is missing, and how to mend it. Exits 1 if something set up is broken."""
    start_django()
    from proofmark.checkup import check_everything

    states = set()
    for name, result in check_everything():
        mark, colour = MARKS[result.state]
        click.echo(f"{click.style(mark, colour)} {name}: {result.detail}")
        states.add(result.state)
    return 1 if "broken" in states else 0
