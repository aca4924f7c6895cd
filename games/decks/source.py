"""What the readers of all formats share: the file's lines, its columns, notes and limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from games.decks.shape import (
    PICTURE,
    AnyCard,
    DeckShape,
    Fields,
    as_picture,
    column_plan,
    loose,
    plain,
)
from games.errors import BadInput
from games.text import YES_OR_NO, Unclear, clean, decode_lines, quoted

ADULT = "adult"
ADULT_WORDS = ("adult", "adults", "adult only", "adults only", "nsfw", "18+")
# In the adult field of a card that only its category or its kind of deck shows to be adult.
# Unlike a mark that the author made, it says nothing of the other cards.
SEEMS_ADULT = "seems adult"
MAX_FIELD = 2000
MAX_CARDS = 200_000
SAMPLE = 100  # the lines or cards from which a file's layout is told

_RATING_TITLES = {"rating", "category", "type", "level"}
_PICTURE_TITLES = {PICTURE, "emoji", "image", "icon"}  # as loose() gives them
_ADULT_RATINGS = {*ADULT_WORDS, "dirty", "explicit", "nc-17", "xxx"}
_PERSON_TITLES = {"name", "nom", "nombre", "nome", "naam", "namn", "navn"}
_FORM_TITLES = {"timestamp", "starttime", "email", "emailaddres"}  # as loose() gives them


class Row(NamedTuple):
    place: str  # "line 7" or "card 7"
    fields: Fields


class Lines:
    """A file's lines, without their ends. Each pass decodes them again, so none are held."""

    def __init__(self, data: bytes, name: str, encoding: str) -> None:
        self.file = data, name, encoding
        self.count: int | None = None  # where to stop, if before the end
        self.head = [line[:MAX_FIELD] for line in islice(self, SAMPLE)]

    def __iter__(self) -> Iterator[str]:
        return (line.removesuffix("\n") for line in islice(decode_lines(*self.file), self.count))


class Source:
    """The file that is being read: what its titles mean, and the notes made on it so far."""

    def __init__(self, name: str, shape: DeckShape[AnyCard], columns: str = "") -> None:
        self.name = clean(name)
        self.is_markdown = name.lower().endswith((".md", ".markdown"))
        self.shape = shape
        self.notes: list[str] = []
        self.columns = (*shape.columns, ADULT)
        self.key_is_first = shape.columns[0] == shape.key
        self.plan = column_plan(columns, (*shape.fields, ADULT))
        self.order = self.plan.order or self.columns
        self.is_told = bool(columns.strip())  # the user has said what the columns are
        self.sheet = ""  # of a workbook, the one being read
        self.delimiters = "\t;,|&~^:" if self.plan.titles else "\t;,|"
        told = {column for _, column in self.plan.titles}
        if self.is_told and shape.key not in (*told, *self.plan.order):
            raise Unclear(f"no column is said to be the {shape.key}", "--columns")
        usual = {column: column for column in self.columns} | dict(shape.aliases)
        usual |= dict.fromkeys(map(plain, ADULT_WORDS), ADULT)
        self._titles = {title: column for title, column in usual.items() if column not in told}
        for title, column in self.plan.titles:
            self._titles |= {title: column, plain(title) or title: column}
        self._loose_titles: dict[str, list[str]] = {}
        guessed = () if self.plan.titles else (*self._titles.items(), *shape.loose_aliases)
        for title, column in dict.fromkeys(guessed):
            self._loose_titles.setdefault(loose(title), []).append(column)

    def column(self, title: str) -> str | None:
        """The column that a header cell or a JSON key stands for."""
        return self._titles.get(title) or self._titles.get(plain(title))

    def titled(self, titles: Sequence[str]) -> list[str | None]:
        """Each title's column. A loose title counts only where no proper one has its column."""
        columns = [self.column(title) for title in titles]
        unknown = (at for at, column in enumerate(columns) if not column)
        guesses = {at: self._loose_titles.get(loose(titles[at]), []) for at in unknown}
        for at in sorted(guesses, key=lambda at: len(guesses[at])):  # the least doubtful first
            columns[at] = next((guess for guess in guesses[at] if guess not in columns), None)
        return columns

    def check_for_people(self, place: str, titles: Sequence[str], unused: str) -> None:
        """Asks if "Name" may be who wrote the card, since an unused column is titled as a card."""
        known = {loose(title) for title in titles}
        if self.is_told or not known & _PERSON_TITLES:
            return
        key = self.shape.key
        taken = dict(zip(self.titled(titles), titles, strict=True)).get(key, "")
        words = [unused, *(plain(unused).split() if known & _FORM_TITLES else ())]
        guesses = [self._loose_titles.get(loose(word)) for word in words]
        if loose(taken) in _PERSON_TITLES and [key] in guesses:
            cause = f"either {quoted(taken)} or {quoted(unused)} could be the card's {key}"
            raise self.unclear(place, cause, f"{key}={unused.strip()}")

    def check_for_category(self, cards: Sequence[tuple[str, str]], fewest: int, mark: str) -> None:
        """Asks if the first field often repeats, since dropping the repeats would lose cards."""
        are_full = all(first.strip() and rest.strip() for first, rest in cards)
        repeats = len(set(cards)) - len({first for first, _ in cards})
        if self.key_is_first and are_full and repeats >= max(fewest, len(cards) / 3):
            cause = f"the first column, with {quoted(cards[0][0])}, looks like a category"
            raise self.unclear("", cause, f"-{mark}{self.shape.key}")

    def is_rated_adult(self, cells: Iterable[tuple[str, object]]) -> bool:
        """Whether a card's rating or category, otherwise unused, keeps it from children."""
        for title, cell in cells:
            if isinstance(cell, str) and title.strip().lower() in _RATING_TITLES:
                word = cell.strip().lower()
                if word in _ADULT_RATINGS or (word, plain(title)) == ("r", "rating"):
                    return True
        return False

    def is_picture(self, cell: object, title: str = PICTURE) -> bool:
        """Whether a cell that is otherwise unused is the card's picture.

        Pictures are not among the columns that titles are matched to, since many decks have a
        "picture" column of file names or links, which must stay as harmless as any unused one.
        """
        if not (self.shape.pictured and isinstance(cell, str) and as_picture(cell[:MAX_FIELD])):
            return False
        return loose(title) in _PICTURE_TITLES and cell.strip() not in YES_OR_NO

    def misspelt(self, column: str, titles: Iterable[str]) -> str | None:
        """The unknown title that was probably meant for this column."""
        unknown = {plain(title): title for title in titles if not self.column(title)}
        if self.shape.pictured:
            unknown.pop(PICTURE, None)
        if not unknown or self.is_told:
            return None
        from difflib import get_close_matches  # slow to import, and our own decks never need it

        return next((unknown[near] for near in get_close_matches(column, unknown, 1, 0.75)), None)

    def reads_as_key(self, text: str) -> bool:
        """Whether this looks like a card's main text, as a question does in a game of them."""
        return bool(self.shape.telltale and re.search(self.shape.telltale, text[:MAX_FIELD]))

    def group(self, heading: str) -> Fields:
        """What a heading such as "Red cards:" says of the cards beneath it."""
        word = plain(heading).removesuffix(" cards") if self.shape.groups else ""
        return {self.columns[0]: word} if word in self.shape.groups else {}

    def in_order(self, place: str, cells: Sequence[str]) -> Fields:
        """Cells that have no titles, taken in the usual order of the columns or the one given."""
        if not (self.is_told or PICTURE in self.order) and any(map(self.is_picture, cells[1:])):
            picture = next(filter(self.is_picture, cells[1:]))
            rest = [cells[0], *(cell for cell in cells[1:] if cell != picture)]
            return {**self.in_order(place, rest), PICTURE: picture}
        if self.order[-1] and any(cell.strip() for cell in cells[len(self.order) :]):
            order = ", ".join(column or "-" for column in self.order)
            cause = f"too many fields; with no header row they are {order}"
            raise self.unclear(place, cause, f"{self.shape.key},-")
        if self._lacks_group(cells):
            cells = ["", *cells]
        return {column: cell for column, cell in zip(self.order, cells, strict=False) if column}

    def _lacks_group(self, cells: Sequence[str]) -> bool:
        if not (self.shape.groups and cells) or self.order != self.columns or self.is_told:
            return False
        return len(cells) == 1 or (self.reads_as_key(cells[0]) and not self.reads_as_key(cells[1]))

    def check_count(self, cards: int) -> None:
        if cards > MAX_CARDS:
            raise self.error("", f"over the limit of {MAX_CARDS:,} cards")

    def note(self, place: str, words: str) -> None:
        self.notes.append(self._at(place, words))

    def skipped(self, place: str, text: str, why: str) -> None:
        self.note(place, f"skipped {quoted(text)}, {why}")

    def error(self, place: str, cause: str) -> BadInput:
        return BadInput(self._at(place, cause))

    def unclear(self, place: str, cause: str, example: str) -> Unclear:
        """A refusal that --columns can settle."""
        return Unclear(self._at(place, cause), "--columns", clean(example[:80]))

    def _at(self, place: str, words: str) -> str:
        return f"{self.name}, {place}: {words}" if place else f"{self.name}: {words}"
