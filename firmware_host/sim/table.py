"""The table as its pages see it and work it. All of this runs on the server's thread."""

import asyncio
from collections import deque
from collections.abc import Callable
from random import Random

from firmware_host.sim.hands import Fingers, Wrist
from firmware_host.sim.messages import (
    AddPad,
    ButtonMove,
    Motion,
    Order,
    PadPress,
    PhonesOn,
    RemovePad,
    Served,
    SimView,
    Tone,
)
from firmware_host.sim.pads import PadRack
from firmware_host.sim.parts import MOST_PADS, Parts
from firmware_host.sim.wifi import MoveRouter, move_router, routers

GATHER_S = 0.015  # a frame crosses the bus in pieces: wait for the rest of it


class Visitor:
    """One open page."""

    def __init__(self) -> None:
        self.behind = asyncio.Event()
        self.behind.set()
        self.tones: deque[Tone] = deque(maxlen=100)


class VirtualTable:
    def __init__(self, parts: Parts, want_phones: Callable[[], None] = lambda: None) -> None:
        self.pads = PadRack(parts, self.changed)
        self._parts = parts
        self._fingers = Fingers(parts, Random())
        self._wrist = Wrist(parts, Random())
        self._visitors: set[Visitor] = set()
        self._want_phones = want_phones
        self._phones: Served | None = None
        self._words = ""
        self._names: dict[int, str] = {}

    def arrive(self) -> Visitor:
        self._visitors.add(visitor := Visitor())
        return visitor

    async def leave(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)
        await self._fingers.let_go(visitor)

    async def obey(self, visitor: Visitor, order: Order) -> None:
        match order:
            case ButtonMove(name, down):
                await self._fingers.move(visitor, name, down)
            case Motion(name):
                self._wrist.start(name)
            case AddPad():
                self.pads.add()
            case RemovePad(pad):
                self.pads.remove(pad)
            case PadPress(pad, key):
                self.pads.press(pad, key)
            case PhonesOn():
                self._want_phones()
            case MoveRouter():
                move_router(self._parts.radio, order)
                self.changed()

    def changed(self) -> None:
        for visitor in self._visitors:
            visitor.behind.set()

    def caption(self, words: str, names: dict[int, str], phones: Served | None = None) -> None:
        self._words, self._names, self._phones = words, names, phones
        self.changed()

    def sound(self, tone: Tone) -> None:
        for visitor in self._visitors:
            visitor.tones.append(tone)
        self.changed()

    async def next_view(self, visitor: Visitor) -> SimView:
        await visitor.behind.wait()
        await asyncio.sleep(GATHER_S)
        visitor.behind.clear()
        tones = list(visitor.tones)
        visitor.tones.clear()
        return self._view(tones)

    def _view(self, tones: list[Tone]) -> SimView:
        panel, settings, pads = self._parts.panel, self._parts.settings, self.pads.views()
        mounted = panel.image().rotate(180 if settings.panel.upside_down else 0)
        return SimView(
            pixels=mounted.tobytes(),
            lit=panel.lit,
            contrast=panel.contrast,
            words=self._words if panel.lit else "",
            names=self._names,
            fitted=[*settings.pins.buttons(), *([] if settings.pins.shake is None else ["shake"])],
            hold_ms=settings.buttons.hold_ms,
            pads=pads,
            room_for_pads=len(pads) < MOST_PADS,
            tones=tones,
            phones=self._phones,
            routers=routers(self._parts.radio),
        )
