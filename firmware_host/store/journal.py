"""The event loop's side of the store: it answers from memory, and writes on a worker."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from firmware_host.plumbing.worker import Worker
from firmware_host.store import database, mending, swap
from firmware_host.store.copies import TROUBLE, Copies
from firmware_host.store.fame import Fame
from firmware_host.store.lock import FolderLock
from firmware_host.store.people import Renamed, Renaming, players
from firmware_host.store.saved import Saved
from firmware_host.store.writer import Changes, Writer
from games.errors import BadInput
from games.record import replay
from games.rules import Game

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_S = 5.0
SET_ASIDE = mending.SET_ASIDE
RESTORED = "The backup is restored. What it replaced is kept as\n{}"
NOT_RESTORED = "The restore is not finished. Check the disk, and restart."
UNPLAYABLE = "Game {} breaks the rules, and cannot be resumed. The other games are safe."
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
        self._last_id = 0
        self._kept: dict[int, Saved] = {}
        self._memory: dict[str, Any] = {}
        self._seen: dict[str, dict[str, int]] = {}
        self._changes = Changes()
        self._problems: list[str] = []
        self._retry_at = math.inf
        self._writer: Writer | None = None
        self._lock = FolderLock(folder)
        if not must_start:
            database.check_folder(folder)
        try:
            self._load()
            numbered = self._last_id > 0
            self._writer = Writer(self._path, self._lock, self.latest, self._memory, numbered)
            self._shelve_unplayable()
        except database.NewerStore as refusal:
            if not must_start:
                self._lock.release()
                raise
            log.error("%s", refusal)
            self._problems.append(NEWER)

    def _load(self) -> None:
        locked = False
        with suppress(OSError):  # the writer tries again
            self._lock.take()
            locked = True
        try:
            if locked:
                self._finish_restore()
            copies = self._read()
            if (copies.damaged or copies.outdated) and locked and self._mend(copies):
                copies = self._read()
            if copies.damaged and not copies.files:
                raise database.DamagedStore("it is damaged")
        except TROUBLE as error:
            log.error("cannot read %s: %s", self._path, database.cause(error))
            self._problems.append(OUT_OF_REACH)

    def _finish_restore(self) -> None:
        try:
            if kept := swap.finish(self._path.parent):
                self._problems.append(RESTORED.format(kept.name))
        except OSError as error:  # the writer stays out of a folder that is half swapped
            log.error("cannot finish the restore: %s", database.cause(error))
            self._problems.append(NOT_RESTORED)

    def _read(self) -> Copies:
        """Only what play needs, so that it takes no longer after 10,000 games."""
        with Copies(swap.place(self._path.parent, database.FILE), alone=True) as copies:
            stamp = copies.stamp
            kept = {saved.id: saved for saved in map(copies.game, stamp.kept) if saved}
            latest, memory, seen = copies.game(stamp.latest), copies.memory(), copies.seen()
        self.latest, self._kept, self._last_id = latest, kept, stamp.latest
        self._memory, self._seen = memory, seen
        return copies

    def _mend(self, copies: Copies) -> bool:
        try:
            news = mending.mend(self._path, copies.damaged)
        except TROUBLE as error:  # the writer tries again
            log.warning("cannot mend %s yet: %s", self._path, database.cause(error))
            return False
        self._problems += filter(None, [news])
        return True

    def _shelve_unplayable(self) -> None:
        """Resume is offered only for a game that can be. The file keeps it as it is."""
        for saved in self.unfinished():
            if not replays(saved, self._games):
                self._hold(replace(saved, closed=True))
                told = self.recall("unplayable", list[int], [])
                if saved.id not in told:
                    self.remember("unplayable", [*told, saved.id])
                    self._problems.append(UNPLAYABLE.format(saved.id))

    def take_problem(self) -> str | None:
        """Something that the table should be told once."""
        if self._writer and (news := self._writer.news):
            self._writer.news = None
            self._problems.append(news)
        problems, self._problems = self._problems, []
        return "\n".join(problems) or None

    @property
    def saving(self) -> bool:
        return self._writer is not None and not (self._writer.failing or self.stalled)

    @property
    def busy(self) -> bool:
        """Whether something is on its way to the disk, and so must not be shown yet."""
        return self._worker.busy or bool(self._changes)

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
        value = msgspec.to_builtins(value, str_keys=True)
        if self._memory.get(name) != value:
            self._memory[name] = self._changes.memory[name] = value

    def seen(self, kind: str) -> dict[str, int]:
        return self._seen.setdefault(kind, {})

    def mark_seen(self, kind: str, cards: Iterable[str], game: int) -> None:
        for card in cards:
            self.seen(kind)[card] = self._changes.seen[kind, card] = game

    def ask_fame(self, answer: Callable[[Fame | None], None]) -> None:
        """The answer comes on the worker. None means that the store cannot be read."""
        self._ask(Writer.fame, answer)

    def ask_history(
        self, answer: Callable[[list[Saved] | None], None], before: int = 0, most: int = 20
    ) -> None:
        """Newest first, from the game below `before` if given. Only finished ones are whole."""

        def look(copies: Copies) -> list[Saved]:
            numbers = [n for n in copies.keys("games") if n < (before or math.inf)]
            games = islice(filter(None, map(copies.game, reversed(numbers))), most)
            return [saved if saved.results else saved.without_secrets() for saved in games]

        self._ask(lambda writer: writer.read(look), answer)

    def ask_players(self, answer: Callable[[dict[str, int] | None], None]) -> None:
        """Every person's name in a stored game, with the number of games that it is in."""
        self._ask(lambda writer: writer.read(lambda copies: players(copies.games())), answer)

    def rename_player(
        self, old: str, new: str | None, answer: Callable[[Renamed | None], None]
    ) -> None:
        """To a name in use, that merges the two. None forgets the player.

        No game may be open, for it would save the old name again. If the answer is None, the
        stored games are as they were.
        """
        renaming = Renaming(old, new)
        self._ask(lambda writer: writer.rename(renaming), answer)
        for saved in filter(None, (*self._kept.values(), self.latest)):
            self._hold(renaming.game(saved))
        self._memory = {key: renaming.memory(key, value) for key, value in self._memory.items()}

    def _ask(self, job: Callable[[Writer], T | None], answer: Callable[[T | None], None]) -> None:
        if self._changes:
            self._send()
        writer = self._writer
        self._worker.do(lambda: answer(job(writer) if writer else None))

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


def replays(saved: Saved, games: Mapping[str, type[Game]]) -> bool:
    """A game whose rules are not installed is taken on trust."""
    try:
        if rules := games.get(saved.header.game):
            deque(replay(rules.start(saved.header.setup), saved.moves), maxlen=0)
    except BadInput:  # its reason could name a card in someone's hand, so it goes no further
        return False
    return True
