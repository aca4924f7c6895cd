"""Brings the file up to date with what the journal holds. It runs off the event loop."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from firmware_host.store import database, reading
from firmware_host.store.lock import FolderLock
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

    def __init__(
        self, path: Path, lock: FolderLock, latest: Saved | None, memory: dict[str, Any]
    ) -> None:
        self._path = path
        self._lock = lock
        self._db: sqlite3.Connection | None = None
        self._owed = Changes()
        self._kept = Changes({latest.id: latest} if latest else {}, dict(memory))  # for a new file
        self._written: Saved | None = None  # through this connection
        self._earlier = 0 if latest else None  # games that were out of reach at the start
        self.failing = False
        self.set_aside: Path | None = None

    def write(self, changes: Changes) -> None:
        self._owed.add(changes)
        self._kept.games = changes.games or self._kept.games
        self._kept.memory |= changes.memory
        try:
            self._write_or_start_afresh()
        except Exception as error:  # whatever it is, the table must hear that it is unsaved
            if not self.failing:
                log.warning("not saving to %s: %s", self._path, database.cause(error))
            self.failing = True
            self.close()
        else:
            if self.failing:
                log.info("saving to %s again", self._path)
            self.failing = False

    def fame(self) -> reading.Fame | None:
        """None if it cannot be read. That needs no room on the disk, nor the right to write."""
        try:
            if self._db:
                return reading.hall_of_fame(self._db)
            if db := database.open_to_read(self._path, alone=True):
                with closing(db):
                    return reading.hall_of_fame(db)
        except Exception as error:
            log.error("cannot read %s: %s", self._path, database.cause(error))
            if database.is_damage(error):
                with suppress(OSError):
                    self._give_up_file()
                self.write(Changes())
            return None
        return reading.Fame([], [])

    def close(self) -> None:
        if self._db:
            self._db.close()
        # A write that failed may yet have gone in, so the next one trusts nothing.
        self._db = self._written = None

    def _write_or_start_afresh(self) -> None:
        if self._db and not self._path.exists():  # deleted: writing on would save nothing
            self._lock.release()  # the folder may have gone too
            self._start_afresh()
        try:
            self._write_owed()
        except Exception as error:
            if not database.is_damage(error):
                raise
            self._give_up_file()
            self._write_owed()

    def _give_up_file(self) -> None:
        self._start_afresh()
        self.set_aside = database.set_aside(self._path)
        log.error("%s was damaged, and is kept as %s", self._path, self.set_aside.name)

    def _start_afresh(self) -> None:
        self.close()
        self._owed.add(self._kept)

    def _open(self) -> sqlite3.Connection:
        if not self._db:
            self._lock.take()
            self._db = database.open_to_write(self._path)
        return self._db

    def _write_owed(self) -> None:
        owed, db = self._owed, self._open()
        if self._earlier is None:
            self._earlier = reading.latest_id(db)
        with db:
            for saved in owed.games.values():
                self._write_game(db, replace(saved, id=self._earlier + saved.id))
            memory = ((name, _json(value)) for name, value in owed.memory.items())
            db.executemany("REPLACE INTO memory VALUES (?, ?)", memory)
            seen = ((*card, self._earlier + game) for card, game in owed.seen.items())
            db.executemany("REPLACE INTO seen VALUES (?, ?, ?)", seen)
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
        _check_it_reads_back(db, saved)
        self._written = saved


def _write_outcome(db: sqlite3.Connection, saved: Saved) -> None:
    db.execute("DELETE FROM results WHERE game = ?", (saved.id,))
    db.execute("DELETE FROM readings WHERE game = ?", (saved.id,))
    results = ((saved.id, *astuple(result)[:3]) for result in saved.results)
    db.executemany("INSERT INTO results VALUES (?, ?, ?, ?)", results)
    readings = ((saved.id, *astuple(reading)) for reading in saved.readings)
    db.executemany("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", readings)


def _check_it_reads_back(db: sqlite3.Connection, saved: Saved) -> None:
    """A garbled table can take a game without complaint, and never give it back."""
    query = "SELECT count(*), coalesce(max(number), 0) FROM moves WHERE game = ?"
    count, last = db.execute(query, (saved.id,)).fetchone()
    if not count == last == len(saved.moves) or reading.latest_id(db) < saved.id:
        raise database.DamagedStore(f"game {saved.id} does not read back")


def _shared(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    """How many moves two lists have in common. They part near the end, if at all."""
    same = min(len(old), len(new))
    while old[:same] != new[:same]:
        same -= 1
    return same


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
