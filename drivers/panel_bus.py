"""How the panel is wired, and luma's bus object for that wiring."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gpiozero import Factory, OutputDevice
from luma.core.error import DevicePermissionError
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c, spi
from msgspec import Struct

from drivers.errors import PartError
from drivers.pins import claim_output

BUS_ERRORS = (OSError, LumaError)  # luma wraps some failures and lets others through
NOP = 0xE3
RESET_S = 0.0002  # the controllers ask for microseconds


class PanelWiring(Struct, frozen=True):
    controller: str = "ssd1306"  # or "sh1106", "ssd1309"
    bus: str = "i2c"  # or "spi"
    port: int = 1
    address: int = 0x3C
    spi_device: int = 0
    dc_pin: int = 14
    reset_pin: int | None = None
    upside_down: bool = False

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
    """Opens on first use and stays open, however often the panel comes and goes."""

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
        """Harmless. It also feeds a command that a failed transfer left short of its value."""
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
        with _opening(wiring):
            if wiring.bus != "spi":
                return i2c(port=wiring.port, address=wiring.address)
            # Any pin number will do but 0, which luma takes for "none".
            gpio = _DataCommandPin(self._output(wiring.dc_pin))
            return spi(
                gpio=gpio, port=wiring.port, device=wiring.spi_device, gpio_DC=1, gpio_RST=None
            )

    def _output(self, pin: int | None) -> OutputDevice | None:
        if pin is None or self._factory is None:
            return None
        if pin not in self._outputs:
            self._outputs[pin] = claim_output(self._factory, pin, level=True)
        return self._outputs[pin]


@contextmanager
def _opening(wiring: PanelWiring) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        mend = "Install python3-spidev with apt, or tablepop[spi] with pip."
        raise PartError(f"the panel needs the module {error.name}", mend) from error
    except (DevicePermissionError, PermissionError) as error:
        mend = f"Add this user to the group {wiring.bus}, and log in again."
        raise PartError(f"this user may not open {wiring.node}", mend) from error
    except BUS_ERRORS as error:
        mend = f"Turn the bus on with: sudo raspi-config nonint do_{wiring.bus} 0"
        raise PartError(f"cannot open {wiring.node} ({error})", mend) from error


def probe(wiring: PanelWiring, factory: Factory | None = None) -> None:
    """Raises PartError unless the bus opens and, on I2C, a panel answers.

    With a factory the panel gets its reset pulse first; without, its picture is left alone.
    """
    bus = PanelBus(wiring, factory)
    try:
        bus.connect()
    finally:
        bus.close()
