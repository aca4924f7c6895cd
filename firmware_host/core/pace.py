"""When the beat that is up moves on by itself."""

import math
from collections.abc import Callable

from firmware_host.core.beats import Beat

LONGEST_WAIT_S = 60.0  # a client that hangs must not hold up the table


class Pace:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.began = clock()
        self._not_before = -math.inf

    def restart(self) -> None:
        self.began, self._not_before = self._clock(), -math.inf

    def wait(self, seconds: float) -> None:
        self._not_before = min(self._clock() + seconds, self.began + LONGEST_WAIT_S)

    def lasts(self, beat: Beat | None, timed: bool) -> float:
        """Infinity for a beat that waits for a press."""
        seconds = beat and (beat.seconds or (beat.dwell if timed else 0))
        return max(seconds, self._not_before - self.began) if seconds else math.inf
