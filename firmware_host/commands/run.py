"""`tablepop run`: the daemon on real parts."""

from contextlib import closing
from typing import Any

import click
from msgspec.structs import replace

from drivers.backend import open_factory
from drivers.errors import NoPi
from firmware_host.build import World, build
from firmware_host.commands.launching import (
    launch_options,
    read_launch,
    run_until_stopped,
    start_logging,
)
from games.errors import BadInput


@click.command()
@launch_options
@click.option("--appliance", is_flag=True, help="Report bad files on the panel, and start anyway.")
def run(**flags: Any) -> None:
    """Play on a Raspberry Pi, with real buttons and a real panel."""
    launch = replace(read_launch(**flags), first_boot_check=True)
    pins = launch.settings.pins
    start_logging()
    try:
        factory = open_factory(pins.backend, pins.chip, launch.data_dir)
    except NoPi as error:
        raise BadInput(f"{error}: run `tablepop sim` to play on this computer") from None
    with closing(factory), build(launch, factory, World()) as built:
        run_until_stopped(built.daemon)
