"""`tablepop backup`: games, names, albums, decks and options, as one file."""

import io
from pathlib import Path

import click

from firmware_host.commands.options import ANY_PATH, data_options
from firmware_host.plumbing.files import file_error, write_file
from firmware_host.settings import places
from firmware_host.store.backup import write_backup
from firmware_host.store.unpacking import open_backup
from games.errors import BadInput
from games.rules import listed
from games.text import clean


@click.command()
@click.argument("file", type=ANY_PATH, metavar="FILE.zip")
@data_options
def backup(file: Path, data_dir: Path | None) -> None:
    """Write games, names, albums, decks and options to FILE.zip. It works during play.

    A backup holds every secret of its games, but no Wi-Fi password or phone's token.
    """
    zipped = io.BytesIO()
    try:
        _check_it_may_go(file)
        manifest = write_backup(places.data_dir(data_dir), zipped)
        write_file(file.absolute(), zipped.getvalue())
    except OSError as error:
        raise file_error(file, error) from None
    click.echo(f"Backed up {manifest} to {clean(str(file))}.")
    if manifest.lost:
        click.echo(f"tablepop: damaged, and lost: {listed(manifest.lost)}", err=True)


def _check_it_may_go(file: Path) -> None:
    """A slip of the name must not cost some other file."""
    if file.exists() and not (file.is_file() and file.stat().st_size == 0):
        try:
            with open_backup(file):
                pass
        except BadInput as refusal:
            raise BadInput(f"{refusal}, so it is left alone: choose another name") from None
