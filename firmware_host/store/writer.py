"""Brings the file up to date with what the journal holds. It runs off the event loop."""

import logging
import sqlite3
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from firmware_host.store import database, reading
from firmware_host.store.saved import Saved

log = logging.getLogger(__name__)


class Changes(Struct):
    games: dict[int, Saved] = {}
    memory: dict[str, Any] = {}
    seen: dict[tuple[str, str], int] = {}

    def __bool__(self) -> bool:
        return bool(self.games or self.memory or self.seen)

    def add(self, later: "Changes") -> None:
        self.games |= later.games
        self.memory |= later.memory
        self.seen |= later.seen


class Writer:
    """Changes that the disk refuses are kept, and go in with the next that it takes."""

    def __init__(self, path: Path, latest: Saved | None, memory: dict[str, Any]) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._owed = Changes()
        self._written = latest
        self._memory = dict(memory)  # to start a new file with, should this one go bad
        self.failing = False
        self.set_aside: Path | None = None

    def write(self, changes: Changes) -> None:
        self._owed.add(changes)
        self._memory |= changes.memory
        try:
            self._write_or_start_afresh()
        except (sqlite3.Error, OSError) as error:
            if not self.failing:
                log.warning("not saving to %s: %s", self._path, error)
            self.failing = True
            self.close()
        else:
            self.failing = False

    def fame(self) -> reading.Fame:
        try:
            return reading.hall_of_fame(self._open())
        except (sqlite3.Error, OSError):
            return reading.Fame([], [])

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _open(self) -> sqlite3.Connection:
        self._db = self._db or database.open_to_write(self._path)
        return self._db

    def _write_or_start_afresh(self) -> None:
        try:
            self._write_owed()
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            self.close()
            self.set_aside = database.set_aside(self._path)
            log.error("the store was damaged (%s), and is kept as %s", error, self.set_aside)
            latest = {self._written.id: self._written} if self._written else {}
            self._owed.games = latest | self._owed.games
            self._owed.memory = dict(self._memory)
            self._written = None
            self._write_owed()

    def _write_owed(self) -> None:
        owed = self._owed
        with self._open() as db:
            for saved in owed.games.values():
                self._write_game(db, saved)
            memory = ((name, _json(value)) for name, value in owed.memory.items())
            db.executemany("REPLACE INTO memory VALUES (?, ?)", memory)
            seen = ((*card, game) for card, game in owed.seen.items())
            db.executemany("REPLACE INTO seen VALUES (?, ?, ?)", seen)
        if owed.games:
            self._written = owed.games[max(owed.games)]
        self._owed = Changes()

    def _write_game(self, db: sqlite3.Connection, saved: Saved) -> None:
        before = self._written if self._written and self._written.id == saved.id else None
        row = (saved.id, _json(saved.header), saved.unseen, saved.page, saved.closed)
        db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", row)
        same = _shared(before.moves, saved.moves) if before else 0
        db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (saved.id, same))
        moves = ((saved.id, n, _json(move)) for n, move in enumerate(saved.moves[same:], same + 1))
        db.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
        if before is None or (before.results, before.readings) != (saved.results, saved.readings):
            _write_outcome(db, saved)


def _write_outcome(db: sqlite3.Connection, saved: Saved) -> None:
    db.execute("DELETE FROM results WHERE game = ?", (saved.id,))
    db.execute("DELETE FROM readings WHERE game = ?", (saved.id,))
    results = ((saved.id, *astuple(result)) for result in saved.results)
    db.executemany("INSERT INTO results VALUES (?, ?, ?, ?)", results)
    readings = ((saved.id, *astuple(reading)) for reading in saved.readings)
    db.executemany("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", readings)


def _shared(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    """How many moves two lists have in common. They part near the end, if at all."""
    same = min(len(old), len(new))
    while old[:same] != new[:same]:
        same -= 1
    return same


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
