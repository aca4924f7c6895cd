"""`tablepop export`: a stored game as a record."""

from pathlib import Path

import click

from firmware_host.commands.options import data_options
from firmware_host.settings import places
from firmware_host.store.copies import both_copies
from games.errors import BadInput
from games.record import write_record
from games.rules import listed


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@data_options
def export(number: int | None, data_dir: Path | None) -> None:
    """Print the record of the game played last, or of game NUMBER from the history.

    A record holds every secret of its game.
    """
    folder = places.data_dir(data_dir)
    with both_copies(folder) as copies:
        saved = copies.game(number or copies.stamp.played)
    if not copies.files:
        raise BadInput(f"no games are stored in {folder}")
    if copies.lost:
        raise BadInput(f"damaged, and lost: {listed(copies.lost.values())}")
    if saved is None:
        missing = f"there is no game {number}" if number else "no game has been played yet"
        raise BadInput(f"{missing}: `tablepop history` lists the stored games")
    click.echo(write_record(saved.header.game, saved.header.setup, saved.moves))
