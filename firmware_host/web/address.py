"""Where phones find the box."""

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


@lru_cache(maxsize=1)
def qr_code(url: str) -> Picture:
    """In capitals, which pack tighter: any IPv4 address then fits at two pixels a module."""
    matrix = segno.make_qr(url.upper()).matrix
    return tuple("".join(".#"[dark] for dark in row) for row in matrix)
