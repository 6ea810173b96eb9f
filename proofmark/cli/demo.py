"""`proofmark demo`: a sample contest, served and reviewed."""

import os

import click

from proofmark.environment import home_folder
from proofmark.serving.preparing import prepare
from proofmark.serving.supervisor import PARTS, listen, supervise
from values.messages import say

FIRST_STEPS = (
    say("As the organiser, open “Sample: overclaiming”, and follow a cap to the lines behind it."),
    say("As sample-judge, open “Your judging”, and score an entry by keyboard."),
    say("As the contestant, read your result in the finished contest, which appears within a minute or so."),
)


@click.command()
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def command(port: int) -> None:
    """Serve a sample contest, whose entries go through the real pipeline."""
    listener = listen("127.0.0.1", port)
    repositories = home_folder() / "demo-repositories"
    os.environ["PROOFMARK_GIT_ALLOW"] = f"{os.environ.get('PROOFMARK_GIT_ALLOW', '')} {repositories.as_uri()}"
    prepare(listener)

    from django.conf import settings

    from proofmark.demo.contest import set_up_demo

    def announce() -> None:
        accounts = set_up_demo(repositories)
        click.echo(
            say("The sample contest is at %(url)s (Ctrl-C stops it). Sign in as:", url=settings.SITE_URL)
        )
        for account in accounts:
            click.echo(f"  {account.role:<11} {account.username:<20} {account.password}")
        click.echo(say("Try these first:"))
        for step in FIRST_STEPS:
            click.echo(f"  - {step}")

    supervise(PARTS, listener, announce)
