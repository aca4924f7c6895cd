"""Reads a file that someone named, whatever it turns out to be."""

from pathlib import Path

from games.errors import BadInput
from games.text import MAX_BYTES, clean


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """All of a file or pipe. Reading stops at the limit, so an endless one is refused too."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise file_error(path, error) from None
    if len(data) > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit / 2**10:g} KB"
        raise BadInput(f"{clean(str(path))}: larger than the limit of {size}")
    return data


def file_error(path: Path, error: OSError) -> BadInput:
    """What the system said about a path, as one plain line."""
    causes: dict[type[OSError], str] = {
        FileNotFoundError: "no such file",
        IsADirectoryError: "this is a folder, not a file",
        PermissionError: "permission denied; try again with sudo",
    }
    cause = causes.get(type(error)) or (error.strerror or str(error)).lower()
    return BadInput(f"{clean(str(path))}: {cause}")
