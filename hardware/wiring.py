"""Prints a WireViz diagram of the wiring that a settings file describes, as the daemon reads it."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from firmware_host.settings import Settings, load_settings

HEADER = PiBoardInfo.from_revision(0x902120).headers["J8"].pins  # the same on every 40-pin Pi
COLOURS = ("BU", "YE", "GN", "OG", "VT", "BN", "PK", "GY", "WH", "TQ")
SUPPLY_COLOURS = {"VCC": "RD", "GND": "BK"}


class Part(NamedTuple):
    name: str
    kind: str
    leads: dict[str, int]  # each lead's place on the header
    notes: str


def parts(settings: Settings) -> list[Part]:
    pins = settings.pins
    console = {"Left": pins.left, "Right": pins.right, "OK": pins.ok, "Back": pins.back}
    seats = {f"Seat {seat}": pin for seat, pin in enumerate(pins.seats, 1)}
    every = [
        Part(
            "Panel",
            "128x64 OLED, I2C",
            {"VCC": 1, "GND": 6} | _places(SDA=2, SCL=3, RES=settings.panel.reset_pin),
            "Go by the names on the module.\nRES only if it has that pin.",
        ),
        Part(
            "Console",
            "Four push buttons",
            _places(**console) | {"GND": 14},
            "GND goes to the other leg of each.",
        ),
        Part(
            "Seats",
            "3.5 mm sockets",
            _places(**seats) | {"GND": 39},
            "Each lead goes through 1 kohm to a tip.\nGND goes to every sleeve.\n"
            "A seat's button joins tip and sleeve.",
        ),
        Part(
            "Popper",
            "SW-420 and push switch",
            {"VCC": 17} | _places(Shake=pins.shake, Push=pins.push) | {"GND": 34},
            "At the Pi's end, VCC goes through 100 ohm,\nand Shake and Push through 1 kohm each.\n"
            "VCC and Shake (DO) go to the SW-420.\nGND goes to it and to the switch.",
        ),
        Part(
            "Buzzer",
            "Passive piezo",
            _places(Plus=pins.buzzer) | {"GND": 20},
            "Plus goes through 330 ohm.",
        ),
    ]
    return [part for part in every if part.leads.keys() - SUPPLY_COLOURS.keys()]


def _places(**pins: int | None) -> dict[str, int]:
    place_of = {pin.name: place for place, pin in HEADER.items()}
    return {lead: place_of[f"GPIO{pin}"] for lead, pin in pins.items() if pin is not None}


def diagram(fitted: list[Part]) -> dict[str, object]:
    places = [place for part in fitted for place in part.leads.values()]
    pi = _connector("40-pin header", places, "BCM name, then header pin.\nNothing goes to 5 V.")
    connectors = {"Pi": pi | {"pinlabels": [HEADER[place].name for place in places]}}
    cables, connections = {}, []
    for name, kind, leads, notes in fitted:
        connectors[name] = _connector(kind, [*leads], notes)
        colours = iter(COLOURS)
        cable = f"{name} leads"
        cables[cable] = {"colors": [SUPPLY_COLOURS.get(lead) or next(colours) for lead in leads]}
        wires = [*range(1, len(leads) + 1)]
        connections.append([{"Pi": [*leads.values()]}, {cable: wires}, {name: [*leads]}])
    return {"connectors": connectors, "cables": cables, "connections": connections}


def _connector(kind: str, pins: list[int] | list[str], notes: str) -> dict[str, object]:
    return {"type": kind, "pins": pins, "show_pincount": False, "notes": notes}


if __name__ == "__main__":
    print(json.dumps(diagram(parts(load_settings(Path(sys.argv[1]))))))  # JSON is YAML too
