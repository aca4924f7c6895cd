"""Each build's settings, as installed, light that build's panel."""

import pytest
from msgspec.structs import asdict
from PIL import Image

from drivers.panel import Panel, PanelWiring
from drivers.virtual.panel import VirtualPanel
from drivers.virtual.pins import VirtualPins
from firmware_host.settings import PinSettings, load_settings
from tests.appliance.shipped import PRESETS
from tests.drivers.rig import Clock

LIT = Image.new("1", (128, 64), 1)


def lights(settings_file, controller, reset_pin):
    pins, glass = VirtualPins(clock := Clock()), VirtualPanel(controller)
    glass.wire(pins, reset_pin=reset_pin)
    with glass.attached():
        panel = Panel(PanelWiring.of(load_settings(settings_file).panel), pins.factory, clock)
        panel.show(LIT)
        panel.update()
        return glass.image().getbbox() == (0, 0, 128, 64)


@pytest.mark.parametrize(
    ("build", "controller", "reset_pin"),
    [
        ("plug-on", "ssd1306", None),
        ("box", "ssd1309", 15),
        ("full", "ssd1309", 15),
        ("full", "ssd1306", None),  # a small panel in its place needs no edit either
    ],
)
def test_the_panel_lights_with_no_edit(build, controller, reset_pin):
    assert lights(PRESETS[build], controller, reset_pin)


def test_a_file_that_names_no_controller_leaves_gpio15_to_its_owner(tmp_path):
    (file := tmp_path / "settings.toml").write_text("[pins]\nok = 15\n[panel]\n")
    settings = load_settings(file)
    assert (settings.pins.ok, settings.panel.controller) == (15, "ssd1306")
    assert not lights(file, "ssd1309", 15)


def test_the_builds_with_a_case_keep_the_default_pins():
    assert load_settings(PRESETS["full"]).pins == PinSettings()
    assert asdict(load_settings(PRESETS["box"]).pins) == asdict(PinSettings()) | {"seats": ()}


def test_the_plug_on_build_has_the_pins_of_adafruits_own_example():
    """examples/ssd1306_bonnet_buttons.py in adafruit/Adafruit_CircuitPython_SSD1306."""
    buttons = load_settings(PRESETS["plug-on"]).pins.buttons()
    assert buttons == {"left": 27, "right": 23, "push": 4, "back": 5, "ok": 6}


@pytest.mark.parametrize("build", PRESETS)
def test_the_examples_in_each_are_valid(build, tmp_path):
    lines = PRESETS[build].read_text().splitlines()
    examples = "\n".join(line.removeprefix("# ") if " = " in line else line for line in lines)
    (tmp_path / "settings.toml").write_text(examples)
    assert load_settings(tmp_path / "settings.toml").panel.upside_down
