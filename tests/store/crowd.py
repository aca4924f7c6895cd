"""Stores to start from: the sample of a format, and one with any number of games."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from firmware_host.store import database, reading
from firmware_host.store.lock import FolderLock
from firmware_host.store.writer import Changes, Writer

SAMPLES = Path(__file__).with_name("samples")
FINISHED = (1, 2, 3)  # in the sample: one of each game
CLONED = {
    "games": ("id", "header, unseen, page, closed"),
    "moves": ("game", "number, move"),
    "results": ("game", "name, score, won"),
    "readings": ("game", "guesser, reader, matched, asked"),
}


def sample(folder, version=database.VERSION):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(SAMPLES / f"format-{version}.sqlite3", folder / database.FILE)


def fill(folder, games):
    """Makes a new store of that many finished games. The latest is always the same one."""
    with TemporaryDirectory() as scratch, reading.stored_games(sample(Path(scratch)).parent) as db:
        models = [reading.load_game(db, game) for game in FINISHED]
    first = range(1, min(games, len(models)) + 1)
    saved = {n: replace(models[(games - n) % len(models)], id=n) for n in first}
    lock = FolderLock(folder)
    with closing(Writer(folder / database.FILE, lock, None, {})) as writer:
        writer.write(Changes(saved))
    _clone(folder / database.FILE, games)
    lock.release()


def _clone(path, games):
    """In SQL, which is several times quicker than the writer."""
    kinds = len(FINISHED)
    with closing(database.open_to_write(path)) as db, db:
        db.execute("CREATE TEMP TABLE clones (clone, model)")
        clones = ((n, (n - 1) % kinds + 1) for n in range(kinds + 1, games + 1))
        db.executemany("INSERT INTO clones VALUES (?, ?)", clones)
        for table, (key, columns) in CLONED.items():
            source = f"clones CROSS JOIN {table} ON {key} = model"
            db.execute(f"INSERT INTO {table} SELECT clone, {columns} FROM {source}")
