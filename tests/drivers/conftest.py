import os
import shutil
import sys
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins import local

from drivers import backend

PI_5 = 0xC04170
BACK_ENDS = ("lgpio", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio", "RPi", "RPi.GPIO")


class Pi:
    """A Pi 5 as the back end finds it: a revision, chip nodes and whatever is installed."""

    def __init__(self, root):
        self.site, self.dev, self.work = root / "site", root / "dev", root / "work"
        self.site.mkdir()
        self.dev.mkdir()
        shutil.copy(Path(__file__).with_name("fake_lgpio.py"), self.site / "lgpio.py")

    def with_chips(self, labels):
        lgpio = backend.load_lgpio(self.work)
        lgpio.labels.update(labels)
        for number in labels:
            (self.dev / f"gpiochip{number}").touch()
        return lgpio


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(pi.site)
    monkeypatch.setattr(backend, "DEVICES", pi.dev)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(Device, "pin_factory", None)
    ours = ("LG_WD", "GPIOZERO_PIN_FACTORY", "RPI_LGPIO_CHIP")
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if k not in ours})
    for name in BACK_ENDS:
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield pi
    local.LocalPiFactory.pins.clear()
    for name in BACK_ENDS:
        sys.modules.pop(name, None)
