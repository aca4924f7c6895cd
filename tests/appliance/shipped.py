"""The files in systemd/, and the tools that judge them."""

import shutil
from collections import defaultdict
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent.parent
SYSTEMD = PROJECT / "systemd"
PRESETS = {
    "plug-on": SYSTEMD / "presets/plug-on.toml",
    "box": SYSTEMD / "presets/box.toml",
    "full": SYSTEMD / "settings.toml",
}


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def unit(name="tablepop.service"):
    """Each key of a unit, with the words of all its lines."""
    words = defaultdict(list)
    for line in (SYSTEMD / name).read_text().splitlines():
        if "=" in line and not line.startswith("#"):
            key, value = line.split("=", 1)
            words[key] += value.split()
    return words


def unit_environment():
    return dict(word.split("=", 1) for word in unit()["Environment"])
