"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])

# Click checks nothing here: the readers say what is wrong with a path, in one line.
ANY_PATH = click.Path(path_type=Path, readable=False)


def place_options(command: Command) -> Command:
    """Adds --config and --data-dir, passed as `config` and `data_dir`."""
    config = click.option(
        "--config", type=ANY_PATH, metavar="FILE", help="Read the settings from this TOML file."
    )
    data_dir = click.option(
        "--data-dir", type=ANY_PATH, metavar="DIR", help="Keep games and decks in this folder."
    )
    return config(data_dir(command))
