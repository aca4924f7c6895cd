"""A deck file on its way to being cards: what every format's reader is given and gives back."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from games.decks.shape import AnyCard, DeckShape, Fields
from games.errors import BadInput
from games.text import clean

ADULT = "adult"
ADULT_WORDS = ("adult", "adults", "adult only", "adults only", "nsfw", "18+")
MAX_FIELD = 2000
MAX_CARDS = 200_000


class Row(NamedTuple):
    place: str  # "line 7" or "card 7"
    fields: Fields


class Source:
    def __init__(self, name: str, shape: DeckShape[AnyCard]) -> None:
        self.name = clean(name)
        self.shape = shape
        self.notes: list[str] = []
        self.columns = (*shape.columns, ADULT)
        self._titles = {column: column for column in self.columns} | dict(shape.aliases)
        self._titles |= dict.fromkeys(map(plain, ADULT_WORDS), ADULT)

    def column(self, title: str) -> str | None:
        """The column that a header cell or a JSON key stands for."""
        return self._titles.get(title) or self._titles.get(plain(title))

    def misspelt(self, column: str, titles: Iterable[str]) -> str | None:
        """The unknown title that was probably meant for this column."""
        unknown = {plain(title): title for title in titles if not self.column(title)}
        if not unknown:
            return None
        from difflib import get_close_matches  # slow to import, and our own decks never need it

        return next((unknown[near] for near in get_close_matches(column, unknown, 1, 0.75)), None)

    def group(self, heading: str) -> Fields:
        """What a heading such as "Red cards:" says of the cards beneath it."""
        word = plain(heading).removesuffix(" cards") if self.shape.groups else ""
        return {self.columns[0]: word} if word in self.shape.groups else {}

    def in_order(self, place: str, cells: Sequence[str]) -> Fields:
        """Cells that have no titles, taken in the usual order of the columns."""
        if any(cell.strip() for cell in cells[len(self.columns) :]):
            order = ", ".join(self.columns)
            raise self.error(place, f"too many fields; with no header row they are {order}")
        return dict(zip(self.columns, cells, strict=False))

    def check_count(self, cards: int) -> None:
        if cards > MAX_CARDS:
            raise self.error("", f"over the limit of {MAX_CARDS:,} cards")

    def note(self, place: str, words: str) -> None:
        self.notes.append(self._at(place, words))

    def error(self, place: str, cause: str) -> BadInput:
        return BadInput(self._at(place, cause))

    def _at(self, place: str, words: str) -> str:
        return f"{self.name}, {place}: {words}" if place else f"{self.name}: {words}"


def plain(title: str) -> str:
    """A word or title without its case, its punctuation, or a remark in brackets after it."""
    words = re.sub(r"(?<=.)\(.*", "", normalize("NFKC", title[:100]).lower())
    return " ".join(re.findall(r"[^\W_]+", words))
