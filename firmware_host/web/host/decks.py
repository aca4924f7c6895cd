"""Decks: uploading one, seeing how it is read, and keeping, editing, rating and removing it."""

import re
from collections import Counter
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from aiohttp import web
from msgspec import Struct

from firmware_host.cards.library import DeckLibrary, NewDeck
from firmware_host.cards.reading import ReadAs, Reading
from firmware_host.core import Show
from firmware_host.core.commands.cards import UseDeck
from firmware_host.core.gateway import Owner
from firmware_host.plumbing.files import read_file, write_file
from firmware_host.web.host.call import HostCall, Routes, download
from games.decks import DeckShape, likeness
from games.decks.shape import PICTURE, as_picture
from games.decks.writer import csv_header, csv_rows
from games.errors import Illegal
from games.rules import require
from games.text import MAX_BYTES, clean, quoted

MOST_PREVIEWED = 50
MOST_EDITED = 1000
MOST_EDIT_BYTES = 2**20
ALL_AGES = {"yes": True, "no": False}


class CardRow(Struct):
    texts: list[str]  # by the game's columns
    adult: bool = False


class Deck(Struct):
    name: str
    ours: bool  # it comes with the game
    count: int
    adult: int  # how many of its cards
    rated: bool
    problem: str


class GameDecks(Struct):
    id: str
    title: str
    columns: list[str]
    key: str  # the column that tells cards apart
    groups: list[str]
    pictures: list[str]  # a few to pick from, if its cards have them
    decks: list[Deck]


class Library(Struct):
    games: list[GameDecks]
    most_bytes: int


class Edit(Struct):
    digest: str  # of the deck that was opened
    cards: list[CardRow]


class Shelf(NamedTuple):
    """One game's decks, as one request may use them. Every reading passes `guard`."""

    call: HostCall
    show: Show[Any]
    shape: DeckShape[Any]
    library: DeckLibrary

    async def guard(self, reading: Reading, vouching: bool = False) -> Reading:
        """Refuse adult cards unless they are unlocked. Unrated ones need the family lock's PIN.

        So does `vouching`, which is any change to what counts as fit for all ages.
        """
        if reading.adult_count:
            await self.call.on_loop(Owner.require_adult)
        elif vouching or _restricted(reading):
            await self.call.on_loop(Owner.require_pin)
        else:
            await self.call.check_owner()
        return reading

    async def stored(self, name: str, vouching: bool = False) -> Reading:
        reading = await self.call.off_loop(self.library.read, self.shape, name)
        return await self.guard(reading, vouching)

    async def uploaded(self, **limits: int) -> NewDeck:
        """The upload whose id the request gives, read as the request says."""
        query = self.call.query

        def read() -> NewDeck:
            is_same = self.upload.exists() and _id_of(self.upload) == query("upload")
            require(is_same, "That file is no longer here. Go back, and choose it again.")
            read_as = ReadAs(query("columns"), query("encoding"))
            return self.library.check(self.shape, self.upload, query("file"), read_as, **limits)

        new = await self.call.off_loop(read)
        await self.guard(new.reading)
        return new

    @property
    def upload(self) -> Path:
        """Holds the latest upload until it is kept, or the box starts again."""
        return self.library.folder(self.shape) / ".upload.part"


def _id_of(path: Path) -> str:
    return sha256(read_file(path)).hexdigest()


def _restricted(reading: Reading) -> bool:
    """Whether anything in it may be for adults. A deck that cannot be read is not rated."""
    return bool(reading.adult_count) or not reading.rated


def _shelves(call: HostCall, owner: Owner) -> dict[str, Shelf]:
    shows, library = owner.shows.values(), owner.library
    return {show.id: Shelf(call, show, show.deck, library) for show in shows if show.deck}


async def _shelf(call: HostCall) -> Shelf:
    def find(owner: Owner) -> Shelf:
        if not (shelf := _shelves(call, owner).get(call.query("game"))):
            raise Illegal("There is no such game")
        if shelf.show.adult:
            owner.require_adult()
        return shelf

    return await call.on_loop(find)


def _rows(reading: Reading, shape: DeckShape[Any]) -> list[CardRow]:
    """The cards as they were written, without the blanks that the game fills in itself."""
    cards = reading.cards(shape)
    return [CardRow(*cards.as_written(at)) for at in range(len(cards))]


async def listing(call: HostCall) -> Library:
    shelves, trusted = await call.on_loop(lambda owner: (_shelves(call, owner), owner.trusted))

    def deck(shelf: Shelf, name: str) -> Deck:
        read = shelf.library.read(shelf.shape, name)
        ours = shelf.library.file(shelf.shape, name).is_ours
        # The reason may quote a card, which the family lock must hide.
        problem = read.problem if trusted else read.problem and "it cannot be read"
        return Deck(name, ours, read.count, read.adult_count, read.rated, problem)

    def game(shelf: Shelf) -> GameDecks:
        _, show, shape, library = shelf
        decks = [deck(shelf, name) for name in library.names(shape)]
        pictures = [*show.card_form.pictures] if show.card_form else []
        return GameDecks(
            show.id, show.title, [*shape.fields], shape.key, [*shape.groups], pictures, decks
        )

    return Library([await call.off_loop(game, shelf) for shelf in shelves.values()], MAX_BYTES)


async def upload(call: HostCall) -> object:
    shelf = await _shelf(call)
    with call.alone():  # it needs room for the upload, the deck and its cache
        await call.check_room(3 * call.size(MAX_BYTES))
        data = await call.body(MAX_BYTES)
        await call.check_owner()
        await call.off_loop(write_file, shelf.upload, data)
        return {"upload": await call.off_loop(_id_of, shelf.upload)}


async def preview(call: HostCall) -> object:
    _, show, shape, _ = shelf = await _shelf(call)
    with call.alone():
        reading = (await shelf.uploaded(most_cards=MOST_PREVIEWED)).reading
    every = reading.cards(shape)
    cards = [every[at] for at in range(min(len(every), MOST_PREVIEWED))]
    warnings = await call.off_loop(call.services.card_warnings, show, cards)
    return {
        "count": reading.count,
        "cards": [CardRow([str(getattr(c, n)) for n in shape.fields], c.adult) for c in cards],
        "notes": [*reading.notes[:MOST_PREVIEWED], *warnings],
        "refusal": reading.problem,
        "unclear": bool(reading.settle),
        "rated": reading.rated,
        "restricted": _restricted(reading),
    }


async def keep(call: HostCall) -> object:
    _, show, shape, library = shelf = await _shelf(call)
    name, all_ages = call.query("name"), ALL_AGES.get(call.query("all_ages"))
    with call.alone():
        if same := await call.off_loop(library.find, shape, name):
            ours = (await call.off_loop(library.file, shape, same)).is_ours
            require(not ours, "That name belongs to the cards that come with the game")
            await shelf.stored(same)
            call.confirm(f"Replace the deck {quoted(same)}?", "Its cards will be gone.")
        new = await shelf.uploaded()
        name = await call.off_loop(library.keep, shape, new, name, bool(same), all_ages)
        await call.off_loop(shelf.upload.unlink)
    await call.do(UseDeck(show.id, name, used=True))
    return {"name": name}


async def _editable(shelf: Shelf, vouching: bool = False) -> Reading:
    reading = await shelf.stored(shelf.call.query("name"), vouching)
    require(not reading.problem, reading.problem)
    too_many = f"Only a deck of up to {MOST_EDITED:,} cards can be edited here. Download it."
    require(reading.count <= MOST_EDITED, too_many)
    return reading


async def cards(call: HostCall) -> object:
    shelf = await _shelf(call)
    reading = await _editable(shelf)
    rows = _rows(reading, shelf.shape)
    return {"digest": reading.digest, "cards": rows, "restricted": _restricted(reading)}


async def save_edit(call: HostCall) -> object:
    """Save an edited deck. It keeps its rating, so this takes the PIN if the family lock is on."""
    _, _, shape, library = shelf = await _shelf(call)
    name = call.query("name")
    with call.alone():
        await call.check_room(3 * call.size(MOST_EDIT_BYTES))
        edit = await call.json(Edit, MOST_EDIT_BYTES)
        old = await _editable(shelf, vouching=True)
        data = await call.off_loop(_as_csv, edit.cards, shape, old.rated)
        new = await call.off_loop(library.check, shape, data, f"{name}.csv", ReadAs())
        require(not new.reading.problem, new.reading.problem)
        require(new.reading.count == len(edit.cards), _why_fewer(edit.cards, shape))
        if edit.digest != old.digest:
            call.confirm("Save all the same?", "The deck has changed since you opened it.")
        elif await call.off_loop(_has_more_than_cards, shelf, name, old):
            lost = "comments, unused columns and skipped lines. Download it first to keep them."
            call.confirm("Save only the cards?", f"The deck's file will lose its {lost}")
        await call.check_owner()
        await call.off_loop(library.keep, shape, new, name, True, old.rated)
    return {"count": new.reading.count}


def _as_csv(rows: list[CardRow], shape: DeckShape[Any], rated: bool) -> bytes:
    require(len(rows) <= MOST_EDITED, f"{MOST_EDITED:,} cards at most")
    widths = len(shape.columns), len(shape.fields)  # a picture may be left out
    require(all(len(row.texts) in widths for row in rows), "A card lacks a column")
    texts = [dict(zip_longest(shape.fields, map(clean, row.texts), fillvalue="")) for row in rows]
    for its in (its for its in texts if its.get(PICTURE)):
        wrong = f"The picture of {quoted(its[shape.key])} must be one to three emoji"
        require(as_picture(its[PICTURE]), wrong)
    made = (SimpleNamespace(adult=row.adult, **its) for row, its in zip(rows, texts, strict=True))
    return csv_header(shape) + csv_rows(made, shape, rated)


def _why_fewer(rows: list[CardRow], shape: DeckShape[Any]) -> str:
    """Says why the reader would keep fewer cards than there are rows."""
    keys = [clean(row.texts[shape.columns.index(shape.key)]) for row in rows]
    counts = Counter(map(likeness, keys))
    twin = next((key for key in keys if counts[likeness(key)] > 1), "")
    cause = f"Two cards have the {shape.key} {quoted(twin)}" if twin else "A card would be lost"
    return f"{cause}. Change or remove one, and save again."


def _has_more_than_cards(shelf: Shelf, name: str, reading: Reading) -> bool:
    """Whether the deck's file has any word that saving its cards unchanged would not write."""

    def words(data: bytes) -> Counter[str]:
        return Counter(re.findall(r'[^\s,;:"]+', data.decode("utf-8-sig", "replace").casefold()))

    data = read_file(shelf.library.file(shelf.shape, name).path)
    saved = _as_csv(_rows(reading, shelf.shape), shelf.shape, reading.rated)
    return len(data) > MOST_EDIT_BYTES or bool(words(data) - words(saved))


async def send(call: HostCall) -> web.Response:
    shelf, name = await _shelf(call), call.query("name")
    await shelf.stored(name)
    path = (await call.off_loop(shelf.library.file, shelf.shape, name)).path
    suffix = re.sub(r"[^\w.]", "", path.suffix, flags=re.ASCII)
    return await call.off_loop(lambda: download(path, Suffix=suffix))


async def rate(call: HostCall) -> None:
    shelf, name = await _shelf(call), call.query("name")
    await shelf.stored(name, vouching=True)
    all_ages = call.query("all_ages") == "yes"
    await call.off_loop(shelf.library.set_all_ages, shelf.shape, name, all_ages)


async def remove(call: HostCall) -> None:
    shelf, name = await _shelf(call), call.query("name")
    await shelf.stored(name)
    call.confirm(f"Remove the deck {quoted(name)}?", "Its cards will be gone.")
    await call.off_loop(shelf.library.remove, shelf.shape, name)
    await call.do(UseDeck(shelf.show.id, name, used=False))


ROUTES: Routes = {
    ("GET", "decks"): listing,
    ("POST", "deck/upload"): upload,
    ("POST", "deck/preview"): preview,
    ("POST", "deck/keep"): keep,
    ("GET", "deck/cards"): cards,
    ("POST", "deck/cards"): save_edit,
    ("GET", "deck/file"): send,
    ("POST", "deck/rate"): rate,
    ("POST", "deck/remove"): remove,
}
