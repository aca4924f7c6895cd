"""Reads a file of format 1 as if it were of format 2. It has no checksums and no second copy."""

import sqlite3
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from firmware_host.store.database import DamagedStore
from firmware_host.store.format2 import Keyed, Stamp, StoredRow, decoded
from firmware_host.store.saved import Header, Reading, Result, Saved, everyone

Count = Annotated[int, msgspec.Meta(ge=0)]
KEYS = {"games": "id", "memory": "name", "seen": "DISTINCT kind"}


class Format1:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def stamp(self) -> Stamp:
        latest = _typed(
            self.db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0], int
        )
        return Stamp(latest=latest, played=latest)

    def keys(self, table: Keyed) -> Iterator[Any]:
        for (key,) in self.db.execute(f"SELECT {KEYS[table]} FROM {table}"):
            yield _typed(key, int if table == "games" else str)

    def summary(self, game: int) -> StoredRow | None:
        """Only the moves say who left, so they are read if they can be."""
        try:
            row = self.game(game)
        except DamagedStore:
            return self._without_moves(game)
        return row and StoredRow(0, replace(row.value, moves=()))

    def game(self, game: int) -> StoredRow | None:
        if not (row := self._without_moves(game)):
            return None
        saved = replace(row.value, moves=self._moves(game))
        left = everyone(saved)
        results = tuple(replace(r, left=left.get(r.name, False)) for r in saved.results)
        return StoredRow(0, replace(saved, results=results))

    def memory(self, name: str) -> StoredRow | None:
        row = self.db.execute("SELECT value FROM memory WHERE name = ?", (name,)).fetchone()
        return StoredRow(0, decoded(row[0], Any)) if row else None

    def seen(self, kind: str) -> StoredRow | None:
        rows = self.db.execute("SELECT card, game FROM seen WHERE kind = ?", (kind,))
        return StoredRow(0, _typed(dict(rows), dict[str, int]))

    def _without_moves(self, game: int) -> StoredRow | None:
        query = "SELECT header, unseen, page, closed FROM games WHERE id = ?"
        for header, unseen, page, closed in self.db.execute(query, (game,)):
            saved = Saved(
                id=game,
                header=decoded(header, Header),
                unseen=_typed(unseen, Count),
                page=_typed(page, Count),
                closed=bool(closed),
                results=self._structs(Result, "name, score, won", "results", game),
                readings=self._structs(
                    Reading, "guesser, reader, matched, asked", "readings", game
                ),
            )
            return StoredRow(0, saved)
        return None

    def _moves(self, game: int) -> tuple[Any, ...]:
        query = "SELECT number, CAST(move AS BLOB) FROM moves WHERE game = ? ORDER BY number"
        rows = self.db.execute(query, (game,)).fetchall()
        if any(number != place for place, (number, _) in enumerate(rows, 1)):
            raise DamagedStore(f"game {game} has lost a move")
        return tuple(decoded(move, Any) for _, move in rows)

    def _structs(self, kind: Any, columns: str, table: str, game: int) -> tuple[Any, ...]:
        rows = self.db.execute(f"SELECT {columns} FROM {table} WHERE game = ?", (game,))
        return tuple(_typed(dict(zip(columns.split(", "), row, strict=True)), kind) for row in rows)


def _typed(value: object, kind: Any) -> Any:
    """SQLite holds no column to its type."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise DamagedStore("a value in it is damaged") from None
