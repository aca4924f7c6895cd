"""Replacing the store's files: with its snapshot when it is damaged, or with a restored backup.

A file is built as a draft and then renamed, so a kill at any moment leaves something whole.
A restore waits, whole, in STAGED. Renaming that to SWAPPING is the point of no return: from then
on readers look there first, and whoever next holds the folder's lock finishes the job.
"""

import logging
import os
import shutil
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from firmware_host.plumbing.files import move
from firmware_host.store import database
from firmware_host.store.database import FILE, TROUBLE, DamagedStore, Rows, Stamp, is_damage, parts
from firmware_host.store.migrate import rows_of
from games.rules import listed

log = logging.getLogger(__name__)
T = TypeVar("T")

SNAPSHOT = "snapshot.sqlite3"
SECOND_COPY = "second-copy.sqlite3"  # release 0.1.0's. It serves as the snapshot until ours is made
DRAFT = ".store.part"
DECKS = "decks"
STAGED, SWAPPING = ".restore-staged", ".restore-swapping"
OLD = "old"  # inside those two, for the files that a restore replaces
MOST_NAMED = 5
FROM_SNAPSHOT = "The snapshot is used instead. Anything {} may be lost."
ALL_LOST = "All games may be lost."


def place(folder: Path, name: str) -> Path:
    """Where the store or the decks are to be read, even if a restore was cut short."""
    incoming = folder / SWAPPING / name
    return incoming if incoming.exists() else folder / name


def files_of(folder: Path) -> list[Path]:
    return [part for name in (FILE, SNAPSHOT, SECOND_COPY) for part in parts(folder / name)]


def is_new(folder: Path) -> bool:
    return not any(map(database.size, files_of(folder)))


def snapshot_of(folder: Path) -> Path:
    return folder / (SECOND_COPY if (folder / SECOND_COPY).exists() else SNAPSHOT)


@contextmanager
def opened(path: Path, lost: list[str] | None = None) -> Iterator[Rows]:
    with closing(database.open_to_read(path, immutable=path.name in (SNAPSHOT, DRAFT))) as db:
        yield rows_of(path, db, lost)


def snapshot_stamp(folder: Path) -> Stamp:
    with suppress(*TROUBLE), opened(snapshot_of(folder)) as rows:
        return rows.stamp()
    return Stamp()


def read(folder: Path, look: Callable[[Rows], T], *, damaged: bool = False) -> tuple[T, str]:
    """Gives what `look` finds and, if the store is damaged, a sentence on what that costs.

    It tries the store, then the snapshot, then what is left of either. `look` may be called for
    each. A disk that is out of reach raises, since it may come back with nothing lost.
    """
    path = place(folder, FILE)
    snapshot, stored = snapshot_of(path.parent), not is_new(path.parent)
    taken = snapshot_stamp(path.parent)  # first, so that it is never ahead of a sound store
    if stored and not damaged:
        with database.on_damage([], FILE), opened(path) as rows:
            if taken.is_ahead_of(rows.stamp()):
                raise DamagedStore("SQLite has dropped the damaged end of its log")
            return look(rows), ""
    with database.on_damage([], SNAPSHOT), opened(snapshot) as rows:
        last = rows.game(taken.played, moves=False)
        since = last and f"since game {last.id} {'began' if last.unfinished else 'ended'}"
        return look(rows), FROM_SNAPSHOT.format(since or "recent")
    for file in (path, snapshot):
        lost: list[str] = []
        with database.on_damage([], file.name), opened(file, lost) as rows:
            return look(rows), _losses(lost)
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(database.SCHEMA)
        return look(Rows(db, [])), ALL_LOST if stored else ""


def _losses(lost: list[str]) -> str:
    named = [*dict.fromkeys(lost)][:MOST_NAMED]
    more = "More may be lost." if named else "Some games may be lost."
    return f"Lost: {listed(named)}. {more}" if named else more


def check_all(rows: Rows) -> None:
    """Reads every row, so that any damage is found."""
    rows.check()
    rows.stamp(), rows.memory(), rows.seen()
    deque(rows.games(), maxlen=0)


def take_snapshot(folder: Path) -> None:
    """Copies the store while it is in use. Damage raises, and the last snapshot then stays."""
    with _draft(folder) as draft:
        with opened(folder / FILE) as rows, closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            rows.db.backup(copy)
        with opened(draft) as rows:
            check_all(rows)
        _keep_as_snapshot(draft)


def copy_all(rows: Rows, draft: Path) -> None:
    rows.check()
    database.create(draft, rows.stamp(), rows.games(), rows.memory(), rows.seen())


def begin(folder: Path) -> None:
    """Makes an empty store."""
    with _draft(folder) as draft:
        database.create(draft, Stamp(), (), {}, {})
        move(draft, folder / FILE)


def upgrade(folder: Path) -> None:
    """Converts a store of format 1, in one transaction."""
    with _draft(folder) as draft:
        with opened(folder / FILE) as rows:
            copy_all(rows, draft)
        with closing(database.open_to_write(folder / FILE)) as db, opened(draft) as rows:
            rows.db.backup(db, progress=_give_up_if_busy)


def _give_up_if_busy(status: int, _left: int, _pages: int) -> None:
    if status == sqlite3.SQLITE_BUSY:  # Python would try for ever
        raise BlockingIOError("another program is using it")


def rebuild(folder: Path, copy: Callable[[Rows, Path], None] = copy_all, *, damaged: bool) -> str:
    """Sets the store aside, and makes a new one of what can be read. Returns what to say."""
    with _draft(folder) as draft:
        _, cost = read(folder, lambda rows: copy(rows, draft), damaged=damaged)
        if parts(snapshot := snapshot_of(folder)) and not is_sound(snapshot):
            _set_aside(snapshot, cost)
        _keep_as_snapshot(draft)  # so that what was rescued is safe before the store goes
        shutil.copyfile(folder / SNAPSHOT, draft)
        kept = _set_aside(folder / FILE, cost) if parts(folder / FILE) else None
        move(draft, folder / FILE)
    where = f" The damaged file is kept as\n{kept.name}" if kept else ""
    return f"The saved games were damaged. {cost}{where}"


def is_sound(path: Path) -> bool:
    try:
        with opened(path) as rows:
            check_all(rows)
    except TROUBLE as error:
        return not is_damage(error)
    return True


def _keep_as_snapshot(draft: Path) -> None:
    move(draft, draft.with_name(SNAPSHOT))
    for part in parts(draft.with_name(SECOND_COPY)):
        part.unlink()


def _set_aside(path: Path, cost: str) -> Path:
    """Renames a database, with its log, to a name that nothing else has."""
    names = (path.with_name(f"damaged-{n}.sqlite3") for n in count(1))
    target = next(name for name in names if not parts(name))
    for part in parts(path):
        part.rename(f"{target}{part.name.removeprefix(path.name)}")
    with suppress(OSError):
        target.with_suffix(".txt").write_text(f"{cost}\n", encoding="utf-8")  # for doctor
    log.warning("%s was set aside as %s. %s", path, target.name, cost)
    return target


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    try:
        yield folder / DRAFT
    finally:
        for part in parts(folder / DRAFT):
            part.unlink()


def finish_restore(folder: Path) -> Path | None:
    """Applies any restore that waits. Returns the folder that keeps what it replaced."""
    kept = _swap(folder)
    if (folder / STAGED).is_dir():
        move(folder / STAGED, folder / SWAPPING)
        kept = _swap(folder)
    return kept


def _swap(folder: Path) -> Path | None:
    new = folder / SWAPPING
    if not new.is_dir():
        return None
    for name, old_files in ((DECKS, [folder / DECKS]), (FILE, files_of(folder))):
        if (new / name).exists():
            for part in filter(os.path.lexists, old_files):
                move(part, new / OLD / part.name)
            move(new / name, folder / name)
    kept = None
    if any((new / OLD).glob("*")):
        names = (folder / f"replaced-{n}" for n in count(1))
        move(new / OLD, kept := next(name for name in names if not os.path.lexists(name)))
    shutil.rmtree(new)  # a reader may have left an empty log there
    return kept
