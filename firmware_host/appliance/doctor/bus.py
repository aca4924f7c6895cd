"""Checks the panel's bus, and how fast it runs."""

from collections.abc import Iterator

from drivers.panel import PanelWiring
from firmware_host.appliance.doctor.findings import Finding, fault, fine, warning
from firmware_host.appliance.doctor.system import BOOT_CONFIG, System

FAST_HZ = 400_000
STOCK_HZ = 100_000
REBOOT = "Reboot, so that config.txt takes effect."


def check_bus(system: System, wiring: PanelWiring) -> Iterator[Finding]:
    if not system.path(wiring.node).exists():
        yield fault("bus", f"there is no {wiring.node}", _how_to_turn_on(system, wiring))
        return
    yield fine("bus", wiring.node)
    if wiring.bus == "i2c":
        yield _check_speed(system, wiring.port)


def _how_to_turn_on(system: System, wiring: PanelWiring) -> str:
    if wiring.bus == "i2c" and system.path(_adapter(wiring.port)).exists():
        return "Load its driver: sudo modprobe i2c-dev. The installer has that done at each boot."
    if system.parameters().get(wiring.bus) == "on":
        return f"{REBOOT} If you have, check port under [panel]."
    return f"Run sudo raspi-config nonint do_{wiring.bus} 0, and reboot."


def _check_speed(system: System, port: int) -> Finding:
    written = system.parameters().get("i2c_baudrate", "")
    wanted = int(written) if written.isdecimal() else STOCK_HZ
    running = int.from_bytes(system.read(f"{_adapter(port)}/of_node/clock-frequency"))
    speed = running or wanted
    words = f"{speed // 1000} kHz" + ("" if running else ", going by config.txt")
    if speed >= FAST_HZ:
        return fine("bus speed", words)
    add = f"End {BOOT_CONFIG} with dtparam=i2c_arm_baudrate={FAST_HZ} under [all], and reboot."
    mend = REBOOT if wanted >= FAST_HZ else add
    return warning("bus speed", f"{words}: the picture will lag", mend)


def _adapter(port: int) -> str:
    return f"/sys/bus/i2c/devices/i2c-{port}"
