"""What sound can come out of, and the box's own speaker."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from drivers import PartError
from drivers.speaker import PERIOD, RATE, Speaker

if TYPE_CHECKING:
    from firmware_host.voice.clips import Clip, Mixer

LOOK_EVERY_S = 2.0
SILENCE = bytes(2 * PERIOD)
# A TV drops the start of a new stream, so silence is played between sounds for two minutes.
SILENT_BLOCKS = 120 * RATE // PERIOD


class Outlet(Protocol):
    @property
    def heard(self) -> bool: ...

    def play(self, clip: Clip, words: bool, gain: float) -> None: ...

    def hush(self) -> None: ...


class SpeakerOutlet:
    """Finds the speaker whenever it is plugged in, and feeds it from a thread of its own."""

    def __init__(self, speaker: Speaker, wanted: str, changed: Callable[[], None]) -> None:
        """`changed` is called on that thread when the speaker comes, goes or fails."""
        self.heard = False
        self.trouble: PartError | None = None
        self._speaker = speaker
        self._wanted = wanted
        self._changed = changed
        self._mixer: Mixer | None = None
        self._silence_left = 0  # the card is open while this is above 0
        self._wake = threading.Event()
        self._closed = False

    def play(self, clip: Clip, words: bool, gain: float) -> None:
        if self._mixer and self.heard:
            self._mixer.play(clip, words, gain)
            self._wake.set()

    def hush(self) -> None:
        if self._mixer:
            self._mixer.hush()

    def run(self) -> None:
        while not self._closed:
            if not self._silence_left:
                self._wake.wait(LOOK_EVERY_S)
                self._wake.clear()
            self.step()
        self._speaker.close()

    def step(self) -> None:
        """Plays one block, or else looks for the speaker."""
        block = self._mixer.block() if self._mixer else None
        try:
            if block or self._silence_left:
                self._write(block)
            elif bool(self._speaker.find(self._wanted)) != self.heard:
                self._open()
        except PartError as error:
            self._silence_left = 0
            self.hush()
            if self.heard or not self.trouble:
                self.heard, self.trouble = False, error
                self._changed()

    def close(self) -> None:
        self._closed = True
        self._wake.set()

    def _open(self) -> None:
        from firmware_host.voice.clips import Mixer

        self._speaker.open(self._wanted)
        self._speaker.write(SILENCE)  # a card that opens and then fails must not come and go
        self._silence_left = SILENT_BLOCKS
        if not self.heard:
            self._mixer, self.heard, self.trouble = Mixer(), True, None
            self._changed()

    def _write(self, block: bytes | None) -> None:
        if not self._silence_left:
            self._open()
        self._speaker.write(block or SILENCE)
        self._silence_left = SILENT_BLOCKS if block else self._silence_left - 1
        if not self._silence_left:
            self._speaker.close()
