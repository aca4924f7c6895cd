"""The OLED: its bus, and keeping the newest frame on it through unplugging and bus errors."""

import logging
import threading
import time
from contextlib import closing, suppress
from math import inf
from typing import Any, Literal

from gpiozero import Factory, OutputDevice
from luma.core.error import DevicePermissionError
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c, spi
from msgspec import Struct, convert
from PIL.Image import Image

from drivers import PartError
from drivers.panel_bytes import (
    BLANK,
    CONTRAST,
    DISPLAY_OFF,
    DISPLAY_ON,
    PAGES,
    Packer,
    PanelChip,
)
from drivers.pins import Clock, claim_output

Glow = Literal["bright", "dim", "off"]

FIRST_RETRY_S = 0.1
RETRY_S = 1.0
PING_S = 2.0  # notices an unplugged panel while the picture stands still
REFRESH_S = 12.0  # a panel that lost power answers as before, so it is set up again regardless
DIM_CONTRAST = 1
BUS_ERRORS = (OSError, LumaError)  # luma wraps some failures and lets others through
NOP = 0xE3
RESET_S = 0.0002  # the controllers ask for microseconds

log = logging.getLogger(__name__)


class PanelWiring(Struct, frozen=True):
    controller: str = "ssd1306"  # or "sh1106", "ssd1309"
    bus: str = "i2c"  # or "spi"
    port: int = 1
    address: int = 0x3C
    spi_device: int = 0
    dc_pin: int = 14
    reset_pin: int | None = None
    upside_down: bool = False

    @classmethod
    def of(cls, settings: object) -> "PanelWiring":
        """From the panel's settings, which have these fields among others."""
        return convert(settings, cls, from_attributes=True)

    @property
    def node(self) -> str:
        if self.bus == "spi":
            return f"/dev/spidev{self.port}.{self.spi_device}"
        return f"/dev/i2c-{self.port}"


class _DataCommandPin:
    """What luma needs of RPi.GPIO, which it would otherwise import and which fails on a Pi 5."""

    LOW, HIGH, OUT = False, True, None

    def __init__(self, device: OutputDevice | None) -> None:
        self._device = device

    def setup(self, pin: int, mode: None) -> None:
        """gpiozero has made it an output already."""

    def output(self, pin: int, level: bool) -> None:
        if self._device is not None:
            self._device.value = level


class PanelBus:
    """luma's I2C or SPI object, with the DC and reset pins. Opens on first use and stays open."""

    def __init__(self, wiring: PanelWiring, factory: Factory | None) -> None:
        self._wiring = wiring
        self._factory = factory
        self._outputs: dict[int, OutputDevice] = {}
        self.serial: Any = None

    def connect(self) -> None:
        """Leaves the controller listening for a fresh command, or raises PartError."""
        if self.serial is None:
            self.serial = self._open()
        if (reset := self._output(self._wiring.reset_pin)) is not None:
            for level in (False, True):
                reset.value = level
                time.sleep(RESET_S)
        try:
            self.ping()
        except BUS_ERRORS as error:
            raise self.no_answer() from error

    def ping(self) -> None:
        """Sends a no-op, which also completes any command that a failed transfer cut short."""
        self.serial.command(NOP)

    def no_answer(self) -> PartError:
        wiring = self._wiring
        if wiring.bus == "spi":
            return PartError(f"cannot write to the panel on {wiring.node}", "Restart the Pi.")
        return PartError(
            f"no panel answers at 0x{wiring.address:02X} on {wiring.node}",
            "Check the panel's wires, and address under [panel]: some panels are at 0x3D.",
        )

    def close(self) -> None:
        serial, self.serial = self.serial, None
        if serial is not None:
            with suppress(*BUS_ERRORS):
                serial.cleanup()
        while self._outputs:
            self._outputs.popitem()[1].close()

    def _open(self) -> Any:
        wiring = self._wiring
        try:
            if wiring.bus != "spi":
                return i2c(port=wiring.port, address=wiring.address)
            # Any pin number will do but 0, which luma takes for "none".
            gpio = _DataCommandPin(self._output(wiring.dc_pin))
            return spi(
                gpio=gpio, port=wiring.port, device=wiring.spi_device, gpio_DC=1, gpio_RST=None
            )
        except ImportError as error:
            mend = "Install python3-spidev with apt, or tablepop[spi] with pip."
            raise PartError(f"the panel needs the module {error.name}", mend) from error
        except (DevicePermissionError, PermissionError) as error:
            mend = f"Add this user to the group {wiring.bus}, and log in again."
            raise PartError(f"this user may not open {wiring.node}", mend) from error
        except BUS_ERRORS as error:
            mend = f"Turn the bus on with: sudo raspi-config nonint do_{wiring.bus} 0"
            raise PartError(f"cannot open {wiring.node} ({error})", mend) from error

    def _output(self, pin: int | None) -> OutputDevice | None:
        if pin is None or self._factory is None:
            return None
        if pin not in self._outputs:
            self._outputs[pin] = claim_output(self._factory, pin, level=True)
        return self._outputs[pin]


def probe(wiring: PanelWiring, factory: Factory | None = None) -> None:
    """Raises PartError unless the bus opens and, on I2C, a panel answers.

    With a factory the panel gets its reset pulse first; without, its picture is left alone.
    """
    with closing(PanelBus(wiring, factory)) as bus:
        bus.connect()


class Panel:
    """`show` and `glow` record what is wanted, and `update` sends it, perhaps on another thread."""

    def __init__(self, wiring: PanelWiring, factory: Factory | None, clock: Clock) -> None:
        self.trouble: str | None = None
        self._packer = Packer(wiring.upside_down)
        self._controller = PanelChip(wiring.controller)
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

    def update(self) -> float:
        """Brings the panel up to date, and returns when to call again if nothing changes."""
        now = self._clock()
        if self._closed:
            return inf
        if now < self._retry_at:
            return self._retry_at
        try:
            self._send_all(now)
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

    def _send_all(self, now: float) -> None:
        glow = self._glow
        # On waking, set it up again: it was not refreshed while off, and a reset cannot blink now.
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
    """Updates a panel off the event loop. Frames that come faster than the bus are skipped."""

    def __init__(self, panel: Panel, clock: Clock) -> None:
        self._panel = panel
        self._clock = clock
        self._wanted = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    @property
    def trouble(self) -> str | None:
        return self._panel.trouble

    def start(self) -> None:
        self._thread.start()

    def show(self, image: Image) -> None:
        self._panel.show(image)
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
            self._wanted.wait(self._update())
            self._wanted.clear()
        self._panel.close()

    def _update(self) -> float:
        try:
            return min(PING_S, max(0.0, self._panel.update() - self._clock()))
        except Exception:  # were this thread to end, the table would go dark for good
            log.exception("the panel could not be updated")
            return RETRY_S
