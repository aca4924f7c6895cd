"""Butt Hurt's cards, and how a deck of them is written down."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct

from games.decks import DeckShape, Fields, plain
from games.errors import BadInput
from games.text import quoted

Colour = Literal["red", "blue"]

_COLOURS: dict[str, Colour] = {"red": "red", "r": "red", "blue": "blue", "b": "blue"}
_LINE = re.compile(
    r"(?:\W?(?P<colour>red|blue)\b[\s:,;.)\]\u2013\u2014-]*)?"
    r"(?P<question>[^?]*\??[?!\"'\u201d\u2019]*)[\s:,;\u2013\u2014-]*(?P<story>.*)",
    re.IGNORECASE,
)
_I_AM = re.compile(r"^(?:I am|I['\u2019]m)\b[ .\u2026]*|^[.\u2026]+ ?", re.IGNORECASE)


class Card(Struct, frozen=True):
    colour: Colour
    question: str
    story: str  # completes "I am ..."
    adult: bool = False

    @property
    def key(self) -> str:
        return self.question


def _make(fields: Fields, adult: bool) -> Card:
    colour = _colour(fields["colour"])
    story = _I_AM.sub("", fields["story"]).rstrip(". ") or _story_from(fields["question"])
    return Card(colour, fields["question"], story, adult)


def _colour(word: str) -> Colour:
    if not word:
        raise BadInput("the card has no colour; give red (unflattering) or blue (flattering)")
    colour = _COLOURS.get(word) or _COLOURS.get(plain(word))
    if colour is None:
        raise BadInput(f"the colour must be red or blue, not {quoted(word)}")
    return colour


def _story_from(question: str) -> str:
    """What follows "Who" nearly always follows "I am the one who" as well."""
    words = question.rstrip("?!. ")
    if turned := re.fullmatch(r"whom? (\w+) (you|we) (.+)", words, re.IGNORECASE):
        return f"the one {turned[2]} {turned[1]} {turned[3]}"
    if asked := re.fullmatch(r"who(?: here\b)?(\b.+|se .+)", words, re.IGNORECASE):
        return f"the one who{asked[1]}"
    raise BadInput(f'{quoted(question)} needs a story: the words that complete "I am ..."')


def _split(line: str) -> Fields:
    """From "red: Who is always late? always late"."""
    found = _LINE.match(line)
    return found.groupdict("") if found else {}


SHAPE = DeckShape(
    game="butt-hurt",
    own=Path(__file__).with_name("cards.csv"),
    columns=("colour", "question", "story"),
    key="question",
    aliases=(("color", "colour"), ("prompt", "question"), ("i am", "story"), ("phrase", "story")),
    make=_make,
    split=_split,
    groups=("red", "blue"),
    own_adult=Path(__file__).with_name("cards_adult.csv"),
)
