"""Reads one file of the store, of any format, and raises if it is damaged.

`copies.both_copies` reads round damage, and is what the commands use.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from firmware_host.store import database, swap
from firmware_host.store.copies import plain_errors, rows_of
from firmware_host.store.fame import FAME_ROWS, FEWEST_GUESSES, Champion, Fame, count_fame
from firmware_host.store.format1 import Count
from firmware_host.store.saved import Header, Result, Saved
from games.errors import BadInput

__all__ = [
    "FAME_ROWS",
    "FEWEST_GUESSES",
    "Champion",
    "Count",
    "Fame",
    "NothingStored",
    "Past",
    "hall_of_fame",
    "latest_id",
    "load_game",
    "load_memory",
    "load_seen",
    "past_games",
    "stored_games",
]


class Past(NamedTuple):
    """A game without its moves."""

    id: int
    header: Header
    closed: bool
    results: tuple[Result, ...]


class NothingStored(BadInput):
    pass


@contextmanager
def stored_games(folder: Path) -> Iterator[sqlite3.Connection]:
    """It works while the daemon runs."""
    with plain_errors(folder):
        db = database.open_to_read(swap.place(folder, database.FILE))
        if db is None:
            raise NothingStored(f"no games are stored in {folder}")
        with closing(db):
            yield db


def latest_id(db: sqlite3.Connection) -> int:
    return rows_of(db).stamp().latest


def load_game(db: sqlite3.Connection, game: int) -> Saved | None:
    row = rows_of(db).game(game)
    return row.value if row else None


def past_games(db: sqlite3.Connection) -> list[Past]:
    """Oldest first."""
    return [Past(game.id, game.header, game.closed, game.results) for game in _summaries(db)]


def load_memory(db: sqlite3.Connection) -> dict[str, Any]:
    rows = rows_of(db)
    return {name: row.value for name in rows.keys("memory") if (row := rows.memory(name))}


def load_seen(db: sqlite3.Connection) -> dict[str, dict[str, int]]:
    """For each kind of game, the last game in which each card came up."""
    rows = rows_of(db)
    return {kind: row.value for kind in rows.keys("seen") if (row := rows.seen(kind))}


def hall_of_fame(db: sqlite3.Connection) -> Fame:
    return count_fame(_summaries(db))


def _summaries(db: sqlite3.Connection) -> Iterator[Saved]:
    rows = rows_of(db)
    return (row.value for row in map(rows.summary, sorted(rows.keys("games"))) if row)
