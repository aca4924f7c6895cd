"""The event loop's side of the store: it answers from memory, and writes on a worker."""

import logging
import math
from collections import deque
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from firmware_host.plumbing.files import check_folder, remove_drafts
from firmware_host.plumbing.jobs import Worker
from firmware_host.store import database, recovery
from firmware_host.store.database import Rows, Seen, Stamp
from firmware_host.store.lock import FolderLock
from firmware_host.store.people import Renamed, Renaming
from firmware_host.store.saved import Saved
from firmware_host.store.writer import CLEARING, Changes, Writer, last_write
from games.errors import BadInput
from games.record import replay
from games.rules import Game, require

log = logging.getLogger(__name__)
T = TypeVar("T")

PLAYERS_KEPT = 200  # in each table by name
RETRY_S = 5.0
SNAPSHOT_S = 10.0  # after a name or an option changes, so that a run of changes makes one snapshot
RESTORED = "The backup is restored. What it replaced is kept as\n{}"
NOT_RESTORED = "The restore is not finished. Check the disk, and restart."
UNPLAYABLE = "Game {} breaks the rules, and cannot be resumed. The other games are safe."
OUT_OF_REACH = "The saved games cannot be read. Check the disk."
NEWER = "The saved games are from a newer Tablepop. Upgrade to use them."
LOG_CUT = "The last moves or changes before Tablepop stopped were lost. Check the disk."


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
        self.folder = folder
        self.background = worker.another()  # for snapshots and reading, which no press waits for
        self._worker = worker
        self._last_id = 0
        self._kept: dict[int, Saved] = {}
        self._memory: dict[str, Any] = {}
        self._seen: Seen = {}
        self._changes = Changes()
        self._problems: list[str] = []
        self._retry_at, self._snapshot_at = -math.inf, math.inf
        self._stage: object = None  # the last game written, and whether it was over
        self._written = False  # since the last snapshot
        self._rename: tuple[Renaming, Future[Renamed], Future[Renamed]] | None = None
        self._lock = FolderLock(folder)
        self._writer: Writer | None = Writer(folder, self._lock)
        if not must_start:
            check_folder(folder)
        try:
            self._start(self._writer)
        except database.NewerStore as refusal:
            if not must_start:
                self._lock.release()
                raise
            log.error("%s", refusal)
            self._problems.append(NEWER)
            self._writer = None
        self._shelve_unplayable(games)

    def _start(self, writer: Writer) -> None:
        with suppress(OSError):  # the writer tries again
            self._lock.take()
            remove_drafts(self.folder)
            self._finish_restore()
        try:
            stamp, cost = self._load()
            writer.damaged = bool(cost)
            if writer.damaged or (stamp.latest and not stamp.store):  # or it is of format 1
                writer.write(Changes())
                stamp, cost = self._load()
            if cost == recovery.ALL_LOST:  # and the disk does not let it be set aside yet
                self._problems.append(OUT_OF_REACH)
        except database.TROUBLE as error:
            log.error("cannot read %s: %s", self.folder / database.FILE, database.cause(error))
            self._problems.append(OUT_OF_REACH)
            writer.out_of_reach = True
            return
        if not writer.damaged and last_write(self.folder).is_ahead_of(stamp):
            self._problems.append(LOG_CUT)
            writer.write(Changes())
        unfinished_rename = self._memory.pop(CLEARING, None) is not None
        games = {saved.id: saved for saved in self.unfinished() if saved.id == stamp.played}
        writer.held = Changes(games, dict(self._memory))
        has_second_copy = database.parts(self.folder / recovery.SECOND_COPY)
        if unfinished_rename:
            writer.clear_old_names()
        elif has_second_copy or stamp != recovery.snapshot_stamp(self.folder):
            self._snapshot_at = -math.inf

    def _finish_restore(self) -> None:
        try:
            if kept := recovery.finish_restore(self.folder):
                self._problems.append(RESTORED.format(kept.name))
        except OSError as error:  # the writer stays out of a folder that is half swapped
            log.error("cannot finish the restore: %s", database.cause(error))
            self._problems.append(NOT_RESTORED)

    def _load(self) -> tuple[Stamp, str]:
        """Reads only what play needs. Gives the stamp, and what any damage has cost."""

        def look(rows: Rows) -> Stamp:
            stamp = rows.stamp()
            games = {n: rows.game(n) for n in (stamp.played, *stamp.kept) if n}
            if None in games.values() and rows.lost is None:
                raise database.DamagedStore("a game is missing")
            self._kept = {n: saved for n, saved in games.items() if saved and n in stamp.kept}
            self.latest, self._last_id = rows.game(stamp.latest), stamp.latest
            self._memory, self._seen = rows.memory(), rows.seen()
            return stamp

        return recovery.read(self.folder, look)

    def _shelve_unplayable(self, games: Mapping[str, type[Game]]) -> None:
        """Stop offering a game whose moves break the rules. The file keeps it as it is."""
        for saved in self.unfinished():
            if not replays(saved, games):
                self._hold(replace(saved, closed=True))
                told = self.recall("unplayable", list[int], [])
                if saved.id not in told:
                    self.remember("unplayable", [*told, saved.id])
                    self._problems.append(UNPLAYABLE.format(saved.id))

    def take_problem(self) -> str | None:
        """Something that the table should be told once."""
        while self._writer and self._writer.news:
            self._problems.append(self._writer.news.pop(0))
        problems, self._problems = self._problems, []
        return "\n".join(problems) or None

    @property
    def saving(self) -> bool:
        return self._writer is not None and not (self._writer.failing or self.stalled)

    @property
    def busy(self) -> bool:
        """Whether something is on its way to the disk, and so must not be shown yet."""
        if self._rename:  # it can take seconds, and is no sign of a failing disk
            return bool(self._changes.games)
        return self._worker.busy or bool(self._changes)

    @property
    def renaming(self) -> bool:
        """While this is so, no game may be opened: it would save the old name again."""
        return self._rename is not None

    def next_id(self) -> int:
        return self._last_id + 1

    def unfinished(self) -> list[Saved]:
        """The games that can be resumed, newest first: the latest, and those that were kept."""
        games = self._kept | ({self.latest.id: self.latest} if self.latest else {})
        return [games[game] for game in sorted(games, reverse=True) if games[game].unfinished]

    def save(self, saved: Saved) -> None:
        self._hold(saved)
        self._changes.add(Changes({saved.id: saved}))

    def _hold(self, saved: Saved) -> None:
        if saved.id >= self._last_id:
            self.latest, self._last_id = saved, saved.id
        self._kept.pop(saved.id, None)
        if saved.kept and saved.unfinished:
            self._kept[saved.id] = saved

    def recall(self, name: str, kind: type[T], default: T) -> T:
        try:
            return msgspec.convert(self._memory[name], kind, str_keys=True)
        except (KeyError, msgspec.ValidationError):
            return default

    def remember(self, name: str, value: object) -> None:
        """Values are compared as JSON, since the order of a table may be all that has changed."""
        value = msgspec.to_builtins(value, str_keys=True)
        if msgspec.json.encode(self._memory.get(name)) != msgspec.json.encode(value):
            self._memory[name] = self._changes.memory[name] = value

    def remember_by_player(self, table: str, changes: Mapping[str, object]) -> None:
        """Change some rows of a table by player's name. They move to its end; an empty one goes."""
        kept = self.recall(table, dict[str, Any], {})
        rows = [(name, value) for name, value in kept.items() if name not in changes]
        rows += [(name, value) for name, value in changes.items() if value]
        self.remember(table, dict(rows[-PLAYERS_KEPT:]))

    def seen(self, kind: str) -> dict[str, int]:
        return self._seen.setdefault(kind, {})

    def mark_seen(self, kind: str, cards: Iterable[str], game: int) -> None:
        if marks := dict.fromkeys(cards, game):
            self.seen(kind).update(marks)
            self._changes.seen[kind] = dict(self.seen(kind))

    def rename_player(self, old: str, new: str | None) -> Future[Renamed]:
        """Renames a player everywhere, or nowhere. A name in use merges two, and None forgets one.

        No game may be open. The future is settled on the loop, once memory agrees with the disk.
        """
        require(not self._rename, "A name is still being changed. Try again in a moment.")
        if not self._writer or self._writer.out_of_reach:
            raise BadInput(OUT_OF_REACH)
        self._send()
        renaming, outcome = Renaming(old, new), Future[Renamed]()
        outcome.set_running_or_notify_cancel()
        stored = self._worker.submit(partial(self._writer.rename, renaming))
        self._rename = renaming, stored, outcome
        self._follow_rename()
        return outcome

    def _follow_rename(self) -> None:
        if not self._rename or not self._rename[1].done():
            return
        (renaming, stored, outcome), self._rename = self._rename, None
        if error := stored.exception():
            outcome.set_exception(error)
            return
        for saved in filter(None, (*self._kept.values(), self.latest)):
            self._hold(renaming.game(saved))
        self._memory, self._seen = renaming.memory(self._memory), renaming.seen(self._seen)
        self._changes = self._changes.renamed(renaming)
        outcome.set_result(stored.result())

    def commit(self, now: float) -> None:
        """Send all that has changed to the disk, as one transaction, and take any snapshot due.

        While the disk is busy the changes gather here, so that a hung one builds no queue.
        """
        self._follow_rename()
        if not self._writer:
            self._changes = Changes()
        elif not (self._worker.busy or self._rename):
            if self._changes or now >= self._write_at(self._writer):
                self._plan_snapshot(now, self._writer)
                self._retry_at = now + RETRY_S
                self._send()
            if now >= self._snapshot_at and self._may_snapshot(self._writer):
                self._snapshot_at, self._written = math.inf, False
                self.background.do(self._writer.snapshot)

    def _plan_snapshot(self, now: float, writer: Writer) -> None:
        """At once as a game begins or ends, and soon after a change that is no part of a game."""
        for saved in self._changes.games.values():
            stage = saved.id, saved.closed, bool(saved.results)
            if stage != self._stage:
                self._stage, self._snapshot_at = stage, now
        if writer.damaged:  # the last one was given up
            self._snapshot_at = now
        elif not self._changes.games:
            self._snapshot_at = min(self._snapshot_at, now + SNAPSHOT_S)

    def _may_snapshot(self, writer: Writer) -> bool:
        held_up = self._worker.busy or self.background.busy or writer.failing or writer.damaged
        return self._lock.is_locked and not held_up

    def _write_at(self, writer: Writer) -> float:
        if writer.failing:
            return self._retry_at
        return -math.inf if writer.damaged else math.inf

    def _send(self) -> None:
        changes, self._changes, self._written = self._changes, Changes(), True
        if self._writer:
            self._worker.do(partial(self._writer.write, changes))

    def deadline(self) -> float:
        if not self._writer or self._worker.busy:
            return math.inf
        snapshot_at = self._snapshot_at if self._may_snapshot(self._writer) else math.inf
        return min(self._write_at(self._writer), snapshot_at)

    def close(self) -> None:
        """Stores what is waiting, and brings the snapshot up to date."""
        if writer := self._writer:
            if self._rename:  # what has changed since may hold the old name
                self._changes = Changes(self._changes.games)
            if self.busy or not self.saving:
                self._send()
            if self._written or self._snapshot_at < math.inf:
                self._worker.do(
                    lambda: writer.failing or (self._lock.is_locked and writer.snapshot())
                )
            self._worker.do(writer.close)
        self._worker.finish()
        self.background.finish()
        self._writer = None
        self._lock.release()


def replays(saved: Saved, games: Mapping[str, type[Game]]) -> bool:
    """Whether its moves keep to the rules. If those are not installed, it is taken on trust."""
    try:
        if rules := games.get(saved.header.game):
            deque(replay(rules.start(saved.header.setup), saved.moves), maxlen=0)
    except BadInput:  # its reason could name a card in someone's hand, so it goes no further
        return False
    return True
