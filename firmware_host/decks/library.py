"""The decks that a game can be played with: its own, and the players' in the data folder."""

import os
import re
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import Any

from firmware_host.decks.deck_file import DeckFile, ReadAs
from firmware_host.plumbing.files import file_error, read_file
from games.decks import AnyCard, Deck, DeckShape, likeness
from games.decks.shape import C
from games.errors import BadInput
from games.text import clean, quoted

OWN = "Tablepop"
OWN_ADULT = "Tablepop 18+"
MAX_NAME = 60

_AS_FOUND = ReadAs()
# The reader takes any other as it takes .txt.
_SUFFIXES = (".csv", ".tsv", ".json", ".json5", ".md", ".markdown", ".xlsx")
_NOT_A_DECK = re.compile(r"^[.~]|~$|\.bak$|^(?:thumbs\.db|desktop\.ini)$", re.IGNORECASE)


class DeckLibrary:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._read: dict[DeckFile, tuple[tuple[int, ...], Deck[Any] | str]] = {}

    def folder(self, shape: DeckShape[AnyCard]) -> Path:
        return self._data_dir / "decks" / shape.game

    def names(self, shape: DeckShape[AnyCard]) -> list[str]:
        """Ours first, then the players' in alphabetical order. Reads no deck."""
        return list(self._files(shape))

    def deck(self, shape: DeckShape[C], name: str) -> Deck[C]:
        deck = self._cached(self.file(shape, name), shape)
        if isinstance(deck, str):
            raise BadInput(deck)
        return deck

    def cards(
        self, shape: DeckShape[C], names: Collection[str], family: bool
    ) -> tuple[list[C], list[str]]:
        """The named decks as one, in the library's order, and why any of them was left out."""
        merged: dict[str, C] = {}
        problems = []
        for name in sorted(set(names), key=lambda name: (name != OWN, name.casefold(), name)):
            try:
                cards = self.deck(shape, name).cards
            except BadInput as error:
                problems.append(str(error))
                continue
            for card in cards:
                if not (family and card.adult):
                    merged.setdefault(likeness(card.key), card)
        return list(merged.values()), problems

    def problems(self, shape: DeckShape[AnyCard]) -> list[str]:
        """What is wrong with any of the game's decks, in play or not."""
        try:
            self._listing(shape)
        except OSError as error:
            return [str(file_error(self.folder(shape), error))]
        decks = (self._cached(file, shape) for file in self._files(shape).values())
        return [deck for deck in decks if isinstance(deck, str)]

    def file(self, shape: DeckShape[AnyCard], name: str) -> DeckFile:
        file = self._files(shape).get(name)
        if file is None:
            raise BadInput(f"the deck {quoted(name)} is missing")
        return file

    def add(
        self,
        shape: DeckShape[C],
        path: Path,
        name: str | None = None,
        replace: bool = False,
        read_as: ReadAs = _AS_FOUND,
    ) -> tuple[str, Deck[C]]:
        return self.keep(shape, read_file(path), str(path), name, replace, read_as)

    def keep(
        self,
        shape: DeckShape[C],
        data: bytes,
        file_name: str,
        name: str | None = None,
        replace: bool = False,
        read_as: ReadAs = _AS_FOUND,
    ) -> tuple[str, Deck[C]]:
        """Stores a sound deck, byte for byte, and gives its name in the library."""
        deck = read_as.read(data, file_name, shape)
        given = PurePath(file_name)
        name = _deck_name(given.stem if name is None else name)
        suffix = given.suffix.lower() if given.suffix.lower() in _SUFFIXES else ".txt"
        files = self._files(shape)
        # The old spelling stays, because that is how a game's options remember the deck.
        name = next((known for known in files if known.casefold() == name.casefold()), name)
        old, new = files.get(name), DeckFile(self.folder(shape) / f"{name}{suffix}")
        if old and not replace and read_file(old.path) != data:
            advice = "use --replace, or another --name"
            raise BadInput(f"there is already a different deck called {quoted(name)}; {advice}")
        try:
            new.write(data, read_as)
            if old and not old.path.samefile(new.path):
                old.remove()
        except OSError as error:
            raise file_error(self.folder(shape), error) from None
        return name, deck

    def remove(self, shape: DeckShape[AnyCard], name: str) -> None:
        file = self.file(shape, name)
        if file.is_ours:
            raise BadInput(f"the deck {quoted(name)} comes with the game, and cannot be removed")
        try:
            file.remove()
        except OSError as error:
            raise file_error(file.path, error) from None

    def _files(self, shape: DeckShape[AnyCard]) -> dict[str, DeckFile]:
        own = {OWN: shape.own, OWN_ADULT: shape.own_adult}
        ours = {name: DeckFile(path, is_ours=True) for name, path in own.items() if path}
        files = dict(ours)
        try:
            paths = self._listing(shape)
        except OSError:
            return files  # problems() tells of it
        for path in paths:
            name = clean(path.stem)
            files[clean(path.name) if name in files or not name else name] = DeckFile(path)
        return files | ours

    def _listing(self, shape: DeckShape[AnyCard]) -> list[Path]:
        try:
            with os.scandir(self.folder(shape)) as found:
                paths = [Path(f) for f in found if f.is_file() and not _NOT_A_DECK.search(f.name)]
        except FileNotFoundError:
            return []
        return sorted(paths, key=lambda path: (path.stem.casefold(), path.name))

    def _cached(self, file: DeckFile, shape: DeckShape[C]) -> Deck[C] | str:
        """The deck, or what is wrong with it. A file is read again only when it has changed."""
        try:
            stamp = file.stamp()
        except OSError as error:
            return str(file_error(file.path, error))
        if file not in self._read or self._read[file][0] != stamp:
            self._read[file] = stamp, _deck_or_problem(file, shape)
        return self._read[file][1]


def _deck_or_problem(file: DeckFile, shape: DeckShape[C]) -> Deck[C] | str:
    try:
        return file.read(shape)
    except BadInput as error:
        return str(error)


def _deck_name(wanted: str) -> str:
    name = clean(wanted)
    if name.casefold() in (OWN.casefold(), OWN_ADULT.casefold()):
        cause = "belongs to the cards that come with the game"
    elif not 0 < len(name) <= MAX_NAME:
        cause = f"must have 1 to {MAX_NAME} characters"
    elif "/" in name or "\\" in name or name.startswith((".", "~")):
        cause = "cannot hold a slash, or begin with . or ~"
    else:
        return name
    raise BadInput(f"the deck's name {quoted(name)} {cause}; give another with --name")
