"""tablepop doctor: check the set-up and each part; record and replay the popper."""

import os
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from drivers import PartError
from drivers.backend import open_factory
from drivers.handsets import GET_EVDEV, load_evdev
from firmware_host.appliance.doctor.checkup import Checkup
from firmware_host.appliance.doctor.parts import (
    Trace,
    echo_keys,
    read_trace,
    record_edges,
    report,
    save_trace,
)
from firmware_host.appliance.doctor.system import SERVICE, System
from firmware_host.cli.options import ANY_PATH, place_options
from firmware_host.plumbing.files import file_error
from firmware_host.settings import Settings, load_settings, places
from games.errors import BadInput
from games.text import clean

SYSTEM = System()


@click.command()
@click.option("--record", type=ANY_PATH, metavar="FILE", help="Save the popper's edges in FILE.")
@click.option(
    "--shakes",
    type=click.IntRange(0, 100),
    default=3,
    show_default=True,
    help="How many shakes you will record; 0 for knocks alone.",
)
@click.option(
    "--seconds",
    type=click.IntRange(1, 600),
    default=15,
    show_default=True,
    help="How long to record, or to echo keys.",
)
@click.option("--replay", type=ANY_PATH, metavar="FILE", help="Count the rolls in a recording.")
@click.option("--keys", is_flag=True, help="Echo the keys of the USB handsets.")
@place_options
def doctor(
    record: Path | None,
    shakes: int,
    seconds: int,
    replay: Path | None,
    config: Path | None,
    data_dir: Path | None,
    keys: bool,
) -> None:
    """Check the set-up and each part, and say how to mend what is wrong."""
    if record and replay:
        raise BadInput("choose either --record or --replay")
    if keys and (record or replay):
        raise BadInput("use --keys by itself")
    # lgpio's pipe gets a folder of its own: beside the daemon's it would replace that one.
    with TemporaryDirectory(prefix="tablepop-") as scratch:
        if record:
            settings = load_settings(places.config_file(config))
            passed = _print_trace(
                _record(record.absolute(), shakes, seconds, settings, Path(scratch))
            )
        elif replay:
            passed = _print_trace(read_trace(replay))
        elif keys:
            passed = _echo_keys(load_settings(places.config_file(config)), seconds)
        else:
            passed = _print_findings(Checkup(SYSTEM, config, Path(scratch)), data_dir)
    sys.exit(0 if passed else 1)


def _print_findings(checkup: Checkup, data_dir: Path | None) -> bool:
    verdicts = set()
    for finding in checkup.findings(data_dir):
        click.echo(finding)
        verdicts.add(finding.verdict)
    return "FAIL" not in verdicts


def _echo_keys(settings: Settings, seconds: int) -> bool:
    if SYSTEM.service_state() == "active":  # and their keys may be votes
        raise BadInput(f"the service holds the handsets: first sudo systemctl stop {SERVICE}")
    if (evdev := load_evdev()) is None:
        raise PartError("evdev is not installed", GET_EVDEV)
    click.echo(f"Press keys for {seconds} s.")
    heard = False
    for line in echo_keys(settings.handsets.kinds, evdev, SYSTEM, seconds):
        click.echo(line)
        heard = True
    if not heard:
        click.echo("No handset was found. Is it plugged in, and is this run with sudo?")
    return heard


def _print_trace(trace: Trace) -> bool:
    click.echo("\n".join(report(trace)))
    return bool(trace.edges_s) and trace.is_read_rightly()


def _record(file: Path, shakes: int, seconds: int, settings: Settings, scratch: Path) -> Trace:
    pins = settings.pins
    if pins.shake is None:
        raise BadInput("the settings say that no shake sensor is fitted")
    if SYSTEM.service_state() == "active":
        raise BadInput(f"the service holds the sensor's pin: first sudo systemctl stop {SERVICE}")
    _check_target(file)
    with closing(open_factory(pins.backend, pins.chip, scratch)) as factory:
        task = f"Shakes to make: {shakes}, 2 s apart" if shakes else "Knock, but do not shake"
        click.echo(f"Recording for {seconds} s. {task}.")
        edges = record_edges(factory, pins.shake, seconds)
    trace = Trace("From tablepop doctor.", shakes, settings.popper.sensitivity, edges)
    try:
        save_trace(file, trace)
    except OSError as error:
        raise file_error(file, error) from None
    return trace


def _check_target(file: Path) -> None:
    """Refuses a file that cannot be written, before anyone has shaken for nothing."""
    if os.path.lexists(file):
        raise BadInput(f"{clean(str(file))}: this exists already; choose a new name")
    if not os.access(file.parent, os.W_OK):
        raise BadInput(f"{clean(str(file.parent))}: not a folder that this user can write to")
