"""The buzzer as a client of the core: a tune for each cue that names a sound."""

from collections.abc import Callable, Sequence

from drivers.buzzer import Buzzer
from firmware_host.core import Client, Core, Cue
from firmware_host.core.options import SOUND
from firmware_host.voice.tunes import SOUNDS


class BuzzerClient(Client):
    def __init__(self, core: Core, buzzer: Buzzer, replaced: Callable[[], bool]) -> None:
        """It is quiet while a speaker or a page has `replaced` it."""
        self._replaced = replaced
        self._core = core
        self._buzzer = buzzer

    def deadline(self) -> float:
        return self._buzzer.deadline()

    def tick(self, now: float) -> None:
        self._buzzer.due(now)

    def publish(self, cues: Sequence[Cue]) -> None:
        cue = next((cue for cue in reversed(cues) if cue.sound), None)
        if cue is None:
            return
        # The parts check is the test of the buzzer, so it plays even with the sound off.
        if cue.name == "buzzer check" or (self._core.options.get(SOUND) and not self._replaced()):
            self._buzzer.play(SOUNDS.get(cue.sound, SOUNDS["step"]))  # a game may name its own
            self._buzzer.due(self._core.clock())
