"""The SQLite file: its format, and opening, locking and setting it aside."""

import fcntl
import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from games.errors import BadInput

FILE = "tablepop.sqlite3"
VERSION = 1
APPLICATION = int.from_bytes(b"Tpop")
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, header TEXT NOT NULL,
    unseen INTEGER NOT NULL, page INTEGER NOT NULL, closed INTEGER NOT NULL
);
CREATE TABLE moves (
    game INTEGER, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE results (game INTEGER, name TEXT, score INTEGER, won INTEGER);
CREATE INDEX results_by_game ON results (game);
CREATE TABLE readings (game INTEGER, guesser TEXT, reader TEXT, matched INTEGER, asked INTEGER);
CREATE INDEX readings_by_game ON readings (game);
CREATE TABLE seen (kind TEXT, card TEXT, game INTEGER, PRIMARY KEY (kind, card)) WITHOUT ROWID;
CREATE TABLE memory (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class NewerStore(BadInput):
    pass


class DamagedStore(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault. A full, read-only or busy disk is no reason to give it up."""
    if isinstance(error, sqlite3.OperationalError):  # a missing table, or text that is not UTF-8
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR
    return not isinstance(error, OSError)


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """A connection that changes nothing, or None where nothing is stored yet."""
    if not path.exists():
        return None
    # With no log beside it the file is whole, and reading it must not need a writable folder.
    whole = not _sidecar(path, "-wal").exists() and not os.access(path.parent, os.W_OK)
    _refuse_newer(path, _version_in_header(path))
    address = f"{path.as_uri()}?{'immutable=1' if whole else 'mode=ro'}"
    try:
        return _checked(path, sqlite3.connect(address, uri=True, isolation_level=None))
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    return _checked(path, _open_without_index(path))


def _open_without_index(path: Path) -> sqlite3.Connection:
    """A full disk has no room for the log's index file, so this keeps the index in memory."""
    log = _sidecar(path, "-wal")
    how = "mode=ro&vfs=unix-none" if log.exists() and log.stat().st_size else "immutable=1"
    db = sqlite3.connect(f"{path.as_uri()}?{how}", uri=True, isolation_level=None)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _checked(path: Path, db: sqlite3.Connection) -> sqlite3.Connection | None:
    try:
        db.execute("BEGIN")  # one snapshot for all that is read, even while the daemon writes
        if _has_format(path, db):
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    return None


def open_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if not _has_format(path, db):
            db.executescript(SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def _has_format(path: Path, db: sqlite3.Connection) -> bool:
    """False for an empty file. Raises for one that this release did not write."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application == APPLICATION:
        _refuse_newer(path, version)
        return True
    if db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamagedStore("not a Tablepop store")
    return False


def _version_in_header(path: Path) -> int:
    """Read past SQLite, which would leave files beside a store that must stay untouched."""
    if _sidecar(path, "-wal").exists():
        return 0  # closing the file here would drop the locks of this process's writer
    with closing(path.open("rb")) as file:
        header = file.read(72)
    return int.from_bytes(header[60:64]) if int.from_bytes(header[68:72]) == APPLICATION else 0


def _refuse_newer(path: Path, version: int) -> None:
    if version > VERSION:
        raise NewerStore(
            f"{path} is from a newer Tablepop (store format {version}; this release reads "
            f"{VERSION}): upgrade, or choose another --data-dir"
        )


def set_aside(path: Path) -> Path:
    """Rename a damaged store, with its log, to a name that nothing else has."""
    names = (path.with_name(f"damaged-{n}.sqlite3") for n in count(1))
    target = next(n for n in names if not n.exists() and not _sidecar(n, "-wal").exists())
    for ending in ("-wal", "-shm", ""):
        if _sidecar(path, ending).exists():
            _sidecar(path, ending).rename(_sidecar(target, ending))
    return target


def _sidecar(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def lock(folder: Path) -> int | None:
    """Keep other daemons out until the descriptor is closed. None if there is no such folder.

    The lock is on the folder itself, so that it needs no room on the disk.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except (FileExistsError, NotADirectoryError):
        raise BadInput(f"{folder} is not a folder") from None
    except OSError:
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise BadInput(f"another Tablepop is already using {folder}: stop it first") from None
    return descriptor
