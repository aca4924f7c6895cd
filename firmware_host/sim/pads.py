"""Virtual pads, plugged in and pulled out while the daemon runs."""

import asyncio
import logging
from collections.abc import Callable

from drivers.virtual.pad import VirtualPad
from firmware_host.sim.messages import PadView
from firmware_host.sim.parts import Parts

log = logging.getLogger(__name__)


class PadRack:
    """Lives on the server's thread. The daemon finds each pad by itself, as it would a real one."""

    def __init__(self, parts: Parts, changed: Callable[[], None]) -> None:
        self._sockets = parts.sockets
        self._changed = changed
        self._pads: dict[int, VirtualPad] = {}
        self._found: set[int] = set()

    def add(self) -> None:
        """The lowest free number, so a pad that is put back has its old id and seat."""
        if free := self._sockets.keys() - self._pads.keys():
            try:
                self._plug(min(free))
            except OSError as error:
                log.warning("Cannot make a virtual pad: %s", error)

    def remove(self, number: int) -> None:
        if pad := self._pads.pop(number, None):
            self._found.discard(number)
            self._sockets[number].unlink(missing_ok=True)
            asyncio.get_running_loop().remove_reader(pad)
            pad.close()
            self._changed()

    def press(self, number: int, key: str) -> None:
        if number in self._pads:
            self._pads[number].press(key)

    def views(self) -> list[PadView]:
        return [
            PadView(number, number in self._found, pad.light, pad.flash, pad.flashes)
            for number, pad in sorted(self._pads.items())
        ]

    def close(self) -> None:
        for number in list(self._pads):
            self.remove(number)

    def _plug(self, number: int) -> None:
        pad = self._pads[number] = VirtualPad(f"virtual-{number}")
        asyncio.get_running_loop().add_reader(pad, self._tend, number)
        self._sockets[number].symlink_to(pad.port)
        self._changed()

    def _tend(self, number: int) -> None:
        self._pads[number].tend()
        self._found.add(number)
        self._changed()
