"""Reads the store and its second copy as one: each entry from the file that has it whole."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from firmware_host.store import database, swap
from firmware_host.store.format1 import Format1
from firmware_host.store.format2 import Format2, Key, Keyed, Stamp, StoredRow
from firmware_host.store.saved import Saved
from games.errors import BadInput

Rows = Format1 | Format2
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)


def rows_of(db: sqlite3.Connection) -> Rows:
    return Format1(db) if database.format_of(db) == 1 else Format2(db)


class Copies(ExitStack):
    """Damage raises nothing here. It is noted as it is met, in `damaged` and `lost`."""

    def __init__(self, path: Path, *, alone: bool = False) -> None:
        """With `alone`, the caller knows that nobody is writing, and no file is touched."""
        super().__init__()
        self.first, self.second = path, path.with_name(database.SECOND_COPY)
        self.files: dict[Path, Rows] = {}
        self.stamps: dict[Path, Stamp] = {}
        self.damaged: set[Path] = set()
        self.lost: dict[int, str] = {}  # by game: what neither file has
        self.stranger = False  # the second copy is of some other store
        self._wounds = 0
        with ExitStack() as opened:
            # In the other order than they are written, so that the second is never seen ahead.
            for file in (self.second, self.first):
                self._open(file, alone, opened)
            self.push(opened.pop_all())
        self._compare()
        self.stamp = max(self.stamps.values(), key=lambda stamp: stamp.serial, default=Stamp())

    def _open(self, path: Path, alone: bool, opened: ExitStack) -> None:
        with self._minding(path):
            if db := database.open_to_read(path, alone=alone):
                opened.callback(db.close)
                self.files[path] = rows_of(db)
                self.stamps[path] = self.files[path].stamp()

    def _compare(self) -> None:
        first, second = self.stamps.get(self.first), self.stamps.get(self.second)
        if first and second and first.serial + first.latest and first.store != second.store:
            self.stranger = True
            del self.files[self.second], self.stamps[self.second]
        elif second and second.serial > (first.serial if first else 0):
            self.damaged.add(self.first)  # SQLite drops a damaged end of its log without a word

    @contextmanager
    def _minding(self, path: Path) -> Iterator[None]:
        try:
            yield
        except TROUBLE as error:
            self._note(path, error)

    def _note(self, path: Path, error: Exception) -> None:
        if database.is_damage(error):
            self.damaged.add(path)
            self._wounds += 1
        elif path == self.first or self.first in self.damaged:
            raise error  # a disk that is out of reach may come back, and then nothing is lost

    @property
    def outdated(self) -> bool:
        return isinstance(self.files.get(self.first), Format1)

    @property
    def sound(self) -> list[Path]:
        return [path for path in self.stamps if path not in self.damaged]

    def keys(self, table: Keyed) -> list[Any]:
        keys: set[Key] = set()
        for path, rows in self.files.items():
            with self._minding(path):
                keys.update(rows.keys(table))
        if table == "games" and not self.sound and not self.outdated:
            keys.update(range(1, self.stamp.latest + 1))  # a listing stops at the first bad page
        return sorted(keys)

    def row(self, read: Callable[[Rows], StoredRow | None]) -> StoredRow | None:
        """The latest that is whole. A file that should have it, and has not, is damaged."""
        found: dict[Path, StoredRow | None] = {}
        for path, rows in self.files.items():
            try:
                found[path] = read(rows)
            except TROUBLE as error:
                self._note(path, error)
        best = max(filter(None, found.values()), key=lambda row: row.serial, default=None)
        for path, row in found.items():
            due = best and path in self.stamps and self.stamps[path].serial >= best.serial
            if best and due and (row is None or row.serial < best.serial):
                self.damaged.add(path)
        return best

    def game(self, game: int) -> Saved | None:
        """With its moves gone, a game still has its place in the history."""
        if row := self.row(lambda rows: rows.game(game)):
            whole: Saved = row.value
            return whole
        if saved := self.summary(game):
            self.lost[game] = f"the moves of game {game}"
            return replace(saved, unseen=0, cursor=None, closed=not saved.results)
        return None

    def summary(self, game: int) -> Saved | None:
        """Quicker, for it comes without its moves."""
        wounds = self._wounds
        row = self.row(lambda rows: rows.summary(game))
        if row is None and self._wounds > wounds and 0 < game <= self.stamp.latest:
            self.lost[game] = f"game {game}"
        return row.value if row else None

    def games(self) -> Iterator[Saved]:
        """Oldest first."""
        return filter(None, map(self.game, self.keys("games")))

    def summaries(self) -> Iterator[Saved]:
        return filter(None, map(self.summary, self.keys("games")))

    def memory(self) -> dict[str, Any]:
        return self._values("memory", lambda name: self.row(lambda rows: rows.memory(name)))

    def seen(self) -> dict[str, dict[str, int]]:
        """For each kind of game, the last game in which each card came up."""
        return self._values("seen", lambda kind: self.row(lambda rows: rows.seen(kind)))

    def _values(self, table: Keyed, read: Callable[[str], StoredRow | None]) -> dict[str, Any]:
        return {key: row.value for key in self.keys(table) if (row := read(key))}


@contextmanager
def both_copies(folder: Path) -> Iterator[Copies]:
    """The store, for a command or another thread. It works while the daemon runs."""
    with plain_errors(folder), Copies(swap.place(folder, database.FILE)) as copies:
        if not copies.files and copies.damaged:
            raise database.DamagedStore("it is damaged")
        yield copies


@contextmanager
def plain_errors(folder: Path) -> Iterator[None]:
    database.check_folder(folder)
    try:
        yield
    except TROUBLE as error:
        raise BadInput(f"cannot read {folder / database.FILE}: {database.cause(error)}") from None
