"""The settings file: what it may hold, where it is, and reading it."""

from collections.abc import Collection
from pathlib import Path

from firmware_host.settings.schema import (
    ButtonSettings,
    HandsetSettings,
    Host,
    PadSettings,
    PanelPin,
    PanelSettings,
    PhoneSettings,
    Pin,
    PinSettings,
    PopperSettings,
    Port,
    Seconds,
    Settings,
    UsbId,
    VoiceSettings,
)
from games.errors import BadInput

__all__ = [
    "ButtonSettings",
    "HandsetSettings",
    "Host",
    "PadSettings",
    "PanelPin",
    "PanelSettings",
    "PhoneSettings",
    "Pin",
    "PinSettings",
    "PopperSettings",
    "Port",
    "Seconds",
    "Settings",
    "UsbId",
    "VoiceSettings",
    "load_settings",
    "salvage_settings",
]


def load_settings(path: Path | None, games: Collection[str] = ()) -> Settings:
    """The settings in a file, or the defaults for no file. `games` are the ids `game` may take."""
    settings, problem = salvage_settings(path, games)
    if problem:
        raise BadInput(problem)
    return settings


def salvage_settings(path: Path | None, games: Collection[str] = ()) -> tuple[Settings, str | None]:
    """Every sound setting in a file, and its first problem. The appliance must boot regardless."""
    if path is None:
        return Settings(), None
    from firmware_host.settings.file import read_settings  # slow to import, and often not needed

    return read_settings(path, games)
