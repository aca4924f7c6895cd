"""Makes whole files of all that can still be read: after damage, and from an older format.

No file is changed in place. A finished draft is renamed into place, so a kill at any moment
leaves something whole to begin again from.
"""

import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from firmware_host.store import database, swap
from firmware_host.store.copies import Copies
from firmware_host.store.format2 import Format2, Stamp, StoredRow
from firmware_host.store.saved import Saved
from games.rules import listed

log = logging.getLogger(__name__)

MENDED = "The saved games were damaged, and are mended."
SET_ASIDE = "The saved games were damaged. They are kept as\n{}"
MOST_NAMED = 5
Contents = tuple[Iterable[Saved], dict[str, Any]]  # games and memory


def contents(copies: Copies) -> Contents:
    return copies.games(), copies.memory()


def needs_mending(path: Path) -> bool:
    """A quick look: it reads only the stamps."""
    with Copies(path, alone=True) as copies:
        stamped = [stamp for stamp in copies.stamps.values() if stamp.store]
        return bool(copies.damaged) or len(stamped) < 2


def mend(
    path: Path, suspects: Collection[Path] = (), edit: Callable[[Copies], Contents] = contents
) -> str | None:
    """Leaves two sound files of today's format. Returns what the table should be told."""
    drafts = path.with_name(".draft.sqlite3"), path.with_name(".twin.sqlite3")
    try:
        with Copies(path, alone=True) as copies:
            copies.damaged.update(suspects)
            write_store(drafts[0], *edit(copies), copies.seen(), copies.stamp)
        shutil.copyfile(*drafts)
        places = [copies.first, copies.second]
        if copies.first in copies.damaged and not copies.sound:
            places.reverse()  # so that what was saved from the first is in place before it goes
        kept = [_install(draft, place, copies) for draft, place in zip(drafts, places, strict=True)]
    finally:
        for draft in drafts:
            _remove(draft)
    return _tell(copies, [file for file in kept if file])


def write_store(
    path: Path,
    games: Iterable[Saved],
    memory: Mapping[str, Any],
    seen: Mapping[str, dict[str, int]],
    before: Stamp,
) -> None:
    """A new file, in one piece. It is not synced."""
    _remove(path)
    serial = before.serial + 1
    stamp = Stamp(before.store or os.urandom(8).hex(), serial, before.latest)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {database.SCHEMA}")
        rows, played = Format2(db), False
        with db:
            for saved in games:
                rows.put_game(saved, serial)
                stamp, played = stamp.after(saved), played or saved.id == before.played
            for name, value in memory.items():
                rows.put("memory", name, StoredRow(serial, value))
            for kind, cards in seen.items():
                rows.put("seen", kind, StoredRow(serial, cards))
            rows.put_stamp(replace(stamp, played=before.played) if played else stamp)
        db.execute("PRAGMA journal_mode = WAL")


def _install(draft: Path, path: Path, copies: Copies) -> Path | None:
    """Returns the name under which the old file was set aside, if it was."""
    swap.sync(draft)
    stranger = copies.stranger and path == copies.second
    if path.exists() and path not in copies.damaged and not _fold_log(path):
        copies.damaged.add(path)
    kept = None
    if (stranger or path in copies.damaged) and any(map(Path.exists, database.parts(path))):
        kept = database.set_aside(path)
    for part in database.parts(path)[:-1]:
        part.unlink(missing_ok=True)
    swap.move(draft, path)
    return kept


def _fold_log(path: Path) -> bool:
    """After this the log can go without loss. False if the file proves to be damaged."""
    try:
        with closing(database.open_to_write(path)) as db:
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise BlockingIOError("another program is using it")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not database.is_damage(error):
            raise
        return False
    return True


def _tell(copies: Copies, kept: list[Path]) -> str | None:
    cost = _cost(copies) if copies.damaged else "It was the second copy of another store."
    for file in kept:
        log.error("%s was set aside. %s", file, cost)
        with suppress(OSError):
            file.with_suffix(".txt").write_text(f"{cost}\n")  # for doctor
    if not copies.damaged:
        return None
    if kept and not copies.sound:
        return f"{SET_ASIDE.format(kept[-1].name)}\n{cost}"
    return f"{MENDED} {cost}"


def _cost(copies: Copies) -> str:
    if lost := list(copies.lost.values()):
        more = len(lost) - MOST_NAMED
        return f"Lost: {listed(lost if more <= 0 else [*lost[:MOST_NAMED], f'{more} more'])}."
    if not copies.stamps:
        return "All games may be lost."
    if any(copies.stamps[path].serial == copies.stamp.serial for path in copies.sound):
        return "No game is lost."
    return "Something may be lost."


def _remove(path: Path) -> None:
    for part in database.parts(path):
        if os.path.lexists(part):  # on a read-only disk, even a missing file cannot be unlinked
            part.unlink()
