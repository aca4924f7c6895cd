"""Keeps the OLED showing the newest frame, through unplugging, power loss and bus errors."""

import logging
import threading
from contextlib import suppress
from math import inf
from typing import Literal

from gpiozero import Factory
from PIL.Image import Image

from drivers.errors import PartError
from drivers.panel_bus import BUS_ERRORS, PanelBus, PanelWiring, probe
from drivers.panel_bytes import (
    BLANK,
    CONTRAST,
    DISPLAY_OFF,
    DISPLAY_ON,
    PAGES,
    Packer,
    controller_named,
)
from drivers.pins import Clock

__all__ = ["Glow", "Panel", "PanelThread", "PanelWiring", "probe"]

Glow = Literal["bright", "dim", "off"]

FIRST_RETRY_S = 0.1
RETRY_S = 1.0
PING_S = 2.0  # notices an unplugged panel while the picture stands still
REFRESH_S = 12.0  # a panel that lost power answers as before, so it is set up again regardless
DIM_CONTRAST = 1

log = logging.getLogger(__name__)


class Panel:
    """`show` and `glow` only note a wish. `tend` does the talking, perhaps on another thread."""

    def __init__(self, wiring: PanelWiring, factory: Factory | None, clock: Clock) -> None:
        self.trouble: str | None = None
        self._packer = Packer(wiring.upside_down)
        self._controller = controller_named(wiring.controller)
        self._bus = PanelBus(wiring, factory)
        self._clock = clock
        self._picture = self._sent = BLANK
        self._glow: Glow = "bright"
        self._sent_glow: Glow | None = None  # None while the panel's state is unknown
        self._retry_at = self._ping_at = self._refresh_at = -inf
        self._closed = False

    def show(self, image: Image) -> None:
        self._picture = self._packer.pack(image)

    def glow(self, level: Glow) -> None:
        self._glow = level

    def tend(self) -> float:
        """Brings the panel up to date, and returns when to call again if nothing changes."""
        now = self._clock()
        if self._closed:
            return inf
        if now < self._retry_at:
            return self._retry_at
        try:
            self._update(now)
        except PartError as error:
            return self._failed(error)
        except BUS_ERRORS:
            return self._failed(self._bus.no_answer())
        self.trouble = None
        return min(self._ping_at, self._refresh_at)

    def close(self) -> None:
        self._closed = True
        if self._bus.serial is not None:
            with suppress(*BUS_ERRORS):
                self._bus.ping()
                self._bus.serial.command(DISPLAY_OFF)
                self._controller.send(self._bus.serial, self._sent, BLANK)
        self._bus.close()

    def _update(self, now: float) -> None:
        glow = self._glow
        # Waking starts afresh: nothing was refreshed in the dark, and a reset goes unseen now.
        if self._sent_glow is None or (self._sent_glow == "off" and glow != "off"):
            self._bus.connect()
            self._refresh_at = -inf
        if glow == "off":
            self._refresh_at = inf
        elif now >= self._refresh_at:
            self._refresh()
            self._sent_glow, self._refresh_at = None, now + REFRESH_S
        else:
            self._send_changes()
        if glow != self._sent_glow:
            self._send_glow(glow)
        elif now >= self._ping_at:
            self._bus.ping()
        else:
            return
        self._ping_at = now + PING_S

    def _send_changes(self) -> None:
        picture = self._picture
        if picture != self._sent:
            self._controller.send(self._bus.serial, self._sent, picture)
            self._sent = picture

    def _refresh(self) -> None:
        """Rewrites everything. A frame that comes meanwhile waits for one page, not all eight."""
        self._bus.serial.command(*self._controller.set_up)
        self._sent = self._picture if self._sent_glow in (None, "off") else self._sent
        for page in range(PAGES):
            self._send_changes()
            self._controller.send_page(self._bus.serial, page, self._sent)

    def _send_glow(self, glow: Glow) -> None:
        contrast = DIM_CONTRAST if glow == "dim" else self._controller.brightest
        if glow == "off":
            self._bus.serial.command(DISPLAY_OFF)
        elif self._sent_glow is None:
            self._bus.serial.command(CONTRAST, contrast, DISPLAY_ON)
        else:  # only a refresh may turn it on: after a loss of power its memory holds noise
            self._bus.serial.command(CONTRAST, contrast)
        self._sent_glow = glow

    def _failed(self, error: PartError) -> float:
        if self.trouble != str(error):
            log.warning("%s. %s", error, error.mend)
        self._retry_at = self._clock() + (RETRY_S if self.trouble else FIRST_RETRY_S)
        self.trouble, self._sent_glow = str(error), None
        return self._retry_at


class PanelThread:
    """Tends a panel off the event loop. Frames that come faster than the bus are skipped."""

    def __init__(self, panel: Panel, clock: Clock) -> None:
        self._panel = panel
        self._clock = clock
        self._wanted = threading.Event()
        self._has_frame = False
        self.first_frame = threading.Event()  # set once it has gone out, or failed to
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    @property
    def trouble(self) -> str | None:
        return self._panel.trouble

    def start(self) -> None:
        self._thread.start()

    def show(self, image: Image) -> None:
        self._panel.show(image)
        self._has_frame = True
        self._wanted.set()

    def glow(self, level: Glow) -> None:
        self._panel.glow(level)
        self._wanted.set()

    def close(self) -> None:
        self._closing = True
        self._wanted.set()
        if self._thread.ident is None:
            self._panel.close()
        else:
            self._thread.join(timeout=3)  # a hung bus must not hang the exit

    def _run(self) -> None:
        while not self._closing:
            had_frame, rest = self._has_frame, self._tend()
            if had_frame:
                self.first_frame.set()
            self._wanted.wait(rest)
            self._wanted.clear()
        self._panel.close()

    def _tend(self) -> float:
        try:
            return min(PING_S, max(0.0, self._panel.tend() - self._clock()))
        except Exception:  # were this thread to end, the table would go dark for good
            log.exception("the panel could not be tended")
            return RETRY_S
