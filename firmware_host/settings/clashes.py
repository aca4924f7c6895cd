"""Finds two parts that the settings put on one pin."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.settings.entries import Key
from firmware_host.settings.schema import PanelSettings, PinSettings, Settings

# The header's buses, by port. Any other port comes from an overlay, on pins we cannot know.
_I2C = {0: {"SDA": 0, "SCL": 1}, 1: {"SDA": 2, "SCL": 3}}
_SPI = {0: {"MISO": 9, "MOSI": 10, "SCLK": 11}, 1: {"MISO": 19, "MOSI": 20, "SCLK": 21}}
_CHIP_SELECT = {(0, 0): 8, (0, 1): 7, (1, 0): 18, (1, 1): 17, (1, 2): 16}


class Clash(NamedTuple):
    cause: str
    keys: tuple[Key, ...]  # the settings that could have brought it about


class _Use(NamedTuple):
    pin: int | None
    name: str
    keys: tuple[Key, ...]


def find_clash(settings: Settings) -> Clash | None:
    taken: dict[int, _Use] = {}
    for use in (*_pin_uses(settings.pins), *_panel_uses(settings.panel)):
        if use.pin is not None and (first := taken.setdefault(use.pin, use)) is not use:
            cause = f"pin {use.pin} is used by both {first.name} and {use.name}"
            return Clash(cause, first.keys + use.keys)
    return None


def _pin_uses(pins: PinSettings) -> Iterator[_Use]:
    for seat, pin in enumerate(pins.seats, 1):
        yield _Use(pin, f"seat {seat} in pins.seats", (("pins", "seats"),))
    for name in ("left", "right", "ok", "back", "shake", "push", "buzzer"):
        yield _Use(getattr(pins, name), f"pins.{name}", (("pins", name),))


def _panel_uses(panel: PanelSettings) -> Iterator[_Use]:
    for wire, pin in _bus_pins(panel).items():
        name = f"the panel's {panel.bus.upper()} bus ({wire})"
        yield _Use(pin, name, _of_panel("bus", "port", "spi_device"))
    if panel.bus == "spi":
        yield _Use(panel.dc_pin, "panel.dc_pin", _of_panel("dc_pin"))
    yield _Use(panel.reset_pin, "panel.reset_pin", _of_panel("reset_pin"))


def _bus_pins(panel: PanelSettings) -> dict[str, int | None]:
    if panel.bus == "i2c":
        return {**_I2C.get(panel.port, {})}
    return {**_SPI.get(panel.port, {}), "CE": _CHIP_SELECT.get((panel.port, panel.spi_device))}


def _of_panel(*names: str) -> tuple[Key, ...]:
    return tuple(("panel", name) for name in names)
