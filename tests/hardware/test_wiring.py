"""The pin table, the diagram and its source all say what the default settings say."""

import re
from pathlib import Path

import pytest
import yaml
from gpiozero.pins.mock import MockFactory
from gpiozero.pins.pi import SPI_HARDWARE_PINS

from firmware_host.settings import PanelSettings, PinSettings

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


def test_the_diagrams_source_matches_the_table():
    source = yaml.safe_load((HARDWARE / "wiring.yml").read_text())
    pi = source["connectors"]["Pi"]
    names = dict(zip(pi["pins"], pi["pinlabels"], strict=True))
    wires = [
        (part, lead, names[number], number)
        for start, _, end in source["connections"]
        for part, leads in end.items()
        for number, lead in zip(start["Pi"], leads, strict=True)
    ]
    assert wires == table()


def test_the_drawn_diagram_is_up_to_date():
    texts = re.findall(r">([^<>]+)</text>", (HARDWARE / "wiring.svg").read_text())
    drawn = [(text, texts[at + 2]) for at, text in enumerate(texts) if text.startswith("Pi:")]
    assert drawn == [(f"Pi:{pin}:{name}", f"{part}:{lead}") for part, lead, name, pin in table()]
