"""Opens the one pin library that was asked for. Left alone, gpiozero would try one after
another and hide why the right one failed."""

import os
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from gpiozero import Device, Factory, PinUnknownPi
from gpiozero.pins import local
from gpiozero.pins.pi import PiBoardInfo

from drivers import NoPi, PartError

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, older
GET_LGPIO = "Install python3-lgpio with apt, and make the venv with --system-site-packages."
JOIN_GPIO = "Add this user to the group gpio, and log in again."
UNSET = "Correct or unset GPIOZERO_PIN_FACTORY."
MENDS = {
    "lgpio": GET_LGPIO,
    "rpigpio": "Install rpi-lgpio in place of RPi.GPIO, or set backend to lgpio under [pins].",
}


class Chip(NamedTuple):
    number: int
    label: str | None  # None if it would not open


def open_factory(backend: str, chip: int | None, work_dir: Path) -> Factory:
    """Opens the pins. lgpio may change the working directory: make every path absolute first."""
    name = backend_name(backend)
    try:
        if name in ("lgpio", "rpigpio"):
            return _open_on_pi(name, chip, work_dir)
        if name != os.environ.get("GPIOZERO_PIN_FACTORY", "").lower():
            raise PartError(f"there is no pin back end {name!r}", "Choose lgpio or rpigpio.")
        Device.ensure_pin_factory()  # with the variable set, gpiozero tries that one alone
        return Device.pin_factory
    except PartError:
        raise
    except Exception as error:  # lgpio's errors share no base class with the others
        raise PartError(
            f"the {name} back end did not start: {error}", MENDS.get(name, UNSET)
        ) from error


def backend_name(setting: str) -> str:
    return (os.environ.get("GPIOZERO_PIN_FACTORY") or setting).lower()


def board_model() -> str | None:
    """Such as "Raspberry Pi 4B", or None on any other machine."""
    try:
        return f"Raspberry Pi {PiBoardInfo.from_revision(local.get_pi_revision()).model}"
    except (PinUnknownPi, OSError, ValueError):
        return None


def list_chips(work_dir: Path) -> list[Chip]:
    """Every GPIO chip once: a link kept for an old number is left out."""
    lgpio = load_lgpio(work_dir)
    nodes = [node for node in DEVICES.glob("gpiochip*") if not node.is_symlink()]
    endings = [node.name.removeprefix("gpiochip") for node in nodes]
    numbers = sorted(int(ending) for ending in endings if ending.isdecimal())
    return [Chip(number, _label(lgpio, number)) for number in numbers]


def header_chip(chips: list[Chip]) -> Chip:
    """The chip behind the 40-pin header. Its number changes with the kernel; its label does not."""
    for chip in chips:
        if chip.label in HEADER_LABELS:
            return chip
    if unopened := [f"gpiochip{chip.number}" for chip in chips if chip.label is None]:
        raise PartError(f"lgpio cannot open {', '.join(unopened)}", JOIN_GPIO)
    found = ", ".join(f"{chip.number} is {chip.label}" for chip in chips) or "there is no chip"
    raise PartError(
        f"no GPIO chip has the label of a Pi's header ({found})",
        "Find the header with gpiodetect, and set chip under [pins].",
    )


def load_lgpio(work_dir: Path) -> Any:
    _place_pipe(work_dir)
    try:
        import lgpio
    except ImportError as error:
        raise PartError(f"lgpio is not installed ({error})", GET_LGPIO) from error
    except OSError as error:
        cause = f"lgpio cannot make its pipe in {os.environ['LG_WD']}"
        raise PartError(cause, "Point LG_WD at a directory this user can write to.") from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise PartError(
            "the installed lgpio is an empty placeholder", f"Uninstall it with pip. {GET_LGPIO}"
        )
    return lgpio


def _place_pipe(work_dir: Path) -> None:
    """Sets LG_WD, where importing lgpio makes a FIFO. By default it uses the working directory."""
    if os.environ.get("LG_WD"):
        return
    try:
        work_dir.mkdir(parents=True, exist_ok=True)
        writable = os.access(work_dir, os.W_OK)
    except OSError:
        writable = False
    if not writable:  # a read-only disk must not cost the buttons too
        work_dir = Path(tempfile.mkdtemp(prefix="tablepop-"))
    os.environ["LG_WD"] = str(work_dir.absolute())


def _label(lgpio: Any, number: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(number)
    except lgpio.error:
        return None
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def _open_on_pi(name: str, chip: int | None, work_dir: Path) -> Factory:
    if board_model() is None:
        raise NoPi(f"this machine is not a Raspberry Pi, so {name} has no pins to open")
    return _open_lgpio(chip, work_dir) if name == "lgpio" else _open_rpigpio(chip, work_dir)


def _open_lgpio(chip: int | None, work_dir: Path) -> Factory:
    lgpio = load_lgpio(work_dir)
    from gpiozero.pins.lgpio import LGPIOFactory

    number = header_chip(list_chips(work_dir)).number if chip is None else chip
    if _label(lgpio, number) is None:
        raise PartError(
            f"lgpio cannot open gpiochip{number}", f"Check chip under [pins]. {JOIN_GPIO}"
        )
    factory = LGPIOFactory(chip=number)
    if factory.chip != number:
        factory.close()
        raise PartError(
            f"gpiozero opened gpiochip{factory.chip} when asked for gpiochip{number}",
            "Install gpiozero 2.0.1.post3 or later in the venv.",
        )
    return factory


def _open_rpigpio(chip: int | None, work_dir: Path) -> Factory:
    _place_pipe(work_dir)  # rpi-lgpio imports lgpio
    if chip is not None:
        os.environ["RPI_LGPIO_CHIP"] = str(chip)
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()
