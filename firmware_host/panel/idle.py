"""Dims and sleeps the panel, whose pixels wear with the time that they are lit."""

import math

from drivers.controls import Press, Shake, Signal
from drivers.panel import Glow
from firmware_host.panel import taps
from firmware_host.settings import PanelSettings

BURST_S = 0.5
DIMS_TO_SLEEP = 3  # outside a game, it sleeps after this many times the wait to dim


class Idle:
    def __init__(self, panel: PanelSettings, now: float) -> None:
        self._panel = panel
        self._active = now
        self._waking_until = -math.inf
        self._waking: set[str] = set()  # buttons whose press was part of the waking burst
        self.in_game = False

    def stir(self, now: float) -> None:
        self._active = now

    def lets_through(self, signal: Signal, now: float) -> bool:
        """The burst of presses that wakes the panel does nothing else."""
        if not isinstance(signal, Press | Shake):
            return signal.button not in self._waking
        button = signal.button if isinstance(signal, Press) else ""
        waking = self.glow(now) == "off" or now < self._waking_until
        self.stir(now)
        if waking:
            # The rest of a count of taps would otherwise be a vote for someone else.
            self._waking_until = now + (taps.PAUSE_S if button.isdigit() else BURST_S)
            self._waking.add(button)
        else:
            self._waking.discard(button)
        return not waking

    def glow(self, now: float) -> Glow:
        dims, sleeps = self._times()
        return "off" if now >= sleeps else "dim" if now >= dims else "bright"

    def deadline(self, now: float) -> float:
        return min((time for time in self._times() if time > now), default=math.inf)

    def _times(self) -> tuple[float, float]:
        dim, sleep = self._panel.dim_after_s, self._panel.sleep_after_s
        sleep = sleep if self.in_game else min(sleep, dim * DIMS_TO_SLEEP)
        return self._active + dim, self._active + sleep
