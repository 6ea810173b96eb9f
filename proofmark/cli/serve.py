"""`proofmark serve`: the service, for real use."""

import click

from proofmark.serving.preparing import prepare
from proofmark.serving.supervisor import PARTS, listen, supervise
from values.messages import say


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(PARTS),
    help="Run only this part, to spread the service over machines. May be repeated.",
)
@click.option("--new-secret-key", is_flag=True, help="Accept that the secret key has been changed.")
def command(host: str, port: int, only: tuple[str, ...], new_secret_key: bool) -> None:
    """Start the web server, the workers and the sweeper."""
    parts = set(only or PARTS)
    if parts != {"web"}:
        parts.add(
            "sweeper"
        )  # any number may run, and without Redis each wakes only its own machine's workers
    listener = listen(host, port) if "web" in parts else None
    prepare(listener, new_secret_key)
    supervise([part for part in PARTS if part in parts], listener, _announce if listener else lambda: None)


def _announce() -> None:
    from django.conf import settings
    from django.urls import reverse

    from accounts.first_run import is_first_run, new_first_run_token

    click.echo(say("Proofmark is at %(url)s (Ctrl-C stops it).", url=settings.SITE_URL))
    if is_first_run():
        link = settings.SITE_URL + reverse("first-run", args=[new_first_run_token()])
        click.echo(say("To make the first organiser, open this link. It works once: %(link)s", link=link))
