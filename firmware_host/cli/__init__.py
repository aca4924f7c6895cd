"""The `tablepop` command. Each subcommand is imported only when it is wanted."""

import io
import sys

import click

from drivers import PartError
from firmware_host import __version__
from firmware_host.plumbing.memory import import_for_good
from games.errors import BadInput
from games.text import clean

# Each command, and the module of this package that holds it.
COMMANDS = {
    "party": "party",
    "run": "run",
    "sim": "sim",
    "card": "card",
    "doctor": "doctor",
    "history": "saved_games",
    "export": "saved_games",
    "replay": "saved_games",
    "deck": "deck",
    "say": "voice",
    "voice": "voice",
    "backup": "saved_games",
    "restore": "saved_games",
    "pin": "saved_games",
}
NOT_ON_WINDOWS = ("run", "sim", "doctor")  # the libraries for the box's parts need Unix


def _runs_here(command: str) -> bool:
    return sys.platform != "win32" or command not in NOT_ON_WINDOWS


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in COMMANDS if _runs_here(name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if not _runs_here(cmd_name):
            raise BadInput(f"{cmd_name} needs Linux or macOS. To play here, run `tablepop party`")
        module = import_for_good(f"firmware_host.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(__version__)
def tablepop() -> None:
    """A companion for Butt Hurt, Crappy Birthday and I Need a New Butt!.

    To play on this computer, run `tablepop party`.
    """


def main(arguments: list[str] | None = None) -> int:
    """Whatever the user got wrong comes out as one line and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a letter of a name
        if sys.platform == "win32":  # or a pipe would get a code page, which lacks most letters
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return tablepop.main(arguments, "tablepop", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as no_command:
        click.echo(no_command.format_message())
        return 0
    except click.Abort:
        return 130
    except click.ClickException as error:
        return _complain(error.format_message())
    except PartError as error:
        return _complain(f"{error}. {error.mend}" if error.mend else str(error))
    except BadInput as error:
        return _complain(str(error))


def _complain(message: str) -> int:
    click.echo(f"tablepop: {clean(message)}", err=True)
    return 2
