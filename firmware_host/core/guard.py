"""The one guard against stray presses: those that were meant for the screen before."""

from collections.abc import Callable

DOUBLE_PRESS_S = 0.4
STEERING = ("left", "right", "back")


class Guard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: dict[str, float] = {}

    def changed(self, by: str | None = None) -> None:
        """What a press would mean has changed: by the press named, or with nobody expecting it."""
        if by is None:
            self._stop("ok", "back")
            return
        # Whoever made the change has seen it, so only their finger's bounce is in doubt.
        for press in ("ok", "back"):
            self._until.pop(press, None)
        if by not in STEERING:
            self._stop("ok", by)

    def stops(self, press: str) -> bool:
        return press in self._until and self._clock() < self._until[press]

    def _stop(self, *presses: str) -> None:
        self._until |= dict.fromkeys(presses, self._clock() + DOUBLE_PRESS_S)
