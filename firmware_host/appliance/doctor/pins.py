"""Checks that nothing else has the table's pins. The settings' own clashes show on reading."""

import re
import time
from collections.abc import Iterator
from contextlib import closing

from gpiozero import Factory

from drivers.errors import PartError
from drivers.pins import Inputs
from firmware_host.appliance.doctor.findings import Finding, fault, warning
from firmware_host.appliance.doctor.system import BOOT_CONFIG, System, options
from firmware_host.settings import Settings

# Overlays that take one pin: the parameter that moves it, and where it is without that.
OVERLAY_PINS = {
    "gpio-shutdown": ("gpio_pin", 3),
    "gpio-poweroff": ("gpiopin", 26),
    "gpio-fan": ("gpiopin", 12),
    "gpio-ir": ("gpio_pin", 18),
    "w1-gpio": ("gpiopin", 4),
}
BUS_PINS = {"i2c": (2, 3), "spi": (7, 8, 9, 10, 11), "i2s": (18, 19, 20, 21)}
SERIAL_PINS = (14, 15)
SETTLE_S = 0.002  # a pull-up takes a moment to raise a long cord


def check_clashes(system: System, settings: Settings) -> Iterator[Finding]:
    own_bus = settings.panel.bus
    ours = dict.fromkeys(BUS_PINS[own_bus], "the panel's bus") | _parts(settings)
    for pin, line in _taken_at_boot(system, own_bus):
        if pin in ours:
            mend = f"Take that out of {BOOT_CONFIG} and reboot, or move one of the two."
            yield fault("pins", f"GPIO{pin} is wanted by both {ours[pin]} and {line}", mend)
    if _console_is_on_the_header(system):
        for pin in sorted(ours.keys() & SERIAL_PINS):
            words = f"GPIO{pin} is wanted by both {ours[pin]} and the serial console"
            yield warning("pins", words, "Turn the serial port off in sudo raspi-config.")


def try_pins(factory: Factory, settings: Settings) -> Iterator[Finding]:
    """Claims each input in turn, so that one that is busy does not hide the next."""
    for pin, part in _inputs(settings).items():
        try:
            high = _resting_level(factory, pin)
        except PartError as error:
            yield fault("pins", f"{part}: {error}", error.mend)
            continue
        if not high and pin != settings.pins.shake:  # a shake sensor may rest at either level
            mend = "If nobody is pressing it, look for a short, or use a switch's other legs."
            yield warning("pins", f"{part} (GPIO{pin}) reads as pressed", mend)


def _console_is_on_the_header(system: System) -> bool:
    """The stock command line asks for one even with the port off, and a Pi 5's has its own plug."""
    asked = system.read("/boot/firmware/cmdline.txt")
    ports = re.findall(r"\bconsole=(serial0|ttyAMA0|ttyS0)\b", asked.decode(errors="replace"))
    nodes = [system.path(f"/dev/{port}") for port in ports]
    return any(node.exists() and node.resolve().name != "ttyAMA10" for node in nodes)


def _resting_level(factory: Factory, pin: int) -> bool:
    with closing(Inputs(factory, [pin], time.monotonic, lambda edge: None)) as inputs:
        time.sleep(SETTLE_S)
        return inputs.level(pin)


def _inputs(settings: Settings) -> dict[int, str]:
    pins = {pin: f"button {name}" for name, pin in settings.pins.buttons().items()}
    return pins if settings.pins.shake is None else pins | {settings.pins.shake: "the shake sensor"}


def _parts(settings: Settings) -> dict[int, str]:
    panel = settings.panel
    outputs = {
        settings.pins.buzzer: "the buzzer",
        panel.reset_pin: "the panel's reset",
        panel.dc_pin if panel.bus == "spi" else None: "the panel's DC",
    }
    return _inputs(settings) | {pin: part for pin, part in outputs.items() if pin is not None}


def _taken_at_boot(system: System, own_bus: str) -> Iterator[tuple[int, str]]:
    """Each pin that config.txt gives away, with the line that does it."""
    parameters = system.parameters()
    for bus, pins in BUS_PINS.items():
        if bus != own_bus and parameters.get(bus) == "on":
            yield from ((pin, f"dtparam={bus}=on") for pin in pins)
    for overlay in system.boot_settings("dtoverlay"):
        name, _, rest = overlay.replace(":", ",").partition(",")
        if name in OVERLAY_PINS:
            parameter, usual = OVERLAY_PINS[name]
            moved = options(rest).get(parameter, "")
            yield int(moved) if moved.isdecimal() else usual, f"dtoverlay={overlay}"
