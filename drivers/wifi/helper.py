"""Carries out one Wi-Fi order as root. systemd starts it, with the daemon's socket as stdio.

It answers with one line, which is empty if all went well. Polkit could give the daemon
NetworkManager itself, but only with every profile, secret and route.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import msgspec

from drivers import PartError, wifi
from drivers.wifi import JoinNetwork, RadioOrder, Rejoin, Scan, StartHotspot, SwitchOn, nmcli

LONGEST_ORDER = 1024
# Profiles here last until the next boot. Files keep passwords off every command line.
UNSAVED = Path("/run/NetworkManager/system-connections")
JOINING_S = 45
WAKING_S = 10
CAUSES = {  # nmcli's words, and ours
    "could not be found": wifi.OUT_OF_REACH,
    "IP configuration could not be reserved": wifi.NO_ADDRESS,
    "Timeout expired": "It did not answer in time.",
}
# Channel 6 is allowed in every country. The firewall knows guests by this IPv4 subnet alone.
HOTSPOT = """\
[connection]
id=tablepop-hotspot
uuid={uuid}
type=wifi
autoconnect=false
[wifi]
ssid={ssid}
mode=ap
band=bg
channel=6
[ipv4]
method=shared
address1=10.42.0.1/24
[ipv6]
method=disabled
"""
# pmf=1 turns protected management frames off, since with them a secured hotspot is reported to
# fail on the Pi's chip.
HOTSPOT_SECURITY = """\
[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={password}
"""
NETWORK = """\
[connection]
id={id}
uuid={uuid}
type=wifi
autoconnect=false
[wifi]
ssid={ssid}
hidden={hidden}
"""
SECURITY = """\
[wifi-security]
key-mgmt={kind}
psk={password}
"""


def obey(order: RadioOrder) -> None:
    match order:
        case SwitchOn(country):
            _switch_on(country)
        case Scan():
            nmcli.access_points(nmcli.radio_device(), rescan=True)
        case StartHotspot(name, password):
            text = HOTSPOT.format(uuid=nmcli.HOTSPOT, ssid=_as_bytes(name.encode()))
            if password:
                text += HOTSPOT_SECURITY.format(password=_escaped(password))
            _load("hotspot", text)
            _bring_up(nmcli.HOTSPOT, nmcli.radio_device())
        case JoinNetwork(name, password):
            _join(name, password, nmcli.radio_device())
        case Rejoin():
            _rejoin(nmcli.radio_device())


def _switch_on(country: str) -> None:
    if country:
        nmcli.run("iw", "reg", "set", country)
    nmcli.run("nmcli", "radio", "wifi", "on")
    for _ in range(WAKING_S):
        if any(row[0] == "wifi" and row[1] != "unavailable" for row in nmcli.devices()):
            return
        time.sleep(1)
    raise PartError("The Wi-Fi stays switched off.")


def _join(name: str, password: str, device: str) -> None:
    """Joins a network, and saves it only if that worked, so a typo cannot spoil a good password."""
    seen = next((one for one in _scan(device) if one.network.name == name), None)
    security = seen.network.security if seen else "wpa" if password else "open"
    wifi.check_security(security, password)
    ssid, uuid = seen.ssid if seen else name.encode(), str(uuid4())
    called = f"tablepop-{ssid.hex()}"
    text = NETWORK.format(id=called, uuid=uuid, ssid=_as_bytes(ssid), hidden=int(not seen))
    if password:  # even if it looks open: that could be a stranger's, with the same name
        kind = "sae" if security == "wpa3" else "wpa-psk"
        text += SECURITY.format(kind=kind, password=_escaped(password))
    _load(uuid, text)
    try:
        _bring_up(uuid, device, offers_wpa3=bool(seen and seen.offers_wpa3))
    except PartError:
        nmcli.run("nmcli", "connection", "delete", "uuid", uuid)
        raise
    nmcli.run("nmcli", "connection", "modify", "uuid", uuid, "autoconnect", "yes")  # which saves it
    for older in nmcli.profiles():
        if older != uuid and _setting(older, "connection.id") == called:
            nmcli.run("nmcli", "connection", "delete", "uuid", older)


def _rejoin(device: str) -> None:
    in_reach = {seen.network.name for seen in _scan(device)}
    for uuid in nmcli.profiles():
        name, hidden = (_setting(uuid, f"802-11-wireless.{key}") for key in ("ssid", "hidden"))
        if name in in_reach or hidden == "yes":
            with suppress(PartError):
                return _bring_up(uuid, device)
    return None


def _scan(device: str) -> list[nmcli.AccessPoint]:
    """Scans, after stopping the hotspot: NetworkManager does not scan as an access point."""
    if any(row[2] == nmcli.HOTSPOT for row in nmcli.devices()):
        nmcli.run("nmcli", "connection", "down", "uuid", nmcli.HOTSPOT)
    return nmcli.access_points(device, rescan=True)


def _setting(uuid: str, key: str) -> str:
    asking = ("--escape", "no", "--get-values", key, "connection", "show", "uuid", uuid)
    return nmcli.run("nmcli", *asking).removesuffix("\n")


def _bring_up(uuid: str, device: str, offers_wpa3: bool = False) -> None:
    command = ("--wait", str(JOINING_S), "connection", "up", "uuid", uuid, "ifname", device)
    try:
        nmcli.run("nmcli", *command)
    except PartError as error:
        print(error, file=sys.stderr)
        causes = CAUSES | {"Secrets were required": wifi.not_let_in(offers_wpa3)}
        ours = (cause for words, cause in causes.items() if words in str(error))
        raise PartError(next(ours, str(error))) from None


def _load(stem: str, profile: str) -> None:
    UNSAVED.mkdir(exist_ok=True)
    path = UNSAVED / f"tablepop-{stem}.nmconnection"
    path.touch(mode=0o600)
    path.write_text(profile)
    nmcli.run("nmcli", "connection", "load", str(path))


def _as_bytes(ssid: bytes) -> str:
    return "".join(f"{byte};" for byte in ssid)


def _escaped(password: str) -> str:
    return password.replace("\\", r"\\").replace(" ", r"\s")


def answer(line: bytes) -> str:
    try:
        obey(msgspec.json.decode(line, type=RadioOrder))
    except (PartError, ValueError, OSError) as error:
        return " ".join(str(error).split())
    return ""


if __name__ == "__main__":
    print(answer(sys.stdin.buffer.readline(LONGEST_ORDER)))
