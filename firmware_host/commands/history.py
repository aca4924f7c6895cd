"""`tablepop history`: past games, one a line."""

from pathlib import Path

import click

from firmware_host.commands.options import data_options
from firmware_host.settings import places
from firmware_host.store.copies import both_copies
from firmware_host.store.saved import Result, Saved, everyone
from games.rules import listed
from games.text import clean


@click.command()
@data_options
def history(data_dir: Path | None) -> None:
    """List past games, oldest first. `tablepop export NUMBER` prints any of them."""
    with both_copies(places.data_dir(data_dir)) as copies:
        # Only a game without results needs its moves, to say who came and went.
        games = [s if s.results else copies.game(s.id) or s for s in copies.summaries()]
    click.echo("\n".join(map(_line, games)) or "No game has been played yet.")
    if copies.lost:
        click.echo(f"tablepop: damaged, and lost: {listed(copies.lost.values())}", err=True)


def _line(game: Saved) -> str:
    header = game.header
    return (
        f"{game.id:>4}  {clean(header.game):<15}  {header.setup.mode:<4}  {clean(_outcome(game))}"
    )


def _outcome(game: Saved) -> str:
    if winners := [result.name for result in game.results if result.won]:
        placed = sorted(game.results, key=lambda r: (not r.won, r.left, -r.score))
        return f"won by {listed(winners)}: {', '.join(map(_score, placed))}"
    names = (f"{name} (left)" if left else name for name, left in everyone(game).items())
    return f"{'ended early' if game.closed else 'unfinished'}: {', '.join(names)}"


def _score(result: Result) -> str:
    """In brackets, since a name may end in a number."""
    notes = [str(result.score), *["robot"] * result.robot, *["left"] * result.left]
    return f"{result.name} ({', '.join(notes)})"
