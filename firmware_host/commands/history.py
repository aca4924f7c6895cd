"""`tablepop history`: past games, one a line."""

from pathlib import Path

import click

from firmware_host.commands.options import data_options
from firmware_host.settings import places
from firmware_host.store import reading
from games.rules import listed
from games.text import clean


@click.command()
@data_options
def history(data_dir: Path | None) -> None:
    """List past games, oldest first. `tablepop export NUMBER` prints any of them."""
    try:
        with reading.stored_games(places.data_dir(data_dir)) as db:
            games = reading.past_games(db)
    except reading.NothingStored:
        games = []
    click.echo("\n".join(map(_line, games)) or "No game has been played yet.")


def _line(game: reading.Past) -> str:
    header = game.header
    return (
        f"{game.id:>4}  {clean(header.game):<15}  {header.setup.mode:<4}  {clean(_outcome(game))}"
    )


def _outcome(game: reading.Past) -> str:
    if winners := [result.name for result in game.results if result.won]:
        scores = ", ".join(f"{result.name} {result.score}" for result in game.results)
        return f"won by {listed(winners)}: {scores}"
    names = ", ".join(player.name for player in game.header.setup.players)
    return f"{'ended early' if game.closed else 'unfinished'}: {names}"
