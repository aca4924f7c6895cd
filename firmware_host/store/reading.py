"""Everything that is read from the store."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from firmware_host.store import database
from firmware_host.store.saved import Header, Reading, Result, Saved
from games.errors import BadInput

FAME_ROWS = 20
FEWEST_GUESSES = 4  # one full game's worth; fewer would be luck


class Champion(NamedTuple):
    name: str
    wins: int
    games: int


class Fame(NamedTuple):
    champions: list[Champion]
    readings: list[Reading]


@contextmanager
def stored_games(folder: Path) -> Iterator[sqlite3.Connection]:
    """The store, for a command. It works while the daemon runs."""
    path = folder / database.FILE
    try:
        db = database.open_to_read(path)
        if db is None:
            raise NothingStored(f"no games are stored in {folder}")
        with closing(db):
            yield db
    except BrokenPipeError:
        raise
    except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
        raise BadInput(f"cannot read {path}: {error}") from None


class NothingStored(BadInput):
    pass


def latest_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def load_game(db: sqlite3.Connection, game: int) -> Saved | None:
    row = db.execute("SELECT header, unseen, page, closed FROM games WHERE id = ?", (game,))
    for header, unseen, page, closed in row:
        moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
        readings = db.execute("SELECT * FROM readings WHERE game = ?", (game,))
        return Saved(
            id=game,
            header=msgspec.json.decode(header, type=Header),
            moves=tuple(msgspec.json.decode(move) for (move,) in moves),
            unseen=int(unseen),
            page=int(page),
            closed=bool(closed),
            results=_results(db, game),
            readings=tuple(Reading(*reading[1:]) for reading in readings),
        )
    return None


def past_games(db: sqlite3.Connection) -> Iterator[tuple[int, Header, tuple[Result, ...]]]:
    """Oldest first."""
    for game, header in db.execute("SELECT id, header FROM games ORDER BY id"):
        yield game, msgspec.json.decode(header, type=Header), _results(db, game)


def _results(db: sqlite3.Connection, game: int) -> tuple[Result, ...]:
    rows = db.execute("SELECT name, score, won FROM results WHERE game = ?", (game,))
    return tuple(Result(name, score, bool(won)) for name, score, won in rows)


def load_memory(db: sqlite3.Connection) -> dict[str, Any]:
    return {name: msgspec.json.decode(value) for name, value in db.execute("SELECT * FROM memory")}


def load_seen(db: sqlite3.Connection) -> dict[str, dict[str, int]]:
    """For each kind of game, the last game in which each card came up."""
    seen: dict[str, dict[str, int]] = {}
    for kind, card, game in db.execute("SELECT kind, card, game FROM seen"):
        seen.setdefault(kind, {})[card] = int(game)
    return seen


def hall_of_fame(db: sqlite3.Connection) -> Fame:
    champions = db.execute(
        "SELECT name, sum(won) AS wins, count(*) AS games FROM results GROUP BY name"
        " ORDER BY wins DESC, games, name LIMIT ?",
        (FAME_ROWS,),
    ).fetchall()
    readings = db.execute(
        "SELECT guesser, reader, sum(matched) AS hits, sum(asked) AS tries FROM readings"
        " GROUP BY guesser, reader HAVING hits > 0"
        " ORDER BY tries >= ? DESC, 1.0 * hits / tries DESC, tries DESC, guesser, reader LIMIT ?",
        (FEWEST_GUESSES, FAME_ROWS),
    ).fetchall()
    return Fame([Champion(*row) for row in champions], [Reading(*row) for row in readings])
