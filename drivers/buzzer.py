"""Tunes on a passive buzzer, stepped by the event loop. A faulty buzzer just stays silent."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from math import inf

from gpiozero import Factory, OutputDevice

from drivers import PartError
from drivers.pins import Clock, claim_output

HIGHEST_HZ = 10_000  # lgpio refuses more


class Buzzer:
    def __init__(self, factory: Factory | None, pin: int | None, clock: Clock) -> None:
        self.trouble: str | None = None
        self._clock = clock
        self._notes: deque[tuple[int, float]] = deque()  # hertz, and when the note ends
        self._hertz: int | None = None  # None between tunes
        self._device: OutputDevice | None = None
        try:
            if factory is not None and pin is not None:
                self._device = claim_output(factory, pin)
        except PartError as error:
            self.trouble = str(error)

    def play(self, notes: Sequence[tuple[int, int]]) -> None:
        """Replaces what is playing. A note is (hertz, or 0 for a rest; milliseconds)."""
        if self._device is None:
            return
        now = ends = self._clock()
        self._notes.clear()
        for hertz, ms in notes:
            ends += ms / 1000
            self._notes.append((min(hertz, HIGHEST_HZ), ends))
        self.due(now)

    def due(self, now: float) -> None:
        while self._notes and self._notes[0][1] <= now:
            self._notes.popleft()
        self._sound(self._notes[0][0] if self._notes else None)

    def deadline(self) -> float:
        return self._notes[0][1] if self._notes else inf

    def close(self) -> None:
        device, self._device = self._device, None
        self._notes.clear()
        if device is not None:
            with suppress(Exception):
                device.pin.frequency = None
            with suppress(Exception):
                device.close()

    def _sound(self, hertz: int | None) -> None:
        if self._device is None or hertz == self._hertz:
            return
        self._hertz = hertz
        try:
            # lgpio times PWM with a thread, even at no duty, so between tunes it is stopped.
            # Through a rest it runs on: once stopped, it can be 20 ms late for the next note.
            if hertz != 0:
                self._device.pin.frequency = hertz
            self._device.pin.state = 0.5 if hertz else 0
        except Exception as error:  # each back end has errors of its own
            self.trouble = f"the buzzer's pin cannot play tones ({type(error).__name__})"
            self.close()
