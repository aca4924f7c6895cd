"""`tablepop history`: past games, one a line."""

from pathlib import Path

import click

from firmware_host import places
from firmware_host.commands.options import place_options
from firmware_host.store import reading
from firmware_host.store.saved import Header, Result
from games.rules import listed
from games.text import clean


@click.command()
@place_options
def history(config: Path | None, data_dir: Path | None) -> None:
    """List past games, oldest first. `tablepop export NUMBER` prints any of them."""
    count = 0
    try:
        with reading.stored_games(places.data_dir(data_dir)) as db:
            for number, header, results in reading.past_games(db):
                click.echo(f"{number:>4}  {header.game:<15}  {header.setup.mode:<4}  ", nl=False)
                click.echo(clean(_outcome(header, results)))
                count += 1
    except reading.NothingStored:
        pass
    if not count:
        click.echo("No game has been played yet.")


def _outcome(header: Header, results: tuple[Result, ...]) -> str:
    if not results:
        return f"unfinished: {', '.join(player.name for player in header.setup.players)}"
    winners = listed(result.name for result in results if result.won)
    return f"won by {winners}: {', '.join(f'{r.name} {r.score}' for r in results)}"
