"""The pin table and the diagrams say what the settings say."""

import re
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory
from gpiozero.pins.pi import SPI_HARDWARE_PINS

from firmware_host.settings import PanelSettings, PinSettings, Settings, load_settings
from hardware import wiring
from tests.appliance.shipped import PRESETS

HARDWARE = Path(__file__).parents[2] / "hardware"
SUPPLIES = {"VCC": "3V3", "GND": "GND"}


def table(spi=False):
    """(part, lead, the pin's name, its header number) for each row."""
    page = (HARDWARE / "README.md").read_text()
    rows = re.findall(r"^\| ([\w ]+) \| ([\w ]+) \| (\w+) \| (\d+) \|$", page, re.M)
    return [
        (part, lead, f"GPIO{bcm}" if bcm.isdigit() else bcm, int(number))
        for part, lead, bcm, number in rows
        if (part == "SPI panel") == spi
    ]


def gpio(pins):
    return {lead: f"GPIO{pin}" for lead, pin in pins.items()}


def test_the_table_has_the_default_pins():
    pins = PinSettings()
    expected = {"SDA": 2, "SCL": 3, "RES": PanelSettings(controller="ssd1309").reset_pin}
    expected |= {"Shake": pins.shake, "Plus": pins.buzzer}
    for name, pin in pins.buttons().items():
        expected[f"Seat {name}" if name.isdigit() else name.title().replace("Ok", "OK")] = pin
    assert {lead: name for _, lead, name, _ in table()} == gpio(expected) | SUPPLIES
    assert all(name == SUPPLIES.get(lead, name) for _, lead, name, _ in table())


def test_the_spi_table_has_the_default_pins():
    panel = PanelSettings(bus="spi")
    bus = SPI_HARDWARE_PINS[panel.port]
    expected = {"DIN": bus["mosi"], "CLK": bus["clock"], "CS": bus["select"][panel.spi_device]}
    listed = {lead: name for _, lead, name, _ in table(spi=True)}
    assert listed == expected | gpio({"DC": panel.dc_pin})


@pytest.mark.parametrize("revision", ["902120", "a02082", "c03111", "c04170"])  # Zero 2 W, 3, 4, 5
def test_header_numbers_are_the_boards_own_and_each_takes_one_lead(revision):
    header = MockFactory(revision=revision).board_info.headers["J8"].pins
    rows = table() + table(spi=True)
    assert [header[number].name for *_, number in rows] == [name for _, _, name, _ in rows]
    assert len({number for *_, number in rows}) == len(rows) > 0


def wires(settings):
    return [
        (part.name, lead, wiring.HEADER[place].name, place)
        for part in wiring.parts(settings)
        for lead, place in part.leads.items()
    ]


def test_the_table_is_the_full_builds_wiring():
    assert wires(load_settings(PRESETS["full"])) == table()


def test_a_moved_pin_moves_its_wire_and_a_missing_part_has_none():
    moved = wires(Settings(pins=PinSettings(ok=7, buzzer=None)))
    assert ("Console", "OK", "GPIO7", 26) in moved
    assert "Buzzer" not in {part for part, *_ in moved}


@pytest.mark.parametrize(("build", "file"), [("full", "wiring.svg"), ("box", "wiring-box.svg")])
def test_the_drawn_diagrams_are_up_to_date(build, file):
    texts = re.findall(r">([^<>]+)</text>", (HARDWARE / file).read_text())
    drawn = [(text, texts[at + 2]) for at, text in enumerate(texts) if text.startswith("Pi:")]
    wanted = wires(load_settings(PRESETS[build]))
    assert drawn == [(f"Pi:{pin}:{name}", f"{part}:{lead}") for part, lead, name, pin in wanted]
