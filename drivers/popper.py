"""Tells a shake from a knock, as a pure function of the times of the sensor's edges.

Levels are ignored, since a sensor can rest at either. So is the number of edges, since one knock
can give more than a whole shake. Edges are grouped into bursts, slices of time no longer than a
knock, and a shake is a run of bursts that is quick enough and lasts long enough.
"""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

KNOCK_S = 0.21  # one knock or jolt has died away by now
BEAT_GAP_S = 0.04  # this much quiet ends a burst
PAUSE_S = 0.1
ECHO = 0.35  # a gap under this share of the run's longest is one knock rattling on, not a new burst
COOL_DOWN_S = 0.6  # this much quiet ends a shake
ENDLESS_S = 20.0


class Threshold(Struct, frozen=True):
    """What a run of bursts must reach to count as a shake."""

    beats: int
    lasts_s: float
    slowest_s: float  # from the start of one burst to the start of the next


class Burst(Struct, frozen=True):
    at: float
    after_quiet_s: float


THRESHOLDS = {
    1: Threshold(6, 0.90, 0.32),
    2: Threshold(5, 0.75, 0.32),
    3: Threshold(4, 0.60, 0.32),
    4: Threshold(3, 0.45, 0.32),
    5: Threshold(3, 0.35, 0.32),
    6: Threshold(3, 0.31, 0.35),
    7: Threshold(3, 0.28, 0.40),
    8: Threshold(3, 0.25, 0.45),
    9: Threshold(2, 0.22, 0.50),
}


class Popper:
    def __init__(self, sensitivity: int = 5) -> None:
        self.sensitivity = sensitivity
        self._last_edge = self._jolt_ends = -inf
        self._bursts: list[Burst] = []
        self._longest_gap = self._level = 0.0
        self._rolled = False
        self._shaken_on_s = 0.0

    @property
    def sensitivity(self) -> int:
        return self._sensitivity

    @sensitivity.setter
    def sensitivity(self, value: int) -> None:
        if value not in THRESHOLDS:
            raise ValueError(f"sensitivity runs from 1 to 9, not {value!r}")
        self._sensitivity = value

    def edge(self, at: float) -> bool:
        """Whether this edge makes it a shake: true once, however long the shaking lasts."""
        at = max(at, self._last_edge)
        quiet, self._last_edge = at - self._last_edge, at
        if quiet >= COOL_DOWN_S:
            self._rolled, self._shaken_on_s = False, 0.0
            self._start_over()
        if at < self._jolt_ends:
            return False
        if self._rolled:
            self._shaken_on_s += quiet
            return False
        self._count_burst(at, quiet)
        self._rolled = self._level >= 1
        return self._rolled

    def jolt(self, at: float) -> None:
        """Ignores the shaking from a button that moved: what came just before, and comes next."""
        self._jolt_ends = at + KNOCK_S
        if not self._rolled:
            self._start_over()

    def level(self, now: float) -> float:
        """How near the present movement is to rolling. It sinks to 0 once the sensor is still."""
        left = 2 * (1 - (now - self._last_edge) / COOL_DOWN_S)
        return self._level * max(0.0, min(1.0, left))

    def stuck(self, now: float) -> bool:
        return self._shaken_on_s >= ENDLESS_S and now - self._last_edge < COOL_DOWN_S

    def _start_over(self) -> None:
        self._bursts, self._longest_gap, self._level = [], 0.0, 0.0

    def _count_burst(self, at: float, quiet: float) -> None:
        needed = THRESHOLDS[self._sensitivity]
        if self._bursts and quiet >= PAUSE_S:
            self._longest_gap = max(self._longest_gap, quiet)
            self._bursts = [each for each in self._bursts if not self._is_echo(each.after_quiet_s)]
            if at - self._bursts[-1].at > needed.slowest_s:
                self._start_over()
        if not self._bursts or (quiet < PAUSE_S and at - self._bursts[-1].at > KNOCK_S):
            self._bursts.append(Burst(at, inf))  # no knock before it can account for this one
        elif not self._is_echo(quiet):
            self._bursts.append(Burst(at, quiet))
        lasted = at - self._bursts[0].at
        self._level = min(1.0, len(self._bursts) / needed.beats, lasted / needed.lasts_s)

    def _is_echo(self, quiet: float) -> bool:
        return quiet < max(BEAT_GAP_S, ECHO * self._longest_gap)


def shakes(edge_times: Iterable[float], sensitivity: int = 5) -> list[float]:
    """The moments at which a recorded trace would have rolled."""
    popper = Popper(sensitivity)
    return [at for at in edge_times if popper.edge(at)]
