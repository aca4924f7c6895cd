"""Turns a backup into a data folder: checked first, then built aside, then swapped in."""

import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_host.plumbing.files import file_error
from firmware_host.store import database, mending, swap
from firmware_host.store.backup import PRIVATE, Manifest
from firmware_host.store.copies import both_copies
from firmware_host.store.format2 import Stamp
from firmware_host.store.lock import FolderLock
from firmware_host.store.unpacking import Unpacked, open_backup
from games.errors import BadInput

DRAFT = ".restore-draft"
PHONES_IN_GAMES = ("phone seats", "phone claims")  # they would let a phone into a stranger's game


def check_backup(file: Path, called: str = "") -> Manifest:
    """Raises BadInput, with the reason, unless all of it can be restored."""
    with open_backup(file, called) as unpacked:
        unpacked.check()
        return unpacked.manifest


def stage_restore(folder: Path, file: Path, called: str = "") -> Manifest:
    """For the daemon that holds the folder, on any thread: its next start applies it.

    Raises BadInput, and has then changed nothing.
    """
    manifest = check_backup(file, called)
    _stage(folder, file)
    return manifest


def restore_backup(folder: Path, file: Path) -> tuple[Manifest, Path | None]:
    """With no daemon running. Also returns the folder that keeps what was replaced."""
    database.check_folder(folder)
    manifest, lock = check_backup(file), FolderLock(folder)
    try:
        lock.take()
        _stage(folder, file)
        return manifest, swap.finish(folder)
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
        _hand_over(draft / "new", folder)
        if (folder / swap.STAGED).exists():
            swap.move(folder / swap.STAGED, draft / "superseded")
        swap.move(draft / "new", folder / swap.STAGED)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"cannot restore into {folder}: {database.cause(error)}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _own_memory(folder: Path) -> dict[str, Any]:
    """The box keeps its own Wi-Fi and phones, or the host's phone would be cut off."""
    with suppress(BadInput), both_copies(folder) as copies:
        own = {key: value for key, value in copies.memory().items() if key.startswith(PRIVATE)}
        return {key: value for key, value in own.items() if key not in PHONES_IN_GAMES}
    return {}


def _build(new: Path, unpacked: Unpacked, own: dict[str, Any]) -> None:
    for name in (swap.DECKS, swap.OLD):
        (new / name).mkdir(parents=True)
    for path, data in unpacked.decks():
        (new / path).parent.mkdir(exist_ok=True)
        (new / path).write_bytes(data)
    stamp = Stamp(latest=unpacked.manifest.latest, played=unpacked.manifest.played)
    memory = unpacked.memory() | own
    mending.write_store(new / database.FILE, unpacked.games(), memory, unpacked.seen(), stamp)
    shutil.copyfile(new / database.FILE, new / database.SECOND_COPY)


def _hand_over(new: Path, folder: Path) -> None:
    """What sudo makes in the service's folder must be the service's."""
    owner = folder.stat()
    for path in (*new.rglob("*"), new):
        with suppress(PermissionError):  # only root may give files away, and FAT has no owners
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
        swap.sync(path)
