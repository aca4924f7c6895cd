"""`tablepop sim`: the daemon on virtual parts, with the table in a browser."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from msgspec.structs import replace

from drivers import PartError
from firmware_host.build import Launch, World, build
from firmware_host.cli.launching import (
    launch_options,
    next_launch,
    open_browser,
    read_launch,
    run_until_stopped,
    start_logging,
)
from firmware_host.sim.parts import MOST_PADS, USUAL_PORT, virtual_parts
from firmware_host.voice.engines import find_engine


@click.command()
@launch_options
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="PORT",
    help=f"For the table's page. By default {USUAL_PORT}, or a free one if that is taken.",
)
@click.option("--no-browser", is_flag=True, help="Only print the table's address.")
@click.option(
    "--pads",
    type=click.IntRange(0, MOST_PADS),
    default=0,
    metavar="N",
    help="Start with this many virtual pads plugged in.",
)
def sim(port: int | None, no_browser: bool, pads: int, **flags: Any) -> None:
    """Play on this computer, on a virtual box in the browser."""
    launch: Launch | None = read_launch(**flags)
    start_logging()

    def announce(address: str, data_dir: Path) -> None:
        nonlocal port, no_browser
        click.echo(f"The table is at {address} (Ctrl-C stops it)")
        _look_for_a_voice(data_dir)
        if not no_browser:
            open_browser(address)
        port, no_browser = urlsplit(address).port, True  # after a restore, that page carries on

    while launch:
        launch = _play(launch, port, pads, announce)


def _play(
    given: Launch, port: int | None, pads: int, announce: Callable[[str, Path], None]
) -> Launch | None:
    with ExitStack() as stack:
        parts = stack.enter_context(virtual_parts(given.settings))
        launch = replace(given, settings=parts.settings)
        world = World(parts.clock, radio=parts.radio)
        built = stack.enter_context(build(launch, parts.pins.factory, world))
        from firmware_host.sim.server import serving  # the first frame need not wait for aiohttp

        address = stack.enter_context(serving(parts, built, port, pads))
        built.daemon.jobs.submit(announce, address, launch.data_dir)  # once Ctrl-C stops it cleanly
        run_until_stopped(built.daemon)
        return next_launch(given, built)


def _look_for_a_voice(data_dir: Path) -> None:
    try:
        find_engine(data_dir).close()
    except PartError as missing:
        click.echo(f"The box cannot talk yet: {missing}. {missing.mend}")
