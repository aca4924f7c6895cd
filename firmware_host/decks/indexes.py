"""Reads each deck once, when it is added or has changed, and never on the loop."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from firmware_host.decks.deck_file import DeckFile, ReadAs
from firmware_host.decks.index import DeckIndex, Indexer
from firmware_host.plumbing.faults import log_fault
from firmware_host.plumbing.files import write_file
from games.decks import DeckShape
from games.errors import BadInput
from games.text import clean


class Indexes:
    def __init__(self, threads: bool) -> None:
        """Without threads, as in a command or on a test's jumped clock, a deck is read at once."""
        self._threads = threads
        self._known: dict[DeckFile, DeckIndex] = {}
        self._asked: set[DeckFile] = set()
        self._one_at_a_time = threading.Lock()  # a full deck takes a third of a Pi Zero's memory

    def ready(self, file: DeckFile) -> DeckIndex | None:
        """Quick. None if the deck has not been read as it is now."""
        stamp, index = file.stamp(), self._known.get(file)
        if not (index and index.stamp == stamp):
            index = DeckIndex.at(file.beside("index"))
        if not (index and index.stamp == stamp):
            return None
        self._known[file] = index
        return index

    def soon(self, file: DeckFile, shape: DeckShape[Any]) -> DeckIndex | None:
        """Quick. None while the deck is being read, which this sets going."""
        if file.is_ours or not self._threads:
            return self.read(file, shape)
        if not (index := self.ready(file)) and file not in self._asked:
            self._asked.add(file)
            threading.Thread(target=self._answer, args=(file, shape), daemon=True).start()
        return index

    def read(self, file: DeckFile, shape: DeckShape[Any]) -> DeckIndex:
        """Slow, if the deck has changed. Ours are small, and lie where nothing may be written."""
        if index := self.ready(file):
            return index
        stamp = file.stamp()  # first, so that an edit during the reading is noticed
        if file.is_ours:
            return self._hold(file, stamp + _packed_file(file, shape))
        with self._one_at_a_time:
            return self.ready(file) or self.put(
                file, stamp + self._apart(_packed_file, file, shape)
            )

    def check(self, data: bytes, name: str, shape: DeckShape[Any], read_as: ReadAs) -> bytes:
        """Slow. The index, unstamped, of a deck that is not on the disk yet. Raises BadInput."""
        with self._one_at_a_time:
            return self._apart(_packed_data, data, name, shape, read_as)

    def put(self, file: DeckFile, packed: bytes) -> DeckIndex:
        with suppress(OSError):  # on a full or read-only disk it lasts until the power goes
            write_file(file.beside("index"), packed)
        return self.ready(file) or self._hold(file, packed)

    def _hold(self, file: DeckFile, packed: bytes) -> DeckIndex:
        index = self._known[file] = DeckIndex(packed)
        return index

    def _apart(self, job: Callable[..., bytes], *arguments: object) -> bytes:
        if not self._threads:
            return job(*arguments)
        from firmware_host.plumbing.child import in_child

        return in_child(job, *arguments)

    def _answer(self, file: DeckFile, shape: DeckShape[Any]) -> None:
        try:
            self.read(file, shape)
        except Exception as fault:  # else the table would wait for this deck for ever
            log_fault(fault)
            problem = f"{clean(file.path.name)} could not be read"
            self._hold(file, file.stamp() + Indexer(shape).packed(problem))
        finally:
            self._asked.discard(file)


def _packed_file(file: DeckFile, shape: DeckShape[Any]) -> bytes:
    indexer = Indexer(shape)
    try:
        return indexer.packed(file.read(indexer.shape))
    except BadInput as error:
        return indexer.packed(str(error))


def _packed_data(data: bytes, name: str, shape: DeckShape[Any], read_as: ReadAs) -> bytes:
    indexer = Indexer(shape)
    return indexer.packed(read_as.read(data, name, indexer.shape))
