"""What a game tells the deck reader about its cards and their pictures, and what it gets back."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar
from unicodedata import combining, normalize

from msgspec import Struct

from games.text import Unclear, quoted

Fields = Mapping[str, str]
Take = Callable[[Any, Fields], None]  # is given a card, and its columns as they were written

PICTURE = "picture"
MOST_EMOJI = 3

# Left for `re` to compile on first use, which keeps that off the start.
_SIGN = "[©®‼⁉™ℹ↔-↪⌚-⏺Ⓜ▪-➿⤴⤵⬅-⭕〰〽㊗㊙\U0001f000-\U0001faff]"
_VARIANT = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,7}"  # such as a skin tone
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_EMOJI = f"{_FLAG}|{_KEYCAP}|{_SIGN}{_VARIANT}(?:\u200d{_SIGN}{_VARIANT}){{0,3}}"


class AnyCard(Protocol):
    @property
    def key(self) -> str:
        """The card's main text. No two cards in play share it."""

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
    own_adult: tuple[str, Path] | None = None  # the name and file of ours for adults only
    own_kids: tuple[str, Path] | None = None  # and of ours that the family lock starts with
    pictured: bool = False  # a card may also have a `picture`
    loose_aliases: tuple[tuple[str, str], ...] = ()  # as aliases, but only for want of better
    telltale: str = ""  # a pattern that is found in the key's text and seldom in any other

    @property
    def fields(self) -> tuple[str, ...]:
        """All that a card is made from, but for `adult`."""
        return (*self.columns, PICTURE) if self.pictured else self.columns


class Deck(Struct, Generic[C], frozen=True):
    cards: tuple[C, ...]
    notes: tuple[str, ...]  # what was dropped or filled in, a line each
    rated: bool = False  # the file states its cards' ages, so one that is not adult suits all


@lru_cache(maxsize=256)  # each deal compares every card that is in play
def likeness(key: str) -> str:
    """A card's key in the form that is compared to find duplicates."""
    key = key.casefold().replace("’", "'").replace("“", '"').replace("”", '"')
    return key[:-1].rstrip() if key.endswith((".", "。")) else key


_UNUSED = ("", "-", "_", "skip")


class ColumnPlan(Struct, frozen=True):
    """Either the titles of the columns, or their order and what parts them."""

    titles: tuple[tuple[str, str], ...] = ()  # (a title in the file, its column)
    order: tuple[str, ...] = ()  # "" for a column that is not used
    delimiter: str = ""  # "" for any usual one


def column_plan(flag: str, columns: Sequence[str]) -> ColumnPlan:
    """Parses --columns: "name=Regalo,text=Uso", "-,name,text" or "name&text"."""
    if not flag.strip():
        return ColumnPlan()
    if re.match(r"\s*\w+\s*=", flag):
        pairs = [part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", flag)]
        return ColumnPlan(tuple((t.strip(), _known(c, columns)) for c, _, t in pairs))
    found = re.search(r"[^\w -]+", flag)
    delimiter = found[0] if found else "\t"
    names = [name.strip().lower() for name in flag.split(delimiter)]
    order = tuple("" if name in _UNUSED else _known(name, columns) for name in names)
    if any(order.count(column) > 1 for column in columns):
        raise Unclear(f"{quoted(flag)} names a column twice", "--columns")
    return ColumnPlan(order=order, delimiter="" if delimiter == "," else delimiter)


def _known(name: str, columns: Sequence[str]) -> str:
    column = name.strip().lower().replace("color", "colour")
    if column not in columns:
        takes = f"{', '.join(columns)} and - in the file's order, or COLUMN=TITLE"
        raise Unclear(f"the columns can be {takes}, not {quoted(name)}", "--columns")
    return column


def plain(title: str) -> str:
    """A word or title without its case, its punctuation, or a remark in brackets after it."""
    words = re.sub(r"(?<=.)\(.*", "", normalize("NFKC", title[:100]).lower())
    return " ".join(re.findall(r"[^\W_]+", words))


def loose(title: str) -> str:
    """As plain(), and also without accents, spaces or a last s."""
    letters = normalize("NFD", plain(title))
    return "".join(c for c in letters if c != " " and not combining(c)).removesuffix("s")


def emoji_in(text: str) -> list[str]:
    """Each emoji of a text. A sequence that is drawn as one, such as a flag, counts as one."""
    return re.findall(_EMOJI, text)


def as_picture(text: str) -> str:
    """The text's emoji, if it is one to three of them and nothing else but spaces. Else ""."""
    found = [] if text.isascii() else emoji_in(text)
    picture = "".join(found)
    return picture if len(found) <= MOST_EMOJI and picture == "".join(text.split()) else ""
