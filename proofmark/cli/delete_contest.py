"""`proofmark delete-contest`."""

import click

from proofmark.environment import start_django
from values.messages import Refusal, say


@click.command("delete-contest")
@click.argument("number", type=click.IntRange(1))
@click.option("--name", help="The contest's name, to confirm without being asked.")
def command(number: int, name: str | None) -> None:
    """Delete a contest with its entries, files, reviews and scores, for good.

    NUMBER is the one in the address of the contest's page.
    """
    start_django()
    from contests.models import Contest
    from operations.erasing import erase_contest, erase_files
    from operations.installation import bring_up_to_date

    bring_up_to_date()
    if contest := Contest.objects.filter(pk=number).first():
        question = say("This cannot be undone. To delete “%(name)s”, type its name", name=contest.name)
        if (name or click.prompt(str(question))).strip() != contest.name:
            raise Refusal(
                say("That is not the name of contest %(number)s. Nothing was deleted.", number=number)
            )
        files = erase_contest(contest)
    elif not (files := erase_files(number)):  # what a deletion that was cut short left behind
        raise Refusal(say("There is no contest %(number)s.", number=number))
    click.echo(say("The contest and its %(count)s files are deleted. Backups still hold them.", count=files))
