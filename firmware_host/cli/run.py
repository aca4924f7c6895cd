"""`tablepop run`: the daemon on real parts."""

import logging
import os
from contextlib import ExitStack, closing
from typing import Any

import click
from gpiozero import Factory
from msgspec.structs import replace

from drivers import NoPi
from drivers.backend import open_factory
from drivers.panel import PanelWiring
from firmware_host.build import Launch, World, build
from firmware_host.cli.launching import (
    launch_options,
    next_launch,
    read_launch,
    run_until_stopped,
    start_logging,
)
from firmware_host.restart import boot_id
from games.errors import BadInput


@click.command()
@launch_options
@click.option("--appliance", is_flag=True, help="Report bad files on the panel, and start anyway.")
def run(**flags: Any) -> None:
    """Play on a Raspberry Pi, with real buttons and a real panel, or on its HDMI port."""
    given = read_launch(**flags)
    hdmi = given.settings.hdmi
    launch: Launch | None = replace(
        given, first_boot_check=True, hdmi=hdmi, phones=given.phones or hdmi
    )
    start_logging()
    while launch:
        launch = _run_once(launch)


def _run_once(launch: Launch) -> Launch | None:
    factory = None
    with ExitStack() as parts:
        try:
            if launch.settings.box:
                factory = parts.enter_context(closing(_open_pins(launch)))
            world = World(evdev=_evdev, boot=boot_id())
            built = parts.enter_context(build(launch, factory, world))
        except Exception as error:
            if launch.appliance and "NOTIFY_SOCKET" in os.environ:  # so nobody is at a shell
                _tell_the_table(error, launch, factory)
            raise
        if speaker := launch.settings.speaker():
            built.voice.use_speaker(speaker)
        run_until_stopped(built.daemon)
        # systemd has been told that we are stopping, and starts another process by itself.
        return None if "NOTIFY_SOCKET" in os.environ else next_launch(launch, built)


def _evdev() -> Any:
    from drivers.handsets import load_evdev  # after the first frame

    return load_evdev()


def _open_pins(launch: Launch) -> Factory:
    pins = launch.settings.pins
    try:
        return open_factory(pins.backend, pins.chip, launch.data_dir)
    except NoPi as error:
        raise BadInput(f"{error}: run `tablepop sim` to play on this computer") from None


def _tell_the_table(error: Exception, launch: Launch, factory: Factory | None) -> None:
    from firmware_host.appliance.cannot_start import StartFailure

    failure = StartFailure(error, factory)
    logging.error("cannot start: %s", failure.cause)
    failure.show(PanelWiring.of(launch.settings.panel), launch.settings.pins.buzzer)
