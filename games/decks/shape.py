"""What a game tells the deck reader about its cards, and what it gets back."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

Fields = Mapping[str, str]


class AnyCard(Protocol):
    @property
    def key(self) -> str:
        """No two cards in play share this."""

    @property
    def adult(self) -> bool: ...


C = TypeVar("C", bound=AnyCard, covariant=True)


class DeckShape(Struct, Generic[C], frozen=True):
    game: str
    own: Path  # the deck that comes with the game
    columns: tuple[str, ...]  # in their usual order; any deck may add `adult`
    key: str  # the column that no card can do without
    aliases: tuple[tuple[str, str], ...]  # (what people also call a column, the column)
    make: Callable[[Fields, bool], C]  # from every column's text and `adult`; raises BadInput
    split: Callable[[str], Fields]  # a line of plain text into columns
    groups: tuple[str, ...] = ()  # values of the first column that may head a run of cards
    takes_answers: bool = False  # whether a JSON Against Humanity answer makes a card
    own_adult: Path | None = None  # a second deck of ours, in which every card is adult
    loose_aliases: tuple[tuple[str, str], ...] = ()  # as aliases, but only for want of better
    telltale: str = ""  # a pattern that is found in the key's text and seldom in any other


class Deck(Struct, Generic[C], frozen=True):
    cards: tuple[C, ...]
    notes: tuple[str, ...]  # what was dropped or filled in, a line each


def likeness(key: str) -> str:
    """Two cards are the same card when this is the same for their keys."""
    key = key.casefold().replace("’", "'").replace("“", '"').replace("”", '"')
    return key[:-1].rstrip() if key.endswith((".", "。")) else key
