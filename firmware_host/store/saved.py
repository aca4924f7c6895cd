"""A game as it is stored."""

from typing import Any, Literal

from msgspec import Struct

from games.rules import Setup

Ballot = Literal["tap", "pass", "cards"]


class Header(Struct, frozen=True):
    """What never changes in a game."""

    game: str
    setup: Setup
    seed: str  # secret: it foretells every card and roll
    ballot: Ballot = "pass"
    decks: tuple[str, ...] = ()


class Result(Struct, frozen=True):
    name: str
    score: int
    won: bool


class Reading(Struct, frozen=True):
    """How often one player guessed another's mind."""

    guesser: str
    reader: str
    matched: int
    asked: int


class Saved(Struct, frozen=True):
    id: int  # rises with each game: a Pi has no clock to order them by
    header: Header
    moves: tuple[Any, ...] = ()  # as a record writes them
    unseen: int = 0  # beats of the latest reveal that are still to be shown
    page: int = 0  # of the first of those
    closed: bool = False  # ended from the pause menu
    results: tuple[Result, ...] = ()  # once it is over
    readings: tuple[Reading, ...] = ()

    @property
    def unfinished(self) -> bool:
        return not self.closed and (not self.results or self.unseen > 0)
