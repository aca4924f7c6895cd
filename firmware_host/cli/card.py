"""`tablepop card`: makes a card that installs or updates Tablepop when the Pi starts."""

from contextlib import ExitStack
from pathlib import Path

import click

from firmware_host import __version__
from firmware_host.appliance.bundle import ABOUT_BYTES
from firmware_host.appliance.card import FOLDER, PRESETS, write_card


@click.command()
@click.argument("boot", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--build",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    required=True,
    help="What you are building.",
)
def card(boot: Path, build: str) -> None:
    """Put Tablepop on a card for a Pi, or update the one that is there.

    BOOT is the drive called bootfs, on a card that Raspberry Pi Imager has written with
    Raspberry Pi OS Lite (64-bit).
    """
    bar = click.progressbar(length=ABOUT_BYTES, label="Fetching what the Pi needs", show_eta=False)
    with ExitStack() as shown:

        def arrived(count: int) -> None:
            if not bar.entered:  # only now, so that a refusal comes with no bar
                shown.enter_context(bar)
            bar.update(count)

        notes = write_card(boot, build, arrived)
        arrived(ABOUT_BYTES)
    click.echo(f"Tablepop {__version__} is on the card, for the {build} build.")
    for note in notes:
        click.echo(note)
    click.echo("Eject the card, put it in the Pi and switch on. Installing takes some minutes.")
    click.echo(f"If no game comes up, read {FOLDER}/log.txt on this drive.")
