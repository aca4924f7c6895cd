"""Which serial ports may be opened. Opening any other could reset a board or end a 3D print."""

import os
from collections.abc import Container, Sequence
from pathlib import Path


def new_ports(
    ports: Sequence[str], usb_ids: Sequence[str], opened: Container[str], root: Path
) -> list[str]:
    """The configured and allow-listed ports not yet opened, each once, under its real name."""
    allowed = {usb_id.lower() for usb_id in usb_ids}
    found = [os.path.realpath(port) for port in ports if os.path.exists(port)]  # noqa: PTH110
    for tty in _usb_ttys(root) if allowed else ():
        port = str(root / "dev" / tty.name)
        if port not in opened and _usb_id(tty) in allowed:
            found.append(os.path.realpath(port))
    return [port for port in dict.fromkeys(found) if port not in opened]


def _usb_ttys(root: Path) -> list[Path]:
    # pyserial's comports() would cost its import, and a look at every on-board port each scan.
    folder = root / "sys/class/tty"
    try:
        names = os.listdir(folder)  # noqa: PTH208 (most of the names never need a Path)
    except OSError:
        return []
    return [folder / name for name in sorted(names) if name.startswith(("ttyACM", "ttyUSB"))]


def _usb_id(tty: Path) -> str | None:
    """The device is one folder above an ACM port and two above an adapter's; beyond are hubs."""
    levels = 1 if tty.name.startswith("ttyACM") else 2
    device = tty.joinpath("device", *[".."] * levels)
    try:
        return ":".join((device / name).read_text().strip() for name in ("idVendor", "idProduct"))
    except OSError:  # unplugged while we looked
        return None
