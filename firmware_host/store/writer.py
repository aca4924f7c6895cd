"""Brings both files up to date with what the journal holds. It runs off the event loop."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.store import database, mending, swap
from firmware_host.store.copies import TROUBLE, Copies
from firmware_host.store.fame import Fame, count_fame
from firmware_host.store.format2 import Format2, Stamp, StoredRow
from firmware_host.store.lock import FolderLock
from firmware_host.store.people import Renamed, Renaming
from firmware_host.store.saved import Saved

log = logging.getLogger(__name__)
T = TypeVar("T")


class Changes(Struct):
    games: dict[int, Saved] = {}  # the one played last comes last
    memory: dict[str, Any] = {}
    seen: dict[tuple[str, str], int] = {}

    def __bool__(self) -> bool:
        return bool(self.games or self.memory or self.seen)

    def add(self, later: "Changes") -> None:
        for game, saved in later.games.items():
            self.games.pop(game, None)
            self.games[game] = saved
        self.memory |= later.memory
        self.seen |= later.seen


class _Write(NamedTuple):
    """One transaction, the same for both files."""

    stamp: Stamp
    games: list[Saved]
    memory: dict[str, Any]
    seen: dict[str, dict[str, int]]

    def into(self, rows: Format2) -> None:
        serial = self.stamp.serial
        with rows.db:
            for saved in self.games:
                rows.put_game(saved, serial)
            for name, value in self.memory.items():
                rows.put("memory", name, StoredRow(serial, value))
            for kind, cards in self.seen.items():
                rows.put("seen", kind, StoredRow(serial, cards))
            rows.put_stamp(self.stamp)


class Writer:
    """Changes that the disk refuses are kept, and go in with the next that it takes."""

    def __init__(
        self,
        path: Path,
        lock: FolderLock,
        latest: Saved | None,
        memory: dict[str, Any],
        numbered: bool = False,
    ) -> None:
        """Without `latest` or `numbered`, games are numbered on from any that the file has."""
        self._path, self._second_path = path, path.with_name(database.SECOND_COPY)
        self._lock = lock
        self._first: Format2 | None = None
        self._second: Format2 | None = None
        self._stamp = Stamp()
        self._suspects: set[Path] = set()  # found damaged, and not yet mended
        self._owed = Changes()
        self._kept = Changes({latest.id: latest} if latest else {}, dict(memory))  # for a new file
        self._earlier = 0 if latest or numbered else None  # games out of reach at the start
        self.failing = False
        self.news: str | None = None  # of damage, for the table

    def write(self, changes: Changes) -> None:
        self._owed.add(changes)
        self._kept.games = changes.games or self._kept.games
        self._kept.memory |= changes.memory
        try:
            self._write_or_mend()
        except Exception as error:  # whatever it is, the table must hear that it is unsaved
            if not self.failing:
                log.warning("not saving to %s: %s", self._path, database.cause(error))
            self.failing = True
            self.close()
        else:
            if self.failing:
                log.info("saving to %s again", self._path)
            self.failing = False

    def read(self, look: Callable[[Copies], T]) -> T | None:
        """None if the store cannot be read. It works on a full or read-only disk."""
        self.close()  # a process that closes a file loses SQLite's locks on it
        try:
            with Copies(self._path, alone=True) as copies:
                found = look(copies)
        except Exception as error:
            log.error("cannot read %s: %s", self._path, database.cause(error))
            return None
        if copies.damaged:
            self._suspects |= copies.damaged
            self.write(Changes())
        return found

    def fame(self) -> Fame | None:
        return self.read(lambda copies: count_fame(copies.summaries()))

    def rename(self, renaming: Renaming) -> Renamed | None:
        """Both files are written anew, so that no free page keeps the name. None if that fails."""
        tally = Renamed()

        def edit(copies: Copies) -> mending.Contents:
            memory = {key: renaming.memory(key, value) for key, value in copies.memory().items()}
            return (renaming.game(saved, tally) for saved in copies.games()), memory

        self.write(Changes())
        if self.failing:
            return None
        self.close()
        try:
            self.news = mending.mend(self._path, edit=edit) or self.news
        except TROUBLE as error:
            log.warning("cannot rewrite %s: %s", self._path, database.cause(error))
            return None
        kept = self._kept
        kept.games = {game: renaming.game(saved) for game, saved in kept.games.items()}
        kept.memory = {key: renaming.memory(key, value) for key, value in kept.memory.items()}
        return tally

    def close(self) -> None:
        for rows in filter(None, (self._first, self._second)):
            rows.db.close()
        # A write that failed may yet have gone in, so the next one trusts nothing.
        self._first = self._second = None

    def _write_or_mend(self) -> None:
        if self._stamp.store and not self._path.exists():  # deleted: writing on would save nothing
            self.close()
            self._lock.release()  # the folder may have gone too
            self._owed.add(self._kept)
        try:
            self._write_owed()
        except Exception as error:
            if not database.is_damage(error):
                raise
            self._suspects.add(self._path)
        if self._suspects:
            self.close()
            self._write_owed()

    def _write_owed(self) -> None:
        reopened = self._first is None
        first = self._first = self._first or self._open()
        write = self._next_write(first)
        write.into(first)
        milestone = write.stamp.played != self._stamp.played or any(map(_is_over, write.games))
        self._owed, self._stamp = Changes(), write.stamp
        try:
            if self._second:
                self._write_second(self._second, write, milestone)
            elif reopened or milestone:
                self._catch_up(first)
        except TROUBLE as error:
            log.warning("no second copy in %s: %s", self._second_path, database.cause(error))
            if self._second:
                self._second.db.close()
            self._second = None
            if database.is_damage(error):
                self._suspects.add(self._second_path)

    def _open(self) -> Format2:
        self._lock.take()
        if (self._path.parent / swap.SWAPPING).exists():
            raise BlockingIOError("a restore is half done")
        if self._suspects or mending.needs_mending(self._path):
            if news := mending.mend(self._path, self._suspects):
                self.news = news
                owed, self._owed = self._owed, Changes()
                for changes in (self._kept, owed):
                    self._owed.add(changes)
            self._suspects.clear()
        self._first = first = Format2(database.open_to_write(self._path))
        self._stamp = first.stamp()
        return first

    def _next_write(self, first: Format2) -> _Write:
        if self._earlier is None:
            self._earlier = self._stamp.latest
        games = [replace(saved, id=self._earlier + saved.id) for saved in self._owed.games.values()]
        stamp = replace(self._stamp, serial=self._stamp.serial + 1)
        for saved in games:
            stamp = stamp.after(saved)
        seen: dict[str, dict[str, int]] = {}
        for (kind, card), game in self._owed.seen.items():
            if kind not in seen:
                seen[kind] = row.value if (row := first.seen(kind)) else {}
            seen[kind][card] = self._earlier + game
        return _Write(stamp, games, self._owed.memory, seen)

    def _write_second(self, second: Format2, write: _Write, milestone: bool) -> None:
        """A press waits for one sync, not two: only a game's start and end are synced here."""
        second.db.execute(f"PRAGMA synchronous = {'FULL' if milestone else 'NORMAL'}")
        write.into(second)

    def _catch_up(self, first: Format2) -> None:
        """A power cut takes the second copy's last writes."""
        self._second = second = Format2(database.open_to_write(self._second_path))
        since = second.stamp().serial
        try:
            write = _since(first, since)
        except TROUBLE as error:
            if not database.is_damage(error):
                raise
            self._suspects.add(self._path)
            return
        self._write_second(second, write, milestone=any(map(_is_over, write.games)))


def _since(rows: Format2, serial: int) -> _Write:
    def later(found: dict[Any, StoredRow | None]) -> dict[Any, Any]:
        return {key: row.value for key, row in found.items() if row and row.serial > serial}

    games = later({game: rows.game(game) for game in rows.games_since(serial)})
    memory = later({name: rows.memory(name) for name in rows.keys("memory")})
    seen = later({kind: rows.seen(kind) for kind in rows.keys("seen")})
    return _Write(rows.stamp(), list(games.values()), memory, seen)


def _is_over(saved: Saved) -> bool:
    return bool(saved.results) or saved.closed
