"""A burst at once, and then so many a second."""

from collections.abc import Callable

Clock = Callable[[], float]


class RateLimit:
    def __init__(self, limit: tuple[int, float], clock: Clock) -> None:
        self._most, self._rate = limit
        self._clock = clock
        self._left, self._then = float(self._most), clock()

    @property
    def left(self) -> float:
        return min(self._left + (self._clock() - self._then) * self._rate, self._most)

    @property
    def whole(self) -> bool:
        return self.left == self._most

    def spend(self) -> bool:
        left = self.left
        if left >= 1:
            self._left, self._then = left - 1, self._clock()
        return left >= 1
