"""`tablepop restore`: puts a backup in place of what the data folder holds."""

from pathlib import Path

import click

from firmware_host.commands.options import ANY_PATH, data_options
from firmware_host.settings import places
from firmware_host.store.restoring import restore_backup
from games.text import clean


@click.command()
@click.argument("file", type=ANY_PATH, metavar="FILE.zip")
@data_options
def restore(file: Path, data_dir: Path | None) -> None:
    """Put a backup in place of the games and decks here, which are kept. Stop Tablepop first."""
    manifest, kept = restore_backup(places.data_dir(data_dir), file)
    click.echo(f"Restored {manifest}.")
    if kept:
        click.echo(f"What was there before is kept in {clean(str(kept))}.")
