"""The decks that a game can be played with: its own, and the players' in the data folder.

Methods marked "slow" may parse a deck, so the daemon calls them off the loop.
"""

import os
import re
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import cache, partial
from itertools import count
from math import inf
from pathlib import Path, PurePath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.cards.dealing import CardPool, Suit
from firmware_host.cards.deck_file import DeckFile
from firmware_host.cards.reading import Content, ReadAs, Reading, bytes_of, parse
from firmware_host.plumbing.files import file_error, name_as_given, name_on_disk, read_file
from firmware_host.plumbing.jobs import Background
from games.decks import DeckShape
from games.errors import BadInput, Illegal
from games.text import clean, quoted

OWN = "Tablepop"
MAX_NAME = 60
MAX_NAME_BYTES = 200  # a file's name has 255 at most, and those beside a deck add to it
SMALL_BYTES = 2**19  # a deck of this size loads from its cache without holding up the loop

# The reader takes any other as it takes .txt.
_SUFFIXES = (".csv", ".tsv", ".json", ".json5", ".md", ".markdown", ".xlsx")
_NOT_A_DECK = re.compile(r"^[.~]|~$|\.bak$|^(?:thumbs\.db|desktop\.ini)$", re.IGNORECASE)

Shape = DeckShape[Any]


class StillReading(Illegal):
    """A deck is being read in the background."""


class BadName(BadInput):
    """A deck cannot be stored under this name."""


class NameTaken(BadName):
    """A different deck has the name, and could be replaced."""


class NewDeck(Struct, frozen=True):
    """A file that has been read, but not stored."""

    content: Content
    file_name: str
    read_as: ReadAs
    reading: Reading


class DeckLibrary:
    def __init__(
        self, data_dir: Path, executor: Executor | None = None, in_child: bool = True
    ) -> None:
        """With no executor, slow work is done at once. Only tests turn `in_child` off."""
        self.executor = executor or Background(threads=False)
        self._decks_dir = data_dir / "decks"
        self._in_child = in_child
        self._held: dict[DeckFile, tuple[object, Reading]] = {}  # each with its file's stamp
        self._asked: set[DeckFile] = set()
        self._one_at_a_time = threading.RLock()  # a full deck takes a third of a Pi Zero's memory

    def folder(self, shape: Shape) -> Path:
        return self._decks_dir / shape.game

    def names(self, shape: Shape) -> list[str]:
        """Ours first, then the players' in alphabetical order. Reads no deck."""
        return list(self._files(shape))

    def find(self, shape: Shape, name: str) -> str | None:
        """The name of the stored deck that is called this in any case or Unicode form."""
        names, name = self.names(shape), clean(name)
        alike = (known for known in names if clean(known.casefold()) == clean(name.casefold()))
        return name if name in names else next(alike, None)

    def file(self, shape: Shape, name: str) -> DeckFile:
        if file := self._files(shape).get(name):
            return file
        raise BadInput(f"the deck {quoted(name)} is missing")

    def read(self, shape: Shape, name: str) -> Reading:
        """Slow. A stored deck's cards, or its problem."""
        return self._read(self.file(shape, name), shape, to_play=False)

    def stock(
        self, shape: Shape, names: Collection[str], wait: bool = False
    ) -> tuple[CardPool, list[str]]:
        """The named decks, quickly whatever their size, and why any was left out.

        Raises StillReading if one must first be read in the background, unless told to `wait`.
        """
        suits: list[Suit] = []
        problems, unread = [], []
        for name in sorted(set(names)):
            try:
                file = self.file(shape, name)
                reading = self._read(file, shape) if wait else self._read_soon(file, shape)
            except StillReading:
                unread.append(name)
            except BadInput as error:
                problems.append(str(error))
            else:
                suits += reading.suits(shape, name, file.is_ours)
                problems += [reading.problem] if reading.problem else []
        if unread:
            raise StillReading(f"Still reading {quoted(unread[0])}. Try again in a moment.")
        return CardPool(suits), problems

    def read_ours(self, shape: Shape) -> None:
        """Reads the game's own decks ahead of the first lobby, which would wait for them."""
        self.stock(shape, [name for name, file in self._files(shape).items() if file.is_ours])

    def problems(self, shape: Shape, largest: float = inf) -> list[str]:
        """Slow. What is wrong with the players' decks of up to `largest` bytes."""
        try:
            paths = [path for path in self._listing(shape) if path.stat().st_size <= largest]
        except OSError as error:
            return [str(file_error(self.folder(shape), error))]
        readings = (self._read(DeckFile(path), shape, to_play=False) for path in paths)
        return [reading.problem for reading in readings if reading.problem]

    def check(
        self, shape: Shape, content: Content, name: str, read_as: ReadAs, **limits: Any
    ) -> NewDeck:
        """Slow. Runs `parse` on a user's file in a capped child process, and stores nothing."""
        from firmware_host.plumbing.child import DECK_CAPS, in_capped_child

        job = partial(parse, content, name, shape, read_as, **limits)
        try:
            with self._one_at_a_time:
                reading = in_capped_child(DECK_CAPS, job) if self._in_child else job()
        except (BadInput, OSError) as error:
            reading = Reading(problem=f"{clean(name)}: {error}")
        return NewDeck(content, name, read_as, reading)

    def keep(
        self,
        shape: Shape,
        new: NewDeck,
        name: str,
        overwrite: bool = False,
        all_ages: bool | None = None,
    ) -> str:
        """Slow. Stores a sound deck byte for byte, and gives its name in the library.

        `all_ages` is what an adult has said of it. None leaves that to its cards.
        """
        data = bytes_of(new.content)
        if new.reading.checked().digest != new.read_as.digest(data):
            raise BadInput(f"{clean(new.file_name)} changed while it was being read")
        with self._one_at_a_time:
            name = self.find(shape, name) or _checked_name(name)
            old = self._files(shape).get(name)
            if old and old.is_ours:
                raise BadName(f"{quoted(name)} is the name of the cards that come with the game")
            if old and not overwrite and read_file(old.path) != data:
                raise NameTaken(f"there is already a different deck called {quoted(name)}")
            suffix = PurePath(new.file_name).suffix.lower()
            suffix = suffix if suffix in _SUFFIXES else ".txt"
            file = DeckFile(self.folder(shape) / name_on_disk(name + suffix))
            try:
                _replace(old, file, data, new.read_as, all_ages)
            except OSError as error:
                raise file_error(self.folder(shape), error) from None
        self._held.pop(old or file, None)
        file.cache(new.reading)
        self._held[file] = file.stamp(), file.read(lambda *_: new.reading)
        return name

    def append(self, shape: Shape, name: str, cards: Sequence[Any]) -> None:
        """Slow. Adds rows to the end of a deck, which is made if there is none.

        A deck of that name in any form but our own CSV would have to be rewritten, and lose its
        comments and other columns. It is left alone, and the cards go to "NAME 2", and so on.
        """
        from games.decks.writer import appended, csv_header, csv_rows

        with self._one_at_a_time:
            data, all_ages = csv_header(shape) + csv_rows(cards, shape), None
            for wanted in (f"{name} {n}" if n > 1 else name for n in count(1)):
                if not (known := self.find(shape, wanted)):
                    break
                file = self.file(shape, known)
                if _is_plain_csv(file) and (longer := appended(read_file(file.path), cards, shape)):
                    data, all_ages = longer, self._read(file, shape).checked().rated
                    break
            new = self.check(shape, data, f"{wanted}.csv", ReadAs())
            self.keep(shape, new, wanted, overwrite=True, all_ages=all_ages)

    def set_all_ages(self, shape: Shape, name: str, all_ages: bool) -> None:
        """Records an adult's word on a stored deck. A yes lapses if the file is changed by hand."""
        self._change(shape, name, lambda file: file.set_all_ages(all_ages))

    def remove(self, shape: Shape, name: str) -> None:
        self._change(shape, name, DeckFile.remove)

    def tidy(self) -> None:
        """Deletes drafts that a kill left, and the caches of earlier releases and of lost decks."""
        for path in self._decks_dir.glob("*/.*"):
            with suppress(OSError, BadInput):
                deck = path.parent / path.stem[1:]
                if path.suffix == ".index" and deck.exists():
                    DeckFile(deck).keep_old_encoding()
                orphan = path.suffix == ".cache" and not deck.exists()
                if orphan or path.suffix in (".part", ".index"):
                    path.unlink()

    def _change(self, shape: Shape, name: str, change: Callable[[DeckFile], None]) -> None:
        file = self.file(shape, name)
        if file.is_ours:
            raise BadInput(f"{quoted(name)} comes with the game, and cannot be removed or changed")
        try:
            change(file)
        except OSError as error:
            raise file_error(file.path, error) from None
        self._held.pop(file, None)

    def _read(
        self, file: DeckFile, shape: Shape, to_play: bool = True, quickly: bool = False
    ) -> Reading:
        """A large deck is held in memory only if it is wanted `to_play`.

        With `quickly`, raises StillReading rather than parse a user's deck or load a large one.
        """

        def parse_apart(path: Path, read_as: ReadAs) -> Reading:
            if quickly:
                raise StillReading
            return self.check(shape, path, path.name, read_as).reading  # a name that fits the panel

        stamp = file.stamp()  # first, so that an edit during the reading is noticed
        if (held := self._held.get(file)) and held[0] == stamp:
            return held[1]
        if file.is_ours:
            reading = _parse_ours(read_file(file.path), file.path.name, shape)
        elif quickly and file.size() > SMALL_BYTES:
            raise StillReading
        else:
            reading = file.read(parse_apart)
        if to_play or len(reading.lines) <= SMALL_BYTES:
            self._held[file] = stamp, reading
        return reading

    def _read_soon(self, file: DeckFile, shape: Shape) -> Reading:
        """Quick. Raises StillReading, and has the deck read in the background, if need be."""

        def read() -> None:
            try:
                self._read(file, shape)
            finally:
                self._asked.discard(file)

        with suppress(StillReading):
            return self._read(file, shape, quickly=True)
        if file not in self._asked:
            self._asked.add(file)
            self.executor.submit(read)
        return self._read(file, shape, quickly=True)

    def _files(self, shape: Shape) -> dict[str, DeckFile]:
        own = filter(None, ((OWN, shape.own), shape.own_kids, shape.own_adult))
        ours = {name: DeckFile(path, is_ours=True) for name, path in own}
        files = dict(ours)
        with suppress(OSError):  # problems() tells of it
            for path in self._listing(shape):
                name, whole = (clean(name_as_given(each)) for each in (path.stem, path.name))
                files[whole if name in files or not name else name] = DeckFile(path)
        return files | ours

    def _listing(self, shape: Shape) -> list[Path]:
        try:
            with os.scandir(self.folder(shape)) as found:
                paths = [Path(f) for f in found if f.is_file() and not _NOT_A_DECK.search(f.name)]
        except FileNotFoundError:
            return []
        return sorted(paths, key=lambda path: (path.stem.casefold(), path.name))


def default_deck(shape: Shape, family_lock: bool) -> str:
    """The deck that is dealt until somebody chooses."""
    return shape.own_kids[0] if family_lock and shape.own_kids else OWN


@cache
def _parse_ours(data: bytes, name: str, shape: Shape) -> Reading:
    """A deck that comes with a game is parsed once, however many libraries a process opens."""
    return replace(parse(data, name, shape, ReadAs(encoding="utf-8"), to_store=False), rated=True)


def _replace(
    old: DeckFile | None, file: DeckFile, data: bytes, read_as: ReadAs, all_ages: bool | None
) -> None:
    """Writes `file`, and then removes `old` if its suffix or spelling makes it another file."""
    if file.path.exists() and not (old and old.path.samefile(file.path)):
        raise BadName(f"another deck is stored as {quoted(file.path.name)}")
    file.write(data, read_as, all_ages)
    if old and not old.path.samefile(file.path):
        old.remove()


def _is_plain_csv(file: DeckFile) -> bool:
    label = file.label()
    return file.path.suffix.lower() == ".csv" and not (label.columns or label.encoding)


def _checked_name(wanted: str) -> str:
    name = clean(wanted)
    if not 0 < len(name) <= MAX_NAME:
        cause = f"must have 1 to {MAX_NAME} characters"
    elif len(name.encode()) > MAX_NAME_BYTES:
        cause = "is too long for a file's name"
    elif "/" in name or "\\" in name or name.startswith((".", "~")):
        cause = "cannot hold a slash, or begin with . or ~"
    else:
        return name
    raise BadName(f"the deck's name {quoted(name)} {cause}")
