"""When to show a child who waits what to do: briefly, since it hides the game, and a few times."""

import math

NUDGES_S = (10.0, 30.0, 60.0)
LASTS_S = 2.0
FRAME_S = 0.25


class Nudge:
    def __init__(self, now: float) -> None:
        self.restart(now)

    def restart(self, now: float) -> None:
        self._starts = [now + wait for wait in NUDGES_S]
        self._frame = -1

    @property
    def part(self) -> float | None:
        """How far through a nudge is, 0 to 1. None between them."""
        return None if self._frame < 0 else self._frame * FRAME_S / LASTS_S

    def deadline(self) -> float:
        return self._starts[0] + (self._frame + 1) * FRAME_S if self._starts else math.inf

    def tick(self) -> None:
        self._frame += 1
        if self._frame * FRAME_S >= LASTS_S:
            self._starts, self._frame = self._starts[1:], -1
