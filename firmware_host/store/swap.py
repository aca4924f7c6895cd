"""Puts a restored store and decks in place of the old, so that a kill leaves one or the other.

The new data waits, whole, in STAGED. Renaming that to SWAPPING is the point of no return: from
then on readers look there first, and whoever next holds the folder's lock finishes the job.
"""

import os
import shutil
from itertools import count
from pathlib import Path

from firmware_host.store import database

STAGED, SWAPPING = ".restore-staged", ".restore-swapping"
DECKS = "decks"
OLD = "old"


def place(folder: Path, name: str) -> Path:
    """Where the store or the decks are to be read."""
    incoming = folder / SWAPPING / name
    return incoming if os.path.lexists(incoming) else folder / name


def finish(folder: Path) -> Path | None:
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
    for name in (DECKS, database.SECOND_COPY, database.FILE):
        if (new / name).exists():
            for part in filter(os.path.lexists, database.parts(folder / name)):
                move(part, new / OLD / part.name)
            move(new / name, folder / name)
    kept = None
    if any((new / OLD).glob("*")):
        names = (folder / f"replaced-{n}" for n in count(1))
        move(new / OLD, kept := next(name for name in names if not os.path.lexists(name)))
    shutil.rmtree(new)  # a reader may have left an empty log there
    return kept


def move(source: Path, target: Path) -> None:
    """It is on the disk when this returns, so that a power cut cannot reorder two moves."""
    source.replace(target)
    for folder in {source.parent, target.parent}:
        sync(folder)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
