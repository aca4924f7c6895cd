"""Everything that is read from the store."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from firmware_host.store import database
from firmware_host.store.saved import Header, Reading, Result, Saved
from games.errors import BadInput

FAME_ROWS = 20
FEWEST_GUESSES = 4  # one full game's worth; fewer would be luck
Count = Annotated[int, msgspec.Meta(ge=0)]


class Champion(NamedTuple):
    name: str
    wins: int
    games: int


class Fame(NamedTuple):
    champions: list[Champion]
    readings: list[Reading]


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
    """The store, for a command. It works while the daemon runs."""
    path = folder / database.FILE
    database.check_folder(folder)
    try:
        db = database.open_to_read(path)
        if db is None:
            raise NothingStored(f"no games are stored in {folder}")
        with closing(db):
            yield db
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise BadInput(f"cannot read {path}: {database.cause(error)}") from None


def latest_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def load_game(db: sqlite3.Connection, game: int) -> Saved | None:
    row = db.execute("SELECT header, unseen, page, closed FROM games WHERE id = ?", (game,))
    for header, unseen, page, closed in row:
        readings = db.execute(
            "SELECT guesser, reader, matched, asked FROM readings WHERE game = ?", (game,)
        )
        return Saved(
            id=game,
            header=_decoded(header, Header),
            moves=_moves(db, game),
            unseen=_typed(unseen, Count),
            page=_typed(page, Count),
            closed=bool(closed),
            results=_results(db, game),
            readings=tuple(_structs(readings, Reading)),
        )
    return None


def _moves(db: sqlite3.Connection, game: int) -> tuple[Any, ...]:
    query = "SELECT number, move FROM moves WHERE game = ? ORDER BY number"
    rows = db.execute(query, (game,)).fetchall()
    if any(number != place for place, (number, _) in enumerate(rows, 1)):
        raise database.DamagedStore(f"game {game} has lost a move")
    return tuple(_decoded(move, Any) for _, move in rows)


def past_games(db: sqlite3.Connection) -> list[Past]:
    """Oldest first."""
    return [
        Past(game, _decoded(header, Header), bool(closed), _results(db, game))
        for game, header, closed in db.execute("SELECT id, header, closed FROM games ORDER BY id")
    ]


def _results(db: sqlite3.Connection, game: int) -> tuple[Result, ...]:
    rows = db.execute("SELECT name, score, won FROM results WHERE game = ?", (game,))
    return tuple(_structs(rows, Result))


def load_memory(db: sqlite3.Connection) -> dict[str, Any]:
    rows = db.execute("SELECT name, value FROM memory")
    return {_typed(name, str): _decoded(value, Any) for name, value in rows}


def load_seen(db: sqlite3.Connection) -> dict[str, dict[str, int]]:
    """For each kind of game, the last game in which each card came up."""
    rows = db.execute("SELECT kind, card, game FROM seen").fetchall()
    seen: dict[str, dict[str, int]] = {}
    for kind, card, game in _typed(rows, list[tuple[str, str, int]]):
        seen.setdefault(kind, {})[card] = game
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
    )
    return Fame(_typed(champions, list[Champion]), _structs(readings, Reading))


def _structs(rows: sqlite3.Cursor, kind: Any) -> list[Any]:
    fields = kind.__struct_fields__
    return [_typed(dict(zip(fields, row, strict=False)), kind) for row in rows]


def _typed(value: object, kind: Any) -> Any:
    """SQLite holds no column to its type, and has no checksums."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise database.DamagedStore("a value in it is damaged") from None


def _decoded(text: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        raise database.DamagedStore("some JSON in it is damaged") from None
