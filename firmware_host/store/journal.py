"""The event loop's side of the store: it answers from memory, and writes on a worker."""

import logging
import math
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from firmware_host.store import database, reading
from firmware_host.store.saved import Saved
from firmware_host.store.writer import Changes, Writer
from firmware_host.worker import Worker

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_S = 5.0
SET_ASIDE = "The saved games were damaged. They are kept as {}, and Tablepop starts afresh."


class Journal:
    def __init__(self, folder: Path, worker: Worker, *, must_start: bool = False) -> None:
        """With `must_start`, a store from a newer release means playing on without saving."""
        self.latest: Saved | None = None
        self.stalled = False  # the loop has given up waiting for a write
        self._path = folder / database.FILE
        self._worker = worker
        self._memory: dict[str, Any] = {}
        self._seen: dict[str, dict[str, int]] = {}
        self._changes = Changes()
        self._problem: str | None = None
        self._retry_at = math.inf
        self._lock = database.lock(folder)
        try:
            self._writer = Writer(self._path, self.latest, self._memory) if self._load() else None
        except database.NewerStore:
            self._writer = None
            if not must_start:
                self.close()
                raise
            self._problem = "The saved games are from a newer Tablepop. Upgrade to use them."

    def _load(self) -> bool:
        """False where a store is there but out of reach: writing could then overwrite a game."""
        try:
            self._read()
        except (sqlite3.Error, OSError, ValueError, TypeError) as error:
            log.error("cannot read %s: %s", self._path, error)
            return database.is_damage(error) and self._set_aside()
        return True

    def _read(self) -> None:
        if db := database.open_to_read(self._path):
            with closing(db):
                latest = reading.load_game(db, reading.latest_id(db))
                self.latest, self._memory, self._seen = (
                    latest,
                    reading.load_memory(db),
                    reading.load_seen(db),
                )

    def _set_aside(self) -> bool:
        try:
            self._problem = SET_ASIDE.format(database.set_aside(self._path).name)
        except OSError:
            return False
        return True

    def take_problem(self) -> str | None:
        """Something that the table should be told once."""
        if self._writer and self._writer.set_aside:
            self._problem, self._writer.set_aside = (
                SET_ASIDE.format(self._writer.set_aside.name),
                None,
            )
        problem, self._problem = self._problem, None
        return problem

    @property
    def saving(self) -> bool:
        return self._writer is not None and not (self._writer.failing or self.stalled)

    @property
    def busy(self) -> bool:
        """Whether something is on its way to the disk, and so must not be shown yet."""
        return self._worker.busy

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

    def ask_fame(self, answer: Callable[[reading.Fame], None]) -> None:
        """The answer comes on the worker, before the next frame is shown."""
        writer = self._writer
        self._worker.do(lambda: answer(writer.fame() if writer else reading.Fame([], [])))

    def commit(self, now: float) -> None:
        """Send all that changed since the last call to the disk, as one transaction."""
        writer, changes = self._writer, self._changes
        if changes or now >= self.deadline():
            self._changes, self._retry_at = Changes(), now + RETRY_S
            if writer:
                self._worker.do(lambda: writer.write(changes))

    def deadline(self) -> float:
        return self._retry_at if self._writer and self._writer.failing else math.inf

    def close(self) -> None:
        if self._writer:
            self.commit(math.inf if self._writer.failing else 0.0)
            self._worker.do(self._writer.close)
        self._worker.finish()
        if self._lock is not None:
            os.close(self._lock)
        self._writer = self._lock = None
