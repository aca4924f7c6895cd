"""The SQLite file: its format, and opening it and setting it aside."""

import errno
import os
import sqlite3
from itertools import count
from pathlib import Path

from games.errors import BadInput

FILE = "tablepop.sqlite3"
SECOND_COPY = "second-copy.sqlite3"
ENDINGS = ("-wal", "-shm", "-journal", "")  # of the files that make up a store
LOG_MAGIC, LOG_HEADER = b"\x37\x7f\x06", 32
WRITE_VERSION_AT, LAST_WRITE_VERSION = 18, 2  # in SQLite's file header
BUSY_S = 0.25  # if another program holds the store, warn and try again later
VERSION = 2
APPLICATION = int.from_bytes(b"Tpop")
_ENTRY = "serial INTEGER NOT NULL, value TEXT NOT NULL, checksum INTEGER NOT NULL"
SCHEMA = f"""
BEGIN;
CREATE TABLE stamp (key INTEGER PRIMARY KEY, {_ENTRY});
CREATE TABLE games (key INTEGER PRIMARY KEY, {_ENTRY});
CREATE INDEX games_by_serial ON games (serial);
CREATE TABLE moves (
    game INTEGER, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE seen (key TEXT PRIMARY KEY, {_ENTRY}) WITHOUT ROWID;
CREATE TABLE memory (key TEXT PRIMARY KEY, {_ENTRY}) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class NewerStore(BadInput):
    pass


class DamagedStore(sqlite3.DatabaseError):
    """The message never quotes what is stored."""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault. A full, read-only or busy disk is no reason to give it up."""
    if isinstance(error, sqlite3.OperationalError):  # a missing table, or text that is not UTF-8
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR
    if isinstance(error, sqlite3.ProgrammingError):
        return False
    # SQLite's complaint about a garbled schema quotes it, and so may not be UTF-8 itself.
    return isinstance(error, sqlite3.DatabaseError | UnicodeDecodeError)


def cause(error: Exception) -> str:
    """Why the store failed, in words fit for a log. SQLite's own can quote a move or a seed."""
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, DamagedStore | BadInput):
        return str(error)
    if is_damage(error):
        return "it is damaged"
    return str(error) if isinstance(error, sqlite3.Error) else type(error).__name__


def check_folder(folder: Path) -> None:
    """It need not exist, but no file may stand in its way."""
    for place in (folder, *folder.parents):
        if os.path.isfile(place):  # noqa: PTH113 - Path.is_file raises where it may not look
            raise BadInput(f"{place} is not a folder")


def open_to_read(path: Path, *, alone: bool = False) -> sqlite3.Connection | None:
    """A connection that changes no game, or None where nothing is stored yet.

    With `alone`, the caller knows that nobody is writing, and no file is made or touched.
    """
    if not _size(path):
        if _size(_sidecar(path, "-wal")):  # SQLite would delete it
            raise DamagedStore("only its log is left")
        return None
    if not alone and (how := _how_to_share(path)):
        try:
            return _checked(path, _connect(path, how))
        except sqlite3.OperationalError as error:  # such as no room for the log's index
            if is_damage(error):
                raise
    return _checked(path, _open_alone(path))


def _how_to_share(path: Path) -> str | None:
    """Reading beside a writer takes the log and its index, which SQLite makes if they are gone."""
    if _has_log(path):
        return "mode=ro&readonly_shm=1"
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        return None
    if db := _checked(path, _open_alone(path)):  # nothing is made beside a store that is refused
        db.close()
    return "mode=ro"


def _open_alone(path: Path) -> sqlite3.Connection:
    """Takes no lock, and keeps the log's index in memory."""
    db = _connect(path, "mode=ro&vfs=unix-none" if _has_log(path) else "immutable=1")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _has_log(path: Path) -> bool:
    """Whether it holds anything. Over one that does not, a reader spins for 10 s or deletes it."""
    try:
        with _sidecar(path, "-wal").open("rb") as log:
            start = log.read(LOG_HEADER + 1)
    except FileNotFoundError:
        return False
    return start.startswith(LOG_MAGIC) and len(start) > LOG_HEADER


def _connect(path: Path, how: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)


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
    if path.exists() and not os.access(path, os.W_OK):
        # SQLite would make a log as read-only as the file, and that would outlast the mend.
        raise PermissionError(errno.EACCES, "it is read-only")
    forbidden = _forbids_writing(path)  # first, since closing a file drops SQLite's locks on it
    db = sqlite3.connect(path, timeout=BUSY_S, check_same_thread=False)
    try:
        fresh = not _has_format(path, db)
        if forbidden:
            raise DamagedStore("its header forbids writing")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA journal_mode = WAL")
        if fresh:
            db.executescript(SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def _forbids_writing(path: Path) -> bool:
    """SQLite reports this damage as a read-only disk, which would be waited out for ever."""
    if _size(path) <= WRITE_VERSION_AT:
        return False
    with path.open("rb") as file:
        return file.read(WRITE_VERSION_AT + 1)[-1] > LAST_WRITE_VERSION


def _has_format(path: Path, db: sqlite3.Connection) -> bool:
    """False for an empty file. Raises for one that this release did not write."""
    db.execute("PRAGMA cell_size_check = ON")  # or a garbled page can pass for a short one
    version = format_of(db)
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION:
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedStore("it is not a Tablepop store")
        return False
    if version < 1 or (version > VERSION and _is_flipped(db, version)):
        raise DamagedStore("the number of its format is damaged")
    if version > VERSION:
        raise NewerStore(
            f"{path} is from a newer Tablepop (store format {version}; this release reads "
            f"{VERSION}): upgrade, or choose another --data-dir"
        )
    return True


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _is_flipped(db: sqlite3.Connection, version: int) -> bool:
    """One bit makes a store look newer. The key of its stamp says the format a second time."""
    if (version ^ VERSION).bit_count() > 1:
        return False
    try:
        return bool(db.execute("SELECT 1 FROM stamp WHERE key = ?", (VERSION,)).fetchone())
    except sqlite3.OperationalError:
        return False


def parts(path: Path) -> list[Path]:
    """The files that a store may be made of, its log first."""
    return [_sidecar(path, ending) for ending in ENDINGS]


def set_aside(path: Path) -> Path:
    """Rename a damaged store, with its log, to a name that nothing else has."""
    names = (path.with_name(f"damaged-{n}.sqlite3") for n in count(1))
    target = next(n for n in names if not any(_sidecar(n, end).exists() for end in ENDINGS))
    for ending in ENDINGS:
        if _sidecar(path, ending).exists():
            _sidecar(path, ending).rename(_sidecar(target, ending))
    return target


def _sidecar(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
