"""The Wi-Fi radio. Anyone may look at it; root's helper changes it, by a few fixed orders."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from drivers.wifi.radio import (
    Country,
    JoinNetwork,
    NearbyNetwork,
    Radio,
    RadioOrder,
    RadioState,
    Rejoin,
    Scan,
    StartHotspot,
    SwitchOn,
)

__all__ = [
    "Country",
    "JoinNetwork",
    "NearbyNetwork",
    "Radio",
    "RadioOrder",
    "RadioState",
    "Rejoin",
    "Scan",
    "StartHotspot",
    "SwitchOn",
    "installed_radio",
]


def installed_radio(environ: Mapping[str, str]) -> Radio | None:
    """None except under the unit, which names the helper, and with NetworkManager."""
    helper = environ.get("TABLEPOP_WIFI_SOCKET")
    if not helper or not shutil.which("nmcli", path=environ.get("PATH")):
        return None
    from drivers.wifi.network_manager import NetworkManagerRadio

    return NetworkManagerRadio(Path(helper))
