"""Pads as clients of the core: a key takes a seat, or answers its prompt."""

from collections.abc import Sequence
from typing import Protocol

from drivers.pad_protocol import Light
from drivers.pads import PadFound, PadKey, PadLost, Pads
from firmware_host.core import Client, Controller, Core, Cue
from firmware_host.core.playing import Pick
from firmware_host.core.prompts import pad_number
from firmware_host.core.seating import Connect, Sit
from games.errors import Illegal
from games.rules import require


class SharedScreen(Protocol):
    """A pad has no screen, so for some things its player looks at the box's."""

    def stir(self) -> bool:
        """True if it was asleep."""

    def key(self, seat: int, key: str) -> bool:
        """True if the key meant something there."""


class PadClient(Client):
    def __init__(self, core: Core, screen: SharedScreen, pads: Pads) -> None:
        self._core = core
        self._screen = screen
        self._pads = pads
        self._version = -1
        self._flashes: dict[str, bool] = {}  # held back until the answer is stored

    def handle(self, event: object) -> bool:
        match event:
            case PadFound(pad) | PadLost(pad):
                self._core.do(Connect(isinstance(event, PadFound)), Controller("pad", pad))
            case PadKey(pad, key, number) if not self._screen.stir():  # else it only wakes it
                try:
                    self._key(Controller("pad", pad), key, number)
                    self._flashes[pad] = True
                except Illegal:
                    self._flashes[pad] = False
        return False

    def _key(self, pad: Controller, key: str, number: int) -> None:
        core, seat = self._core, self._core.seat_of(pad)
        if seat is None or core.lobby:
            if not (seat and self._screen.key(seat, key)):
                self._sit(pad, key)
            return
        progress, match = core.progress(seat), core.running
        require(match and number == progress.number, "Too late")
        ask, prompt = match and match.ask, progress.prompt
        if key.isdigit() and ask and ask.secret and prompt and not prompt.private:
            choice = prompt.numbered(pad_number(key))
            core.do(Pick(number, prompt.choices.index(choice) if choice else -1), pad)
        else:
            require(self._screen.key(seat, key), "Not now")

    def _sit(self, pad: Controller, key: str) -> None:
        """Its light can only say no, so the reason is for all to read."""
        try:
            require(key.isdigit(), "On a pad, press your seat's number")
            self._core.do(Sit(pad_number(key)), pad)
        except Illegal as refusal:
            self._core.cue("refused", "no", str(refusal), aside=True)
            raise

    def publish(self, cues: Sequence[Cue]) -> None:
        core = self._core
        if core.version != self._version:
            self._version = core.version
            for pad in (each for each in core.claims.plugged if each.kind == "pad"):
                seat = core.seat_of(pad)
                self._pads.ask(pad.id, core.progress(seat).number if seat else 0, self._light(seat))
        for name, taken in self._flashes.items():
            self._pads.flash(name, "yes" if taken else "no")
        self._flashes.clear()

    def _light(self, seat: int | None) -> Light:
        core, match = self._core, self._core.running
        if seat is None:
            return "off" if core.phase == "menu" else "waiting"
        if core.lobby:
            return "done"
        if not match or not match.ask or seat not in match.ask.answering:
            return "off"
        return "waiting" if seat in match.owing else "done"
