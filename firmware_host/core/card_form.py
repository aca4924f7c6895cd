"""What a player fills in to write a card for a game."""

from msgspec import Struct

from firmware_host.core.spelling import plain
from games.rules import require
from games.text import clean


class Blank(Struct, frozen=True):
    column: str  # of the game's deck
    label: str
    longest: int
    needed: bool = False

    def filled(self, typed: str) -> str:
        """The text as it will be kept. Raises Illegal."""
        too_long = f"The {self.column} can have {self.longest} letters at most"
        require(len(typed) <= 4 * self.longest, too_long)  # before any work is spent on it
        text = clean(typed)
        require(len(text) <= self.longest, too_long)
        require(plain(text).strip() or not self.needed, f"The card needs a {self.column}")
        return text


class CardForm(Struct, frozen=True):
    noun: str
    blanks: tuple[Blank, ...]
    # For those who are stuck: the beginning of each blank. "{}" stands for a player's name.
    starters: tuple[tuple[str, ...], ...]
    group: str = ""  # a column whose value is picked, not typed
    groups: tuple[tuple[str, str], ...] = ()  # its values, each with a label
