"""Turns clicks and keys into what fingers would do to the pins, bounce included."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from drivers.popper import COOL_DOWN_S
from drivers.virtual import waveforms
from firmware_host.sim.parts import Parts

BOUNCE_MS = 10
QUICKEST_MS = 30  # any quicker, and a run of presses would be taken for a faulty switch
SHAKE_S = 1.0
STILL_S = COOL_DOWN_S + 0.01  # or the next motion would count as more of the last
MOTIONS: dict[str, Callable[[Random, bool], waveforms.Waveform]] = {
    "shake": partial(waveforms.shake, seconds=SHAKE_S),
    "knock": waveforms.knock,
}

Sleep = Callable[[float], Awaitable[None]]


class Fingers:
    """One movement at a time, each given time to count: so none is lost or overtaken."""

    def __init__(self, parts: Parts, rng: Random, sleep: Sleep = asyncio.sleep) -> None:
        self._parts, self._rng, self._sleep = parts, rng, sleep
        self._pins = parts.settings.pins.buttons()
        debounce_ms = parts.settings.buttons.debounce_ms
        self._bounce_ms = min(BOUNCE_MS, debounce_ms * 2 / 3)  # a switch that suits the setting
        self._takes_s = max(QUICKEST_MS, self._bounce_ms + debounce_ms + 5) / 1000
        self._holders: dict[str, set[object]] = {button: set() for button in self._pins}
        self._turn = asyncio.Lock()

    async def move(self, who: object, button: str, down: bool) -> None:
        """A button stays down for as long as anyone holds it."""
        if button not in self._pins:
            return
        async with self._turn:
            holders, pin = self._holders[button], self._pins[button]
            (holders.add if down else holders.discard)(who)
            if (level := not holders) != self._parts.pins.level(pin):
                self._parts.bounce(pin, waveforms.bounce(self._rng, level, self._bounce_ms))
                await self._sleep(self._takes_s)

    async def let_go(self, who: object) -> None:
        for button, holders in self._holders.items():
            if who in holders:
                await self.move(who, button, down=False)


class Wrist:
    """Shakes the popper or knocks on the table. Each motion stands alone, however soon it comes."""

    def __init__(self, parts: Parts, rng: Random, sleep: Sleep = asyncio.sleep) -> None:
        self._parts, self._rng, self._sleep = parts, rng, sleep
        self._still_at = parts.clock()
        self._motion: asyncio.Task[None] | None = None
        self._doing = ""

    def start(self, motion: str) -> None:
        """Asking again for the motion under way does nothing. The other one follows it."""
        pin = self._parts.settings.pins.shake
        if pin is not None and motion != self._doing:
            self._doing = motion
            self._motion = asyncio.create_task(self._make(motion, pin, self._motion))

    async def _make(self, motion: str, pin: int, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        clock, pins = self._parts.clock, self._parts.pins
        start = max(clock(), self._still_at)
        for offset, level in MOTIONS[motion](self._rng, pins.level(pin)):
            await self._sleep(start + offset - clock())
            pins.drive(pin, level, start + offset)
        self._still_at = clock() + STILL_S
        if self._motion is asyncio.current_task():
            self._doing = ""
