"""tablepop deck: check, add and list the players' own cards."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from firmware_host.commands.options import ANY_PATH, data_options
from firmware_host.decks.library import DeckLibrary
from firmware_host.panel.drawing import efont
from firmware_host.panel.drawing.font import undrawn
from firmware_host.plumbing.files import read_file
from firmware_host.settings import places
from firmware_host.shows import SHOWS
from games.decks import AnyCard, DeckShape, read_deck
from games.errors import BadInput
from games.text import quoted

SHAPES: dict[str, DeckShape[Any]] = {game: show.deck for game, show in SHOWS.items() if show.deck}
NOTES_ON_ADDING = 10

_file = click.argument("file", type=ANY_PATH)
_game = click.option(
    "--game",
    required=True,
    type=click.Choice(sorted(SHAPES), case_sensitive=False),
    help="The game that the cards are for.",
)


@click.group()
def deck() -> None:
    """Check, add and list your own cards."""


@deck.command()
@_file
@_game
@data_options
def check(file: Path, game: str, data_dir: Path | None) -> None:
    """Print each card of FILE as it was read, and warn of any that suits the panel badly."""
    found = read_deck(read_file(file), str(file), SHAPES[game])
    click.echo("\n".join(_line(card, SHAPES[game]) for card in found.cards))
    warnings = [f"warning: {words}" for card in found.cards for words in _warnings(card, game)]
    _tell([*(f"note: {note}" for note in found.notes), *warnings, _count(found.cards)])


@deck.command()
@_file
@_game
@click.option("--name", help="What to call the deck. The default is the file's name.")
@click.option("--replace", is_flag=True, help="Replace a different deck of the same name.")
@data_options
def add(
    file: Path,
    game: str,
    name: str | None,
    replace: bool,
    data_dir: Path | None,
) -> None:
    """Copy FILE to where the game finds its decks."""
    name, added = DeckLibrary(places.data_dir(data_dir)).add(SHAPES[game], file, name, replace)
    _tell([f"note: {note}" for note in added.notes[:NOTES_ON_ADDING]])
    if len(added.notes) > NOTES_ON_ADDING:
        _tell([f"note: `tablepop deck check` shows all {len(added.notes):,} notes"])
    click.echo(f"Added {quoted(name)}: {_count(added.cards)}. Choose it in the game's options.")


@deck.command("list")
@data_options
def list_decks(data_dir: Path | None) -> None:
    """List every game's decks."""
    library = DeckLibrary(places.data_dir(data_dir))
    for game, shape in sorted(SHAPES.items()):
        for name in library.names(shape):
            click.echo(f"{game} | {name} | {_summary(library, shape, name)}")
        _tell([f"warning: {problem}" for problem in library.problems(shape)])


def _line(card: AnyCard, shape: DeckShape[AnyCard]) -> str:
    return " | ".join([*_fields(card, shape), "adult" if card.adult else "family"])


def _fields(card: AnyCard, shape: DeckShape[AnyCard]) -> list[str]:
    return [getattr(card, column) for column in shape.columns]


def _warnings(card: AnyCard, game: str) -> Iterator[str]:
    if (pages := SHOWS[game].pages(card)) > 1:
        yield f"{quoted(card.key)} takes {pages} pages on the panel"
    if signs := undrawn(" ".join(_fields(card, SHAPES[game]))):
        lacked = quoted(" ".join(signs)) + efont.advice()
        yield f"{quoted(card.key)} loses signs that the panel lacks: {lacked}"


def _summary(library: DeckLibrary, shape: DeckShape[AnyCard], name: str) -> str:
    try:
        return _count(library.deck(shape, name).cards)
    except BadInput:
        return "cannot be read"


def _count(cards: Sequence[AnyCard]) -> str:
    adult = sum(card.adult for card in cards)
    count = "1 card" if len(cards) == 1 else f"{len(cards):,} cards"
    return f"{count} ({adult:,} adult)" if adult else count


def _tell(lines: Sequence[str]) -> None:
    if lines:
        click.echo("\n".join(lines), err=True)
