"""Watches for what nobody at the table could work out: a weak supply, and a panel that is mute."""

import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

from firmware_host.appliance.beacon import NO_PANEL, Beacon

log = logging.getLogger(__name__)

LOOK_S = 1.5  # the kernel's alarm lasts 2 s, and then clears itself
BLINK_EVERY_S = 6.0
WEAK_SUPPLY = "The power dipped. Try a stronger supply or a shorter lead."


def voltage_alarm(root: Path) -> Path | None:
    """The file that holds 1 while a Pi's supply is too low."""
    for name in root.glob("sys/class/hwmon/*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm")
    return None


def is_raised(alarm: Path | None) -> bool:
    with suppress(OSError):
        return alarm is not None and alarm.read_text().strip() == "1"
    return False


class Lookout:
    def __init__(
        self, panel_is_mute: Callable[[], bool], beacon: Beacon, root: Path, now: float
    ) -> None:
        self._panel_is_mute, self._beacon, self._root = panel_is_mute, beacon, root
        self._alarm: Path | None = None
        self._dipped = self._has_beeped = False
        self._look_at = now + LOOK_S
        self._blink_at = -inf

    def take_warning(self) -> str | None:
        """Ask between games: a dip is kept until then, and told once."""
        dipped, self._dipped = self._dipped, False
        return WEAK_SUPPLY if dipped else None

    def due(self, now: float) -> None:
        if now >= self._look_at:
            self._look_at = now + LOOK_S
            self._look_at_the_supply()
            if now >= self._blink_at and self._panel_is_mute():
                self._signal(now)
        self._beacon.due(now)

    def deadline(self) -> float:
        return min(self._look_at, self._beacon.deadline())

    def _look_at_the_supply(self) -> None:
        self._alarm = self._alarm or voltage_alarm(self._root)  # its driver can load after us
        if not self._dipped and is_raised(self._alarm):
            log.warning("the supply's voltage is too low")
            self._dipped = True

    def _signal(self, now: float) -> None:
        self._blink_at = now + BLINK_EVERY_S
        self._beacon.blink(NO_PANEL, now)
        if not self._has_beeped:  # once: a table can play on with phones
            self._beacon.beep(NO_PANEL)
            self._has_beeped = True
