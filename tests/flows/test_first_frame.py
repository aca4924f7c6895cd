"""The start loads only what its first frame needs. `make bench` times it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.store.crowd import fill

STARTING = """
import json, os, sys
from drivers.panel import PanelThread
from firmware_host.cli import main

def show(panel, image):
    print(json.dumps([*sys.modules]), flush=True)
    os._exit(0 if image.getbbox() else 1)

PanelThread.show = show
main(["run", *sys.argv[1:]])
"""
LIBRARIES = "aiohttp asyncio chardet difflib gzip hashlib luma.oled PIL.ImageFont segno serial"
OURS = "appliance.health controllers store.backup voice web"
LATER = [
    *LIBRARIES.split(),
    *(f"firmware_host.{name}" for name in OURS.split()),
    "drivers.handsets",
    "drivers.pads",
    "drivers.wifi",
    "games.decks.reader",
]


@pytest.mark.parametrize("used", [False, True], ids=["new", "with a game and settings"])
def test_what_the_first_frame_does_not_need_is_not_imported_before_it(tmp_path, used):
    command = [sys.executable, "-c", STARTING, "--data-dir", tmp_path]
    if used:
        fill(tmp_path, 1)
        (settings := tmp_path / "settings.toml").write_text("[panel]\ncontroller = 'sh1106'\n")
        command += ["--config", settings]
    environ = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environ, timeout=120)
    loaded = json.loads(said)
    assert "firmware_host.shows.new_butt" in loaded
    assert [name for name in LATER if name in loaded] == []
