"""The rows of one file. SQLite keeps no checksums, so every entry carries its own.

An entry is a key, a JSON value and the serial number of the write that made it. Where two files
disagree, the higher serial is the later word.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.store.database import VERSION, DamagedStore
from firmware_host.store.saved import Saved

Key = int | str
Keyed = Literal["games", "memory", "seen"]


class Stamp(Struct, frozen=True):
    """What a start must know, so that it need not look through the games."""

    store: str = ""  # random, and the same in both copies
    serial: int = 0  # of the last write
    latest: int = 0  # the highest number that a game has had
    played: int = 0  # the game that was played last
    kept: tuple[int, ...] = ()  # unfinished games that can still be resumed

    def after(self, saved: Saved) -> "Stamp":
        kept = {*self.kept} - {saved.id} | (
            {saved.id} if saved.kept and saved.unfinished else set()
        )
        latest = max(self.latest, saved.id)
        return replace(self, latest=latest, played=saved.id, kept=tuple(sorted(kept)))


class StoredRow(NamedTuple):
    serial: int
    value: Any


class _Summary(Struct):
    """A game's entry. Its moves have a table of their own, so that a press writes only one."""

    game: Saved
    moves: int  # their checksum


class Format2:
    """Whatever is damaged raises, and whatever is missing is None."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._last: tuple[Saved, list[bytes]] | None = None  # written, and its moves as JSON

    def stamp(self) -> Stamp:
        if row := self._get("stamp", VERSION, Stamp):
            stamp: Stamp = row.value
            return stamp
        if self.db.execute("SELECT 1 FROM stamp UNION ALL SELECT 1 FROM games").fetchone():
            raise DamagedStore("its stamp is gone")
        return Stamp()

    def keys(self, table: Keyed) -> Iterator[Any]:
        for (key,) in self.db.execute(f"SELECT key FROM {table}"):
            if not isinstance(key, int if table == "games" else str):
                raise DamagedStore("a key in it is damaged")
            yield key

    def games_since(self, serial: int) -> list[int]:
        return [
            key for (key,) in self.db.execute("SELECT key FROM games WHERE serial > ?", [serial])
        ]

    def summary(self, game: int) -> StoredRow | None:
        """A game without its moves."""
        row = self._get("games", game, _Summary)
        return row and StoredRow(row.serial, row.value.game)

    def game(self, game: int) -> StoredRow | None:
        if not (row := self._get("games", game, _Summary)):
            return None
        query = "SELECT CAST(move AS BLOB) FROM moves WHERE game = ? ORDER BY number"
        moves = _array([move or b"" for (move,) in self.db.execute(query, (game,))])
        if crc32(moves) != row.value.moves:
            raise DamagedStore(f"the moves of game {game} are damaged")
        return StoredRow(row.serial, replace(row.value.game, moves=decoded(moves, tuple[Any, ...])))

    def memory(self, name: str) -> StoredRow | None:
        return self._get("memory", name, Any)

    def seen(self, kind: str) -> StoredRow | None:
        return self._get("seen", kind, dict[str, int])

    def put_stamp(self, stamp: Stamp) -> None:
        self.put("stamp", VERSION, StoredRow(stamp.serial, stamp))

    def put_game(self, saved: Saved, serial: int) -> None:
        """After a failed write, begin again with a new Format2: this one trusts the last."""
        moves = self._moves_that_stand(saved)
        same = len(moves)
        moves += map(msgspec.json.encode, saved.moves[same:])
        self.db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (saved.id, same))
        rows = ((saved.id, n, move.decode()) for n, move in enumerate(moves[same:], same + 1))
        self.db.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
        summary = _Summary(replace(saved, moves=()), crc32(_array(moves)))
        self.put("games", saved.id, StoredRow(serial, summary))
        self._check_it_reads_back(saved)
        self._last = saved, moves

    def put(self, table: Keyed | Literal["stamp"], key: Key, row: StoredRow) -> None:
        value = msgspec.json.encode(row.value)
        entry = key, row.serial, value.decode(), _checksum(table, key, row.serial, value)
        self.db.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?)", entry)

    def _get(self, table: str, key: Key, kind: Any) -> StoredRow | None:
        query = f"SELECT serial, CAST(value AS BLOB), checksum FROM {table} WHERE key = ?"
        for serial, value, checksum in self.db.execute(query, (key,)):
            if checksum != _checksum(table, key, serial, value or b""):
                raise DamagedStore(f"an entry of its {table} is damaged")
            return StoredRow(serial, decoded(value, kind))
        return None

    def _moves_that_stand(self, saved: Saved) -> list[bytes]:
        """Those that are in the file already. Two lists part near the end, if at all."""
        if not self._last or self._last[0].id != saved.id:
            return []
        old, written = self._last
        same = min(len(old.moves), len(saved.moves))
        while old.moves[:same] != saved.moves[:same]:
            same -= 1
        return written[:same]

    def _check_it_reads_back(self, saved: Saved) -> None:
        """A garbled table can take a game without complaint, and never give it back."""
        query = "SELECT count(*), coalesce(max(number), 0) FROM moves WHERE game = ?"
        count, last = self.db.execute(query, (saved.id,)).fetchone()
        found = self.db.execute("SELECT 1 FROM games WHERE key = ?", (saved.id,)).fetchone()
        if not (found and count == last == len(saved.moves)):
            raise DamagedStore(f"game {saved.id} does not read back")


def _checksum(table: str, key: Key, serial: object, value: bytes) -> int:
    return crc32(value, crc32(f"{table} {key} {serial!r} ".encode()))


def _array(items: list[bytes]) -> bytes:
    return b"[" + b",".join(items) + b"]"


def decoded(text: str | bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        raise DamagedStore("some JSON in it is damaged") from None
