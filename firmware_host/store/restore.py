"""Puts a backup in place of the store and decks, so that a kill leaves the old or the new.

The new data is checked and built here, and left in STAGED for recovery.py to swap in.
"""

import shutil
import sqlite3
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_host.plumbing.files import (
    check_folder,
    file_error,
    hand_over,
    move,
    name_on_disk,
    sync,
)
from firmware_host.store import database, history
from firmware_host.store.backup import PRIVATE, Manifest, Unpacked, open_backup
from firmware_host.store.database import FILE, Stamp
from firmware_host.store.lock import FolderLock
from firmware_host.store.recovery import DECKS, OLD, STAGED, finish_restore
from games.errors import BadInput
from games.text import quoted

DRAFT = ".restore.part"
PHONES_IN_GAMES = ("phone seats", "phone claims")  # they would let a phone into a stranger's game


def check_backup(file: Path, called: str = "") -> Manifest:
    """Raises BadInput, with the reason, unless all of it can be restored."""
    with open_backup(file, called) as unpacked:
        unpacked.check()
        return unpacked.manifest


def measure_backup(file: Path, called: str) -> tuple[Manifest, int]:
    """As `check_backup`, and also gives how many bytes it unpacks to."""
    manifest = check_backup(file, called)
    with zipfile.ZipFile(file) as zipped:
        return manifest, sum(member.file_size for member in zipped.infolist())


def stage_restore(folder: Path, file: Path, called: str = "") -> Manifest:
    """For the daemon that holds the folder, on any thread: its next start applies it.

    Raises BadInput, and has then changed nothing.
    """
    manifest = check_backup(file, called)
    _stage(folder, file)
    return manifest


def restore_backup(folder: Path, file: Path) -> tuple[Manifest, Path | None]:
    """With no daemon running. Also returns the folder that keeps what was replaced."""
    check_folder(folder)
    manifest, lock = check_backup(file), FolderLock(folder)
    try:
        lock.take()
        _stage(folder, file)
        return manifest, finish_restore(folder)
    except OSError as error:
        raise file_error(folder, error) from None
    finally:
        lock.release()


def _stage(folder: Path, file: Path) -> None:
    draft = folder / DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    try:
        with open_backup(file) as unpacked:
            _build(draft / "new", unpacked, _own_memory(folder))
        for path in draft.rglob("*"):
            sync(path)
            hand_over(path, folder)
        if (folder / STAGED).exists():
            move(folder / STAGED, draft / "superseded")
        move(draft / "new", folder / STAGED)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"cannot restore into {folder}: {database.cause(error)}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _own_memory(folder: Path) -> dict[str, Any]:
    """The box keeps its own Wi-Fi and phones, or the host's phone would be cut off."""
    with suppress(BadInput):
        memory, _ = history.read(folder, lambda rows: rows.memory())
        own = {key: value for key, value in memory.items() if key.startswith(PRIVATE)}
        return {key: value for key, value in own.items() if key not in PHONES_IN_GAMES}
    return {}


def _build(new: Path, unpacked: Unpacked, own: dict[str, Any]) -> None:
    for name in (DECKS, OLD):
        (new / name).mkdir(parents=True)
    for path, data in unpacked.decks():
        file = new.joinpath(*map(name_on_disk, path.parts))
        if file.exists():  # Windows and macOS take "Party" and "party" for one name
            raise OSError(f"this disk cannot tell the deck {quoted(path.name)} from another")
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(data)
    stamp = Stamp(latest=unpacked.manifest.latest, played=unpacked.manifest.played)
    database.create(new / FILE, stamp, unpacked.games(), unpacked.memory() | own, unpacked.seen())
