"""The decks that a game can be played with: its own, and the players' in the data folder."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from firmware_host.plumbing.files import file_error, read_file, write_file
from games.decks import AnyCard, Deck, DeckShape, likeness, read_deck
from games.decks.shape import C
from games.errors import BadInput
from games.text import clean, quoted

OWN = "Tablepop"
OWN_ADULT = "Tablepop 18+"
MAX_NAME = 60

_SUFFIXES = (".csv", ".tsv", ".json")  # the reader takes any other as it takes .txt
_NOT_A_DECK = re.compile(r"^[.~]|~$|\.bak$|^(?:thumbs\.db|desktop\.ini)$", re.IGNORECASE)


class DeckLibrary:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._read: dict[Path, tuple[tuple[int, ...], Deck[Any] | str]] = {}

    def folder(self, shape: DeckShape[AnyCard]) -> Path:
        return self._data_dir / "decks" / shape.game

    def names(self, shape: DeckShape[AnyCard]) -> list[str]:
        """Ours first, then the players' in alphabetical order. Reads no deck."""
        return list(self._files(shape))

    def deck(self, shape: DeckShape[C], name: str) -> Deck[C]:
        path = self._files(shape).get(name)
        if path is None:
            raise BadInput(f"the deck {quoted(name)} is missing")
        deck = self._cached(path, shape)
        if isinstance(deck, str):
            raise BadInput(deck)
        return deck

    def cards(
        self, shape: DeckShape[C], names: Collection[str], family: bool
    ) -> tuple[list[C], list[str]]:
        """The named decks as one, in the shelf's order, and why any of them was left out."""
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
        decks = (self._cached(path, shape) for path in self._files(shape).values())
        return [deck for deck in decks if isinstance(deck, str)]

    def add(
        self, shape: DeckShape[C], path: Path, name: str | None = None, replace: bool = False
    ) -> tuple[str, Deck[C]]:
        """Copies a sound deck in, byte for byte, and gives its name on the shelf."""
        data = read_file(path)
        deck = read_deck(data, str(path), shape)
        name = _deck_name(path.stem if name is None else name)
        suffix = path.suffix.lower() if path.suffix.lower() in _SUFFIXES else ".txt"
        try:
            return self._store(shape, name, suffix, data, replace), deck
        except OSError as error:
            raise file_error(self.folder(shape), error) from None

    def _store(
        self, shape: DeckShape[AnyCard], name: str, suffix: str, data: bytes, replace: bool
    ) -> str:
        files = self._files(shape)
        # The old spelling stays, because that is how a game's options remember the deck.
        name = next((known for known in files if known.casefold() == name.casefold()), name)
        old, new = files.get(name), self.folder(shape) / f"{name}{suffix}"
        if old and not replace and read_file(old) != data:
            advice = "use --replace, or another --name"
            raise BadInput(f"there is already a different deck called {quoted(name)}; {advice}")
        write_file(new, data)
        if old and not old.samefile(new):
            old.unlink()
        return name

    def _files(self, shape: DeckShape[AnyCard]) -> dict[str, Path]:
        ours = {OWN: shape.own} | ({OWN_ADULT: shape.own_adult} if shape.own_adult else {})
        files = dict(ours)
        try:
            paths = self._listing(shape)
        except OSError:
            return files  # problems() tells of it
        for path in paths:
            name = clean(path.stem)
            files[clean(path.name) if name in files or not name else name] = path
        return files | ours

    def _listing(self, shape: DeckShape[AnyCard]) -> list[Path]:
        try:
            with os.scandir(self.folder(shape)) as found:
                paths = [Path(f) for f in found if f.is_file() and not _NOT_A_DECK.search(f.name)]
        except FileNotFoundError:
            return []
        return sorted(paths, key=lambda path: (path.stem.casefold(), path.name))

    def _cached(self, path: Path, shape: DeckShape[C]) -> Deck[C] | str:
        """The deck, or what is wrong with it. A file is read again only when it has changed."""
        try:
            status = path.stat()
        except OSError as error:
            return str(file_error(path, error))
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, _deck_or_problem(path, shape)
        return self._read[path][1]


def _deck_or_problem(path: Path, shape: DeckShape[C]) -> Deck[C] | str:
    try:
        return read_deck(read_file(path), path.name, shape)  # the short name fits the panel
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
