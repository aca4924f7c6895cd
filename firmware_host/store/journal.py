"""The event loop's side of the store: it answers from memory, and writes on a worker."""

import logging
import math
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from firmware_host.plumbing.worker import Worker
from firmware_host.store import database, reading
from firmware_host.store.lock import FolderLock
from firmware_host.store.saved import Saved
from firmware_host.store.writer import Changes, Writer
from games.errors import BadInput
from games.record import replay
from games.rules import Game

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_S = 5.0
SET_ASIDE = "The saved games were damaged. They are kept as\n{}"
OUT_OF_REACH = "The saved games cannot be read. Check the disk."
NEWER = "The saved games are from a newer Tablepop. Upgrade to use them."


class Journal:
    def __init__(
        self,
        folder: Path,
        worker: Worker,
        games: Mapping[str, type[Game]],
        *,
        must_start: bool = False,
    ) -> None:
        """With `must_start`, a store that would be refused means playing on without saving."""
        self.latest: Saved | None = None
        self.stalled = False  # the loop has given up waiting for a write
        self._path = folder / database.FILE
        self._worker = worker
        self._games = games
        self._memory: dict[str, Any] = {}
        self._seen: dict[str, dict[str, int]] = {}
        self._changes = Changes()
        self._problem: str | None = None
        self._retry_at = math.inf
        self._writer: Writer | None = None
        self._lock = FolderLock(folder)
        if not must_start:
            database.check_folder(folder)
        with suppress(OSError):  # the writer tries again
            self._lock.take()
        try:
            self._load()
            self._writer = Writer(self._path, self._lock, self.latest, self._memory)
        except database.NewerStore as refusal:
            if not must_start:
                self._lock.release()
                raise
            log.error("%s", refusal)
            self._problem = NEWER

    def _load(self) -> None:
        try:
            self._read()
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            log.error("cannot read %s: %s", self._path, database.cause(error))
            self._problem = OUT_OF_REACH
            if database.is_damage(error):
                with suppress(OSError):
                    self._problem = SET_ASIDE.format(database.set_aside(self._path).name)

    def _read(self) -> None:
        """Only what play needs, so that it takes no longer after 10,000 games."""
        if db := database.open_to_read(self._path, alone=True):
            with closing(db):
                latest = reading.load_game(db, reading.latest_id(db))
                memory, seen = reading.load_memory(db), reading.load_seen(db)
            if latest and latest.unfinished and latest.header.game in self._games:
                _check_moves(self._games[latest.header.game], latest)
            self.latest, self._memory, self._seen = latest, memory, seen

    def take_problem(self) -> str | None:
        """Something that the table should be told once."""
        if self._writer and (kept := self._writer.set_aside):
            self._problem, self._writer.set_aside = SET_ASIDE.format(kept.name), None
        problem, self._problem = self._problem, None
        return problem

    @property
    def saving(self) -> bool:
        return self._writer is not None and not (self._writer.failing or self.stalled)

    @property
    def busy(self) -> bool:
        """Whether something is on its way to the disk, and so must not be shown yet."""
        return self._worker.busy or bool(self._changes)

    def next_id(self) -> int:
        return self.latest.id + 1 if self.latest else 1

    def save(self, saved: Saved) -> None:
        self.latest = self._changes.games[saved.id] = saved

    def recall(self, name: str, kind: type[T], default: T) -> T:
        try:
            return msgspec.convert(self._memory[name], kind, str_keys=True)
        except (KeyError, msgspec.ValidationError):
            return default

    def remember(self, name: str, value: object) -> None:
        value = msgspec.to_builtins(value, str_keys=True)
        if self._memory.get(name) != value:
            self._memory[name] = self._changes.memory[name] = value

    def seen(self, kind: str) -> dict[str, int]:
        return self._seen.setdefault(kind, {})

    def mark_seen(self, kind: str, cards: Iterable[str], game: int) -> None:
        for card in cards:
            self.seen(kind)[card] = self._changes.seen[kind, card] = game

    def ask_fame(self, answer: Callable[[reading.Fame | None], None]) -> None:
        """The answer comes on the worker. None means that the store cannot be read."""
        writer = self._writer
        self._worker.do(lambda: answer(writer.fame() if writer else None))

    def commit(self, now: float) -> None:
        """Send all that has changed to the disk, as one transaction.

        While the disk is busy the changes gather here, so that a hung one builds no queue.
        """
        if not self._worker.busy and (self._changes or now >= self.deadline()):
            self._retry_at = now + RETRY_S
            self._send()

    def _send(self) -> None:
        writer, changes, self._changes = self._writer, self._changes, Changes()
        if writer:
            self._worker.do(lambda: writer.write(changes))

    def deadline(self) -> float:
        failing = self._writer and self._writer.failing
        return self._retry_at if failing and not self._worker.busy else math.inf

    def close(self) -> None:
        if self._writer:
            if self.busy or not self.saving:
                self._send()
            self._worker.do(self._writer.close)
        self._worker.finish()
        self._writer = None
        self._lock.release()


def _check_moves(rules: type[Game], saved: Saved) -> None:
    """Resume is offered only for a game that can be."""
    try:
        deque(replay(rules.start(saved.header.setup), saved.moves), maxlen=0)
    except BadInput:  # its reason could name a card in someone's hand
        raise database.DamagedStore(f"game {saved.id} breaks the rules") from None
