"""Mixes words and an effect into the blocks of samples that the speaker takes."""

import audioop
import threading
from collections import deque
from collections.abc import Iterator

from drivers.speaker import PERIOD, RATE, Speaker
from firmware_host.voice.clips import WIDTH, Clip

BLOCK = PERIOD * WIDTH
UNDER_WORDS = 0.35  # how much of an effect is left while words are spoken over it


class Mixer:
    """It is filled by the event loop and emptied by the speaker's thread."""

    def __init__(self) -> None:
        self._words: deque[Iterator[bytes]] = deque()
        self._effect: deque[Iterator[bytes]] = deque(maxlen=1)
        self._gain = 1.0
        self._lock = threading.Lock()

    def play(self, clip: Clip, words: bool, gain: float) -> None:
        """Words follow the words before them. An effect replaces the last one."""
        with self._lock:
            (self._words if words else self._effect).append(_blocks(clip))
            self._gain = gain

    def hush(self) -> None:
        with self._lock:
            self._words.clear()
            self._effect.clear()

    def block(self) -> bytes | None:
        """The next block, or None with nothing to play."""
        with self._lock:
            words, effect = _next(self._words), _next(self._effect)
        if words and effect:
            words = audioop.add(words, audioop.mul(effect, WIDTH, UNDER_WORDS), WIDTH)
        mixed = words or effect
        return audioop.mul(mixed, WIDTH, self._gain) if mixed else None


def play_through(speaker: Speaker, clip: Clip) -> None:
    """Silence goes first, while a TV wakes up, and last, to push the end out of the card."""
    silence = Clip(RATE, b"").padded(0.3)
    for part in (silence, clip, silence):
        for block in _blocks(part):
            speaker.write(block)


def _next(clips: deque[Iterator[bytes]]) -> bytes | None:
    while clips:
        if block := next(clips[0], None):
            return block
        clips.popleft()
    return None


def _blocks(clip: Clip) -> Iterator[bytes]:
    """At the speaker's rate, converted a little at a time so that the first block is quick."""
    state, ready = None, b""
    for start in range(0, len(clip.samples), BLOCK):
        piece = clip.samples[start : start + BLOCK]
        converted, state = audioop.ratecv(piece, WIDTH, 1, clip.rate, RATE, state)
        ready += converted
        while len(ready) >= BLOCK:
            yield ready[:BLOCK]
            ready = ready[BLOCK:]
    if ready:
        yield ready.ljust(BLOCK, b"\0")
