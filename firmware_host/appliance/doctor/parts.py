"""Checks the parts: the panel's bus, the pins, USB handsets, the voice, the speaker and Wi-Fi."""

import re
import time
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Annotated, Any

import msgspec
from gpiozero import Factory
from msgspec import Meta, Struct

from drivers import PartError
from drivers.handset_keys import HandsetKind
from drivers.handsets import GET_EVDEV, HandsetEvent, HandsetFound, HandsetKey, Handsets, load_evdev
from drivers.panel import PanelWiring
from drivers.pins import Edge, Inputs
from drivers.popper import THRESHOLDS, shakes
from drivers.speaker import Speaker
from drivers.wifi import nmcli
from firmware_host.appliance.doctor.system import (
    BOOT_CONFIG,
    Finding,
    System,
    User,
    fault,
    fine,
    parse_options,
    warning,
)
from firmware_host.plumbing.files import read_file, write_file
from firmware_host.settings import Settings
from firmware_host.voice.clips import load_effects, play_through
from firmware_host.voice.engines import find_engine, record
from games.errors import BadInput
from games.text import clean, read_json

FAST_HZ = 400_000
STOCK_HZ = 100_000
REBOOT = "Reboot, so that config.txt takes effect."

# Overlays that take one pin: the parameter that moves it, and where it is without that.
OVERLAY_PINS = {
    "gpio-shutdown": ("gpio_pin", 3),
    "gpio-poweroff": ("gpiopin", 26),
    "gpio-fan": ("gpiopin", 12),
    "gpio-ir": ("gpio_pin", 18),
    "w1-gpio": ("gpiopin", 4),
}
BUS_PINS = {"i2c": (2, 3), "spi": (7, 8, 9, 10, 11), "i2s": (18, 19, 20, 21)}
SERIAL_PINS = (14, 15)
SETTLE_S = 0.002  # a pull-up takes a moment to raise a long cord
KIND_NAMES = {"buzz": "Buzz! handset", "numbers": "number pad or keyboard", "gamepad": "gamepad"}

# Only root can ask the kernel which chip it found. This one's firmware has a version of its own.
BCM43430_2_FIRMWARE = "9.88."
# The bits are numbered for this kernel. On its command line, they outrank Pi OS's own setting.
KERNEL, NO_WPA3 = b"6.18.", "brcmfmac.feature_disable=0x2282000"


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


def check_clashes(system: System, settings: Settings) -> Iterator[Finding]:
    """Finds pins of ours that config.txt or the serial console also uses."""
    own_bus = settings.panel.bus
    ours = dict.fromkeys(BUS_PINS[own_bus], "the panel's bus") | _parts(settings)
    for pin, line in _taken_at_boot(system, own_bus):
        if pin in ours:
            mend = f"Take that out of {BOOT_CONFIG} and reboot, or move one of the two."
            yield fault("pins", f"GPIO{pin} is wanted by both {ours[pin]} and {line}", mend)
    if _console_is_on_the_header(system):
        for pin in sorted(ours.keys() & SERIAL_PINS):
            words = f"GPIO{pin} is wanted by both {ours[pin]} and the serial console"
            yield warning("pins", words, "Turn the serial port off in sudo raspi-config.")


def try_pins(factory: Factory, settings: Settings) -> Iterator[Finding]:
    """Claims each input in turn, so that one that is busy does not hide the next."""
    for pin, part in _inputs(settings).items():
        try:
            high = _resting_level(factory, pin)
        except PartError as error:
            yield fault("pins", f"{part}: {error}", error.mend)
            continue
        if not high and pin != settings.pins.shake:  # a shake sensor may rest at either level
            mend = "If nobody is pressing it, look for a short, or use a switch's other legs."
            yield warning("pins", f"{part} (GPIO{pin}) reads as pressed", mend)


def _console_is_on_the_header(system: System) -> bool:
    """Whether a serial console uses GPIO14 and 15. It may be off, or on a Pi 5's own socket."""
    asked = system.read("/boot/firmware/cmdline.txt")
    ports = re.findall(r"\bconsole=(serial0|ttyAMA0|ttyS0)\b", asked.decode(errors="replace"))
    nodes = [system.path(f"/dev/{port}") for port in ports]
    return any(node.exists() and node.resolve().name != "ttyAMA10" for node in nodes)


def _resting_level(factory: Factory, pin: int) -> bool:
    with closing(Inputs(factory, [pin], time.monotonic, lambda edge: None)) as inputs:
        time.sleep(SETTLE_S)
        return inputs.level(pin)


def _inputs(settings: Settings) -> dict[int, str]:
    pins = {pin: f"button {name}" for name, pin in settings.pins.buttons().items()}
    return pins if settings.pins.shake is None else pins | {settings.pins.shake: "the shake sensor"}


def _parts(settings: Settings) -> dict[int, str]:
    panel = settings.panel
    outputs = {
        settings.pins.buzzer: "the buzzer",
        panel.reset_pin: "the panel's reset",
        panel.dc_pin if panel.bus == "spi" else None: "the panel's DC",
    }
    return _inputs(settings) | {pin: part for pin, part in outputs.items() if pin is not None}


def _taken_at_boot(system: System, own_bus: str) -> Iterator[tuple[int, str]]:
    """Each pin that config.txt gives away, with the line that does it."""
    parameters = system.parameters()
    for bus, pins in BUS_PINS.items():
        if bus != own_bus and parameters.get(bus) == "on":
            yield from ((pin, f"dtparam={bus}=on") for pin in pins)
    for overlay in system.boot_settings("dtoverlay"):
        name, _, rest = overlay.replace(":", ",").partition(",")
        if name in OVERLAY_PINS:
            parameter, usual = OVERLAY_PINS[name]
            moved = parse_options(rest).get(parameter, "")
            yield int(moved) if moved.isdecimal() else usual, f"dtoverlay={overlay}"


def check_handsets(system: System, user: User, kinds: Collection[HandsetKind]) -> Iterator[Finding]:
    """Lists the handsets. It grabs none and lights no lamp, so a game goes on undisturbed."""
    nodes = sorted(system.path("/dev/input").glob("event*"))
    if not kinds or not nodes:
        return
    if (evdev := load_evdev()) is None:
        yield warning("handsets", "none can be used without evdev", GET_EVDEV)
        return
    if not all(map(user.may_write, nodes)):
        mend = f"Run sudo adduser {user.name} input, and reboot."
        yield fault("handsets", f"{user.name} may not open all of /dev/input", mend)
    found: list[HandsetEvent] = []
    with closing(Handsets(found.append, time.monotonic, kinds, lambda: evdev)) as handsets:
        handsets.scan()
    yield from [fine("handsets", _describe(event)) for event in found] or [fine("handsets", "none")]


def echo_keys(
    kinds: Collection[HandsetKind], evdev: Any, system: System, seconds: float
) -> Iterator[str]:
    """Yields a line for each handset and key press, and lights a Buzz! lamp while it is pressed."""
    events: SimpleQueue[HandsetEvent] = SimpleQueue()
    clock = time.monotonic
    with closing(Handsets(events.put, clock, kinds, lambda: evdev, system.root)) as handsets:
        handsets.scan()
        handsets.start()
        ends = clock() + seconds
        with suppress(Empty):
            while True:
                event = events.get(timeout=max(0, ends - clock()))
                if isinstance(event, HandsetKey):
                    handsets.light(event.handset, "done" if event.down else "off")
                if not isinstance(event, HandsetKey) or event.down:
                    yield clean(_describe(event))


def _describe(event: HandsetEvent) -> str:
    if isinstance(event, HandsetKey):
        return f"{event.handset}: {event.key}"
    if isinstance(event, HandsetFound):
        return f"{event.handset}: a {KIND_NAMES[event.kind]} ({event.title})"
    return f"{event.handset}: gone"


def check_sound(
    system: System, user: User, speaker: Speaker, wanted: str, data_dir: Path, playing: bool
) -> Iterator[Finding]:
    """Checks the voice and plays a sound, unless the service is `playing` and may hold the card."""
    if not (cards := speaker.find(wanted)):
        yield fine("speaker", f"none on {wanted}, so the buzzer plays")
        return
    clip = load_effects()["fanfare"][0]
    try:
        with closing(find_engine(data_dir)) as engine:
            clip = record(engine, "The speaker works.")
        yield fine("voice", engine.name)
    except PartError as error:
        yield warning("voice", str(error), error.mend)
    if not all(map(user.may_write, system.path("/dev/snd").glob("pcm*p"))):
        mend = f"Run sudo adduser {user.name} audio, and reboot."
        yield warning("speaker", f"{user.name} may not open the sound cards", mend)
    elif playing:
        yield fine("speaker", f"{cards[0].name}; played only with the service stopped")
    else:
        try:
            with closing(speaker):
                card = speaker.open(wanted)
                play_through(speaker, clip)
            yield fine("speaker", f"{card.name} ({card.id}) took a sound: you should have heard it")
        except PartError as error:
            yield warning("speaker", str(error), error.mend)


class Trace(Struct, frozen=True, forbid_unknown_fields=True):
    note: str
    shakes: Annotated[int, Meta(ge=0)]  # how many were made, and so how many rolls are right
    sensitivity: Annotated[int, Meta(ge=min(THRESHOLDS), le=max(THRESHOLDS))]
    edges_s: list[Annotated[float, Meta(ge=0, le=86_400)]]

    def rolls(self, sensitivity: int) -> int:
        return len(shakes(self.edges_s, sensitivity))

    def is_read_rightly(self) -> bool:
        return self.rolls(self.sensitivity) == self.shakes


def record_edges(factory: Factory, pin: int, seconds: float) -> list[float]:
    """The time of each edge, from the first. Ctrl-C ends it early and keeps what there is."""
    edges: list[Edge] = []
    with closing(Inputs(factory, [pin], time.monotonic, edges.append)), suppress(KeyboardInterrupt):
        time.sleep(seconds)
    times = sorted(edge.at for edge in edges)
    return [round(at - times[0], 6) for at in times]


def save_trace(path: Path, trace: Trace) -> None:
    write_file(path, msgspec.json.format(msgspec.json.encode(trace)) + b"\n")


def read_trace(path: Path) -> Trace:
    try:
        return msgspec.convert(read_json(read_file(path), str(path)), Trace)
    except msgspec.ValidationError as error:
        raise BadInput(clean(f"{path}: not a popper trace: {error}")) from None


def report(trace: Trace) -> Iterator[str]:
    yield f"{len(trace.edges_s)} edges; shakes made: {trace.shakes}"
    if not trace.edges_s:
        yield "The sensor gave nothing. Check its wires, and turn its trimmer if it has one."
        return
    yield "sensitivity  rolls"
    for sensitivity in THRESHOLDS:
        rolls = trace.rolls(sensitivity)
        verdict = "right" if rolls == trace.shakes else "wrong"
        as_set = " (as set)" if sensitivity == trace.sensitivity else ""
        yield f"{sensitivity:>11}  {rolls:>5}  {verdict}{as_set}"


def check_wifi(system: System) -> Iterator[Finding]:
    """Checks the Pi's own Wi-Fi for the two faults that its owners have reported."""
    if not system.path("/sys/module/brcmfmac").exists():
        return
    with suppress(PartError):  # there is no NetworkManager, or no radio
        yield _check_chip(nmcli.firmware(nmcli.radio_device()))
        if (state := nmcli.radio_state()) and not (state.network or state.cable):
            yield _advise_on_wpa3(system)


def _check_chip(firmware: str) -> Finding:
    if not firmware.startswith(BCM43430_2_FIRMWARE):
        return fine("wifi", f"a Broadcom chip, with firmware {firmware}")
    words = f"a BCM43430/2, going by firmware {firmware}: its hotspot may fail with a password"
    mend = "Use a router or a phone's hotspot. Or, on the hotspot, choose Wi-Fi > Use no password."
    return warning("wifi", words, mend)


def _advise_on_wpa3(system: System) -> Finding:
    mend = "If that happens, set the router to WPA2 only."
    is_for_this_kernel = system.read("/proc/sys/kernel/osrelease").startswith(KERNEL)
    if is_for_this_kernel and NO_WPA3.encode() not in system.read("/proc/cmdline"):
        mend += f" Or add a space and {NO_WPA3} to the line in cmdline.txt, on the boot drive."
    words = "the box is on no network; a router that mixes WPA2 and WPA3 may refuse it"
    return Finding("ok", "WPA3", words, mend)
