"""With no panel to read, a count of beeps and blinks says what is wrong."""

from collections import deque
from contextlib import suppress
from math import inf
from pathlib import Path

from drivers.buzzer import Buzzer

NO_PANEL, NO_PINS, OTHER_FAULT = 2, 3, 4
GREEN_LIGHT = "sys/class/leds/ACT/brightness"
BLINK_S = 0.4
BEEP_HZ = 2000  # where a piezo is loud


class Beacon:
    def __init__(self, buzzer: Buzzer | None, root: Path) -> None:
        self._buzzer = buzzer
        self._light = root / GREEN_LIGHT
        self._changes: deque[tuple[float, bool]] = deque()

    def blink(self, count: int, now: float) -> None:
        self._changes = deque((now + n * BLINK_S, n % 2 == 0) for n in range(2 * count))

    def beep(self, count: int) -> None:
        if self._buzzer:
            ms = round(BLINK_S * 1000)
            self._buzzer.play([(BEEP_HZ, ms), (0, ms)] * count)

    def due(self, now: float) -> None:
        while self._changes and self._changes[0][0] <= now:
            lit = self._changes.popleft()[1]
            with suppress(OSError):  # not a Pi, or not the installed service
                self._light.write_text(str(int(lit)))

    def deadline(self) -> float:
        return self._changes[0][0] if self._changes else inf
