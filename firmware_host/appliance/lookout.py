"""Watches for what nobody at the table could work out: a weak supply, and a panel that is mute."""

import logging
from contextlib import suppress
from math import inf
from pathlib import Path

from drivers.panel import Panel
from firmware_host.appliance.beacon import NO_PANEL, Beacon
from firmware_host.core import Client, Core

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


class Lookout(Client):
    def __init__(self, core: Core, panel: Panel, beacon: Beacon, root: Path) -> None:
        self._core, self._panel, self._beacon, self._root = core, panel, beacon, root
        self._alarm: Path | None = None
        self._dipped = self._has_beeped = False
        self._look_at = core.clock() + LOOK_S
        self._blink_at = -inf
        self._may_tell = True

    def tick(self, now: float) -> None:
        if now >= self._look_at:
            self._look_at = now + LOOK_S
            self._look_at_the_supply()
            self._tell_between_games()
            if now >= self._blink_at and self._panel.trouble:
                self._signal(now)
        self._beacon.due(now)

    def deadline(self) -> float:
        return min(self._look_at, self._beacon.deadline())

    def _look_at_the_supply(self) -> None:
        self._alarm = self._alarm or voltage_alarm(self._root)  # its driver can load after us
        if not self._dipped and is_raised(self._alarm):
            log.warning("the supply's voltage is too low")
            self._dipped = True

    def _tell_between_games(self) -> None:
        """Once in each gap, so that a supply that stays low leaves the menu usable."""
        match = self._core.match
        if match and (match.beat or not match.game.over):
            self._may_tell = True
        elif self._dipped and self._may_tell:
            self._dipped = self._may_tell = False
            self._core.cue("trouble", words=WEAK_SUPPLY)

    def _signal(self, now: float) -> None:
        self._blink_at = now + BLINK_EVERY_S
        self._beacon.blink(NO_PANEL, now)
        if not self._has_beeped:  # once: a table can play on with phones
            self._beacon.beep(NO_PANEL)
            self._has_beeped = True
