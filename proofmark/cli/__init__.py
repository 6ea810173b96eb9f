"""The `proofmark` command. Each subcommand is a module here, imported only when it is called."""

import sys
from importlib import import_module

import click

from proofmark.environment import load_env_file
from values.messages import Refusal

COMMANDS = (
    "demo",
    "serve",
    "review",
    "standard",
    "calibrate",
    "doctor",
    "backup",
    "restore",
    "delete-contest",
)


class Proofmark(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command


@click.group(cls=Proofmark)
@click.version_option(package_name="proofmark")
def proofmark() -> None:
    """Review competition entries, and trace every point to a rule or to lines of the commit."""


def main() -> None:
    load_env_file(unless_inside=sys.argv[2:] if sys.argv[1:2] == ["review"] else ())
    try:
        sys.exit(proofmark(prog_name="proofmark", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _refuse(error.format_message())
    except Refusal as refusal:
        _refuse(str(refusal))
    except click.Abort:
        sys.exit(130)


def _refuse(reason: str) -> None:
    click.echo(f"proofmark: {' '.join(reason.splitlines())}", err=True)
    sys.exit(2)
