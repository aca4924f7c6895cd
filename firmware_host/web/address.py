"""Where phones find the box."""

import codecs
import re
import shutil
import subprocess
from functools import lru_cache

import ifaddr
import segno

from games.art import Picture

EVERYWHERE = ("", "0.0.0.0")
LIKELIEST = (("wl", "ap", "uap"), ("eth", "en"))  # Wi-Fi, then a cable, then bridges and tunnels


def own_address(host: str) -> str | None:
    """Read from the box's interfaces, without sending anything. None with no network."""
    if host not in EVERYWHERE:
        return f"[{host}]" if ":" in host else host
    found = [
        (ip.ip.startswith("169.254."), _rank(adapter.name), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    return min(found)[-1] if found else None


def _rank(interface: str) -> int:
    return [*map(interface.startswith, LIKELIEST), True].index(True)


def wifi_name() -> str:
    """The network that the box has joined, or is the hotspot of. Empty if unknown. It can block."""
    iw = shutil.which("iw") or "/usr/sbin/iw"
    try:
        said = subprocess.run([iw, "dev"], capture_output=True, timeout=2, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    found = re.search(rb"^\t\tssid (.*)", said, re.MULTILINE)
    if not found:
        return ""
    raw = codecs.decode(found[1], "unicode_escape").encode("latin-1")  # iw writes \xNN
    return raw.decode(errors="replace")


@lru_cache(maxsize=1)
def qr_code(url: str) -> Picture:
    """Capitals pack tighter, so that any IPv4 address fits at two pixels a module.

    But the cameras of Pixel and Samsung phones open no link that starts with HTTP.
    """
    scheme, colon, rest = url.partition(":")
    matrix = segno.make_qr([scheme.lower(), colon + rest.upper()]).matrix  # type: ignore[arg-type]
    return tuple("".join(".#"[dark] for dark in row) for row in matrix)
