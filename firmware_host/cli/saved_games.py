"""The commands for what is stored: games, their backup, and the family lock's PIN."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from firmware_host.cli.options import ANY_PATH, data_options
from firmware_host.core.family_lock import set_pin
from firmware_host.plumbing.files import file_error, read_file, write_file
from firmware_host.settings import places
from firmware_host.shows import SHOWS
from firmware_host.store import history as stored
from firmware_host.store.backup import open_backup, write_backup
from firmware_host.store.restore import restore_backup
from firmware_host.store.saved import Result, Saved, everyone
from games import record
from games.errors import BadInput, Illegal
from games.record import write_record
from games.rules import Game, listed
from games.text import clean, read_json

DAMAGED = "the saved games are damaged."


@click.command()
@data_options
def history(data_dir: Path | None) -> None:
    """List past games, oldest first. `tablepop export NUMBER` prints any of them."""
    games, cost = stored.read(places.data_dir(data_dir), stored.summaries)
    click.echo("\n".join(map(_line, games)) or "No game has been played yet.")
    _warn(cost)


def _warn(cost: str) -> None:
    if cost:
        click.echo(f"tablepop: {DAMAGED} {cost}", err=True)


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


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@data_options
def export(number: int | None, data_dir: Path | None) -> None:
    """Print the record of the game played last, or of game NUMBER from the history.

    A record holds every secret of its game.
    """
    folder = places.data_dir(data_dir)
    saved, cost = stored.read(folder, lambda rows: rows.game(number or rows.stamp().played))
    if cost and not (saved and saved.moves):
        raise BadInput(f"{DAMAGED} {cost}")
    if saved is None and not number:
        raise BadInput(f"no games are stored in {folder}")
    if saved is None:
        raise BadInput(f"there is no game {number}: `tablepop history` lists the stored games")
    _warn(cost)
    click.echo(write_record(saved.header.game, saved.header.setup, saved.moves))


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
    _warn(" ".join(manifest.lost))


def _check_it_may_go(file: Path) -> None:
    """A slip of the name must not cost some other file."""
    if file.exists() and not (file.is_file() and file.stat().st_size == 0):
        try:
            with open_backup(file):
                pass
        except BadInput as refusal:
            raise BadInput(f"{refusal}, so it is left alone: choose another name") from None


@click.command()
@click.argument("file", type=ANY_PATH, metavar="FILE.zip")
@data_options
def restore(file: Path, data_dir: Path | None) -> None:
    """Put a backup in place of the games and decks here, which are kept. Stop Tablepop first."""
    manifest, kept = restore_backup(places.data_dir(data_dir), file)
    click.echo(f"Restored {manifest}.")
    if kept:
        click.echo(f"What was there before is kept in {clean(str(kept))}.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=ANY_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@data_options
def replay(files: tuple[Path, ...], as_json: bool, **_places: Path | None) -> None:
    """Check each record, and tell its game in words."""
    valid = []
    for path in files:
        if len(files) > 1 and not as_json:
            click.echo(clean(f"== {path}"))
        valid.append(_print_summary(path) if as_json else _print_story(path))
    if not all(valid):
        raise click.exceptions.Exit(2)


def _open(path: Path) -> tuple[Game, list[Any]]:
    written = read_json(read_file(path), str(path))
    try:
        return record.open_record(written, {name: show.rules for name, show in SHOWS.items()})
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _print_summary(path: Path) -> bool:
    try:
        game, moves = _open(path)
        for game, _ in record.replay(game, moves):  # noqa: B007, B020 - only the last is wanted
            pass
        line = game.summary()
    except record.IllegalMove as error:
        line = {"error": error.reason, "move": error.number}
    except BadInput as error:
        line = {"error": str(error)}
    click.echo(json.dumps(line))
    return "error" not in line


def _print_story(path: Path) -> bool:
    try:
        for line in _story_lines(*_open(path)):
            click.echo(clean(line))
    except BadInput as error:
        where = f"{path}: " if isinstance(error, record.IllegalMove) else ""
        click.echo(clean(f"tablepop: {where}{error}"), err=True)
        return False
    return True


def _story_lines(start: Game, moves: list[Any]) -> Iterator[str]:
    game = start
    yield f"{game.TITLE}, {game.mode} mode, with {listed(game.names.values())}."
    for game, events in record.replay(start, moves):
        yield from (event.tell(game.names) for event in events)
    yield f"Scores: {', '.join(f'{game.names[s]} {n}' for s, n in game.scores.items())}."
    if game.over:
        yield f"Won by {listed(game.names[seat] for seat in game.winners)}."
        yield from (f"{game.names[s]}: {SHOWS[game.ID].story(game, s)}" for s in game.seats)
    else:
        owing = [game.names[seat] for seat in game.waiting()]
        yield f"Unfinished: waiting for {listed(owing) if owing else 'the next card or roll'}."


@click.command()
@data_options
@click.password_option("--pin", "digits", prompt="New PIN", help="Four digits. Asked if left out.")
def pin(digits: str, data_dir: Path | None) -> None:
    """Set a new PIN for the family lock. The old one is not needed."""
    folder = places.data_dir(data_dir)
    try:
        set_pin(folder, digits)
    except Illegal as refusal:
        raise BadInput(str(refusal)) from None
    except OSError as error:
        raise file_error(folder, error) from None
    click.echo("The family lock has its new PIN.")
