"""Records phrases away from the event loop, the urgent ones first, and keeps the latest."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable

from drivers.errors import PartError
from firmware_host.voice.clips import Clip
from firmware_host.voice.engines import Engine, record

MOST_BYTES = 12 * 2**20  # six minutes of Flite


class Studio:
    def __init__(
        self, find_engine: Callable[[], Engine], done: Callable[[], None], most: int = MOST_BYTES
    ) -> None:
        """`done` is called after each phrase, on the studio's thread."""
        self.trouble: PartError | None = None  # until a phrase comes out right again
        self.recorded = 0
        self.kept_bytes = 0
        self._find_engine = find_engine
        self._engine: Engine | None = None
        self._done = done
        self._most = most
        self._clips: OrderedDict[str, Clip] = OrderedDict()
        self._urgent: list[str] = []
        self._later: list[str] = []
        self._changed = threading.Condition()
        self._closed = False

    def clip(self, phrase: str) -> Clip | None:
        with self._changed:
            if phrase in self._clips:
                self._clips.move_to_end(phrase)
            return self._clips.get(phrase)

    def order(self, urgent: Iterable[str], later: Iterable[str] = ()) -> None:
        """Replaces the last order, since what was not said in time is not said at all."""
        with self._changed:
            self._urgent = [phrase for phrase in urgent if self.clip(phrase) is None]
            self._later = [phrase for phrase in later if self.clip(phrase) is None]
            if self._urgent or self._later:
                self._changed.notify()

    def step(self) -> bool:
        """Records the next phrase, if there is one."""
        with self._changed:
            if not (waiting := self._urgent or self._later):
                return False
            phrase = waiting.pop(0)
            if phrase in self._clips:
                return True
        try:
            self._engine = self._engine or self._find_engine()
            self._keep(phrase, record(self._engine, phrase))
        except PartError as error:
            self.trouble = error
            self.order(())
        self._done()
        return True

    def run(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._urgent or self._later or self._closed)
            self.step()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._urgent, self._later = [], []
            self._changed.notify()
        if self._engine:
            self._engine.close()

    def _keep(self, phrase: str, clip: Clip) -> None:
        with self._changed:
            self._clips[phrase] = clip
            self.kept_bytes += len(clip.samples)
            while self.kept_bytes > self._most:
                self.kept_bytes -= len(self._clips.popitem(last=False)[1].samples)
            self.trouble = None
            self.recorded += 1
