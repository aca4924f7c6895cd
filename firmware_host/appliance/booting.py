"""The jobs that root's scripts in systemd/ leave to Python. It is no command for users."""

import re
import time
from pathlib import Path

import click

from drivers.backend import open_factory
from drivers.panel import Panel, PanelWiring
from firmware_host.drawing.canvas import WIDTH, Canvas
from firmware_host.plumbing.files import read_file
from firmware_host.settings import Settings, places, salvage_settings
from games.errors import BadInput, Illegal
from games.text import decode

STEP = re.compile(r"^Step (\d+) of (\d+): (.*)", re.MULTILINE)  # as install.sh prints it
ANY_FREE_PORT = "32768-60999"  # where Linux finds one


@click.group()
def booting() -> None:
    """Jobs for the scripts that install and start Tablepop."""


@booting.command()
def port() -> None:
    """Print the port that phones use, for the firewall."""
    click.echo(_settings().phones.port or ANY_FREE_PORT)


@booting.command()
def hdmi() -> None:
    """Fail unless the settings ask for a picture on the HDMI port."""
    raise SystemExit(0 if _settings().hdmi else 1)


@booting.command()
@click.argument("file", type=Path)
def new_pin(file: Path) -> None:
    """Give the family lock the PIN that is written in a file."""
    from firmware_host.core.family_lock import set_pin  # the core is slow to load

    try:
        set_pin(places.data_dir(None), decode(read_file(file, 2**10), file.name).strip())
    except (BadInput, Illegal) as refusal:
        raise SystemExit(f"The PIN is unchanged. {refusal}.") from None
    click.echo("The family lock has its new PIN.")


@booting.command()
@click.argument("steps", type=Path)
@click.argument("settings_file", type=Path)
def progress(steps: Path, settings_file: Path) -> None:
    """Show on the panel the last step that the installer has printed to a file, until stopped."""
    settings, _ = salvage_settings(settings_file)
    pins = open_factory(settings.pins.backend, settings.pins.chip, steps.parent)
    panel, began = Panel(PanelWiring.of(settings.panel), pins, time.monotonic), time.monotonic()
    while True:
        printed = steps.read_text(errors="replace")
        panel.show(progress_frame(printed, int(time.monotonic() - began)).image)
        panel.update()
        time.sleep(1)


def progress_frame(printed: str, seconds: int) -> Canvas:
    """The clock is there to show that a long step has not hung."""
    number, steps, doing = [("0", "1", "Getting ready"), *STEP.findall(printed)][-1]
    canvas = Canvas()
    top = canvas.header("Installing Tablepop")
    canvas.centred(top + 6, doing)
    canvas.outline(0, top + 22, WIDTH, 10)
    canvas.fill(2, top + 24, (WIDTH - 4) * int(number) // (int(steps) + 1), 6)
    canvas.footer("Leave it on", f"{seconds // 60}:{seconds % 60:02}")
    return canvas


def _settings() -> Settings:
    return salvage_settings(places.config_file(None))[0]


if __name__ == "__main__":
    booting()
