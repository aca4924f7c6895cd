"""A box that cannot start says why: on the panel if one answers, or else by beeps and blinks."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from gpiozero import Factory

from drivers import PartError
from drivers.buzzer import Buzzer
from drivers.panel import Panel, PanelWiring
from firmware_host.appliance.health import NO_PINS, OTHER_FAULT, FaultSignal
from firmware_host.drawing.canvas import HEIGHT, WIDTH, Canvas, below_header
from firmware_host.drawing.font import SMALL
from games.errors import BadInput
from games.text import clean

TITLE = "Cannot start"
PAGE_S = 5.0
PAGES_SHOWN = 6  # then the process ends, and systemd tries again


class StartFailure:
    """Tells the table why the start failed. `factory` is None if the pins would not open."""

    def __init__(
        self,
        error: Exception,
        factory: Factory | None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.cause, mend = _cause_and_mend(error)
        self.pages = _pages(self.cause, mend)
        self._count = NO_PINS if isinstance(error, PartError) else OTHER_FAULT
        self._factory, self._clock, self._sleep = factory, clock, sleep

    def show(self, wiring: PanelWiring, buzzer_pin: int | None, root: Path = Path("/")) -> None:
        """Shows the pages in turn. The panel is left open, so the last stays up afterwards."""
        panel = Panel(wiring, self._factory, self._clock)
        usable = wiring.bus == "i2c" or self._factory is not None  # SPI needs its DC pin
        with closing(Buzzer(self._factory, buzzer_pin, self._clock)) as buzzer:
            signal = FaultSignal(buzzer, root)
            for turn in range(PAGES_SHOWN):
                if usable:
                    panel.show(self.pages[turn % len(self.pages)].image)
                    panel.update()
                if panel.trouble or not usable:
                    signal.blink(self._count, self._clock())
                    if turn == 0:
                        signal.beep(self._count)
                self._wait(self._clock() + PAGE_S, signal, buzzer)

    def _wait(self, until: float, *parts: FaultSignal | Buzzer) -> None:
        while (now := self._clock()) < until:
            for part in parts:
                part.due(now)
            self._sleep(max(0, min(until, *(part.deadline() for part in parts)) - now))


def _cause_and_mend(error: Exception) -> tuple[str, str]:
    if isinstance(error, PartError):
        return str(error), error.mend
    if isinstance(error, BadInput):
        return str(error), ""
    # Its message could quote a saved game, with someone's hand in it.
    return f"a fault in the program ({type(error).__name__})", "Run the installer again."


def _pages(cause: str, mend: str) -> list[Canvas]:
    rows = (HEIGHT - below_header(TITLE)) // SMALL.height
    texts = [SMALL.wrap(clean(text), WIDTH) for text in (cause, mend) if text]
    parts = [lines[at : at + rows] for lines in texts for at in range(0, len(lines), rows)]
    pages = []
    for number, lines in enumerate(parts := parts[:PAGES_SHOWN] or [[]], 1):
        pages.append(canvas := Canvas())
        top = canvas.header(f"{TITLE} {number}/{len(parts)}" if parts[1:] else TITLE)
        for row, line in enumerate(lines):
            canvas.text(0, top + row * SMALL.height, line)
    return pages
