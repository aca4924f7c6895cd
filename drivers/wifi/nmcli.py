"""The real radio. NetworkManager, iw and ip are read here, and orders go to root's helper.

Reading takes no privilege. Names come in hex, and stay text.
"""

import re
import shutil
import socket
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from drivers import PartError
from drivers.wifi import NearbyNetwork, Radio, RadioOrder, RadioState, Security

HOTSPOT = "7ab1e909-0000-4000-8000-000000000001"  # the UUID of its profile
SUBNET = "10.42.0.0/24"  # the hotspot's
ENVIRON = {"PATH": "/usr/sbin:/usr/bin", "LC_ALL": "C.UTF-8"}
TIMEOUT_S = 100  # nmcli gives up by itself at 90

RUNNING = Path("/run/NetworkManager")
ORDER_TIMEOUT_S = 240  # as long as the helper's unit may run


class AccessPoint(NamedTuple):
    """One access point. A network can have several."""

    ssid: bytes
    network: NearbyNetwork
    in_use: bool
    offers_wpa3: bool  # alone, or beside WPA2


def run(*command: str) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, env=ENVIRON, timeout=TIMEOUT_S, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PartError(f"{command[0]} failed: {error}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        cause = re.search(r"^Error: (.*)", said, re.MULTILINE)  # among warnings and hints
        raise PartError(cause[1] if cause else said or f"{command[0]} failed")
    return done.stdout.decode(errors="replace")


def table(fields: str, *command: str) -> list[list[str]]:
    """Rows of nmcli's output. Ask only for fields that cannot hold a colon or a new line."""
    said = run("nmcli", "--terse", "--fields", fields, *command)
    return [line.split(":") for line in said.splitlines()]


def devices() -> list[list[str]]:
    """Each device's type, state, profile and name. Those in use come first."""
    return [row for row in table("TYPE,STATE,CON-UUID,DEVICE", "device") if row[1] != "unmanaged"]


def profiles() -> list[str]:
    """The UUID of each network that the box knows, the latest used first."""
    rows = table("TIMESTAMP,TYPE,UUID", "connection", "show")
    rows.sort(key=lambda row: -int(row[0]))
    return [uuid for _, kind, uuid in rows if kind == "802-11-wireless" and uuid != HOTSPOT]


def access_points(device: str, rescan: bool = False) -> list[AccessPoint]:
    """The access points in reach, strongest first. Hidden ones have no name, and are left out."""
    listing = ("device", "wifi", "list", "ifname", device, "--rescan", "yes" if rescan else "no")
    found = []
    for in_hex, signal, security, active in table("SSID-HEX,SIGNAL,SECURITY,ACTIVE", *listing):
        if (ssid := bytes.fromhex(in_hex)).strip(b"\0"):
            network = NearbyNetwork(ssid.decode(errors="replace"), int(signal), _kind(security))
            found.append(AccessPoint(ssid, network, active == "yes", "WPA3" in security))
    return sorted(found, key=lambda point: -point.network.signal)


def _kind(security: str) -> Security:
    words = set(security.split())
    if words & {"802.1X", "WEP", "OWE"}:
        return "other"
    return "wpa" if words & {"WPA1", "WPA2"} else "wpa3" if "WPA3" in words else "open"


def radio_device() -> str:
    for kind, _, _, device in devices():
        if kind == "wifi":
            return device
    raise PartError("This box has no Wi-Fi.")


def radio_state() -> RadioState | None:
    rows = devices()
    if not (radios := [row for row in rows if row[0] == "wifi"]):
        return None
    _, state, profile, device = radios[0]
    hotspot = state == "connected" and profile == HOTSPOT
    joined = state.startswith("connected") and not hotspot
    country = re.search(r"^country ([A-Z]{2}):", run("iw", "reg", "get"), re.MULTILINE)
    return RadioState(
        on=state != "unavailable",
        network=_name_in_use(device) if joined else "",
        hotspot=hotspot,
        guests=_guests(device) if hotspot else 0,
        knows_a_network=joined or bool(profiles()),
        cable=any(_is_a_cable(*row) for row in rows),
        country=country[1] if country else "",
        address_taken=hotspot and _address_taken(device),
    )


def _is_a_cable(kind: str, state: str, profile: str, device: str) -> bool:
    """Imager's USB gadget mode makes usb0, which leads to one computer and to no phone."""
    return kind == "ethernet" and state.startswith("connected") and not device.startswith("usb")


def _guests(device: str) -> int:
    """Counts those on the hotspot, but for any whose password has not been accepted."""
    stations = run("iw", "dev", device, "station", "dump")
    return stations.count("Station ") - len(re.findall(r"authorized:\s+no", stations))


def _address_taken(device: str) -> bool:
    """Whether a guest has answered at an address. Only root may read the leases.

    An address that was only offered is a neighbour too, but its state is delay, probe or failed.
    """
    answered = ("nud", "reachable", "nud", "stale")
    return bool(run("ip", "-4", "neighbour", "show", "to", SUBNET, "dev", device, *answered))


def firmware(device: str) -> str:
    """The version and id of the radio's firmware. Broadcom's driver gives the first as its own."""
    fields = "GENERAL.DRIVER-VERSION,GENERAL.FIRMWARE-VERSION"
    return " ".join(run("nmcli", "--get-values", fields, "device", "show", device).split())


def _name_in_use(device: str) -> str:
    return next((seen.network.name for seen in access_points(device) if seen.in_use), "a network")


class NetworkManagerRadio:
    def __init__(self, helper: Path) -> None:
        self._helper = helper

    def look(self) -> RadioState | None:
        return radio_state() if self._helper.exists() and RUNNING.exists() else None

    def nearby(self) -> list[NearbyNetwork]:
        return [seen.network for seen in access_points(radio_device())]

    def obey(self, order: RadioOrder) -> None:
        try:
            with socket.socket(socket.AF_UNIX) as link, link.makefile("rb") as answers:
                link.settimeout(ORDER_TIMEOUT_S)
                link.connect(str(self._helper))
                link.sendall(msgspec.json.encode(order) + b"\n")
                answer = answers.readline().decode(errors="replace")
        except OSError as error:
            raise PartError(f"The Wi-Fi helper failed: {error}") from None
        if answer != "\n":
            raise PartError(answer or "The Wi-Fi helper stopped. The log says why.")


def installed_radio(environ: Mapping[str, str]) -> Radio | None:
    """The radio, if the service names its helper and NetworkManager is installed."""
    helper = environ.get("TABLEPOP_WIFI_SOCKET")
    if not helper or not shutil.which("nmcli", path=environ.get("PATH")):
        return None
    return NetworkManagerRadio(Path(helper))
