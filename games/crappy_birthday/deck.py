"""Crappy Birthday's gifts, and how a deck of them is written down."""

import re
from pathlib import Path

from msgspec import Struct

from games.decks import DeckShape, Fields

_AFTER_NAME = re.compile(r": | (?:--?|\u2013) |\u2014")


class Gift(Struct, frozen=True):
    name: str
    text: str  # how it must be used; may be empty
    adult: bool = False

    @property
    def key(self) -> str:
        return self.name


def _make(fields: Fields, adult: bool) -> Gift:
    return Gift(fields["name"], fields["text"], adult)


def _split(line: str) -> Fields:
    """From "Pet goat: It sleeps in your bed.", or from a name alone."""
    return dict(zip(("name", "text"), _AFTER_NAME.split(line, maxsplit=1), strict=False))


SHAPE = DeckShape(
    game="crappy-birthday",
    own=Path(__file__).with_name("cards.csv"),
    columns=("name", "text"),
    key="name",
    aliases=(("gift", "name"), ("gift name", "name"), ("title", "name"), ("description", "text")),
    make=_make,
    split=_split,
    takes_answers=True,
)
