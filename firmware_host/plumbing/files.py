"""Reads a file that someone named, whatever it turns out to be, and writes one safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def write_file(path: Path, data: bytes) -> None:
    """Leaves the old file or the new one, never a part, even if the power goes."""
    _make_folder(path.parent)
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            _share(file.fileno(), path.parent, 0o644)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with _opened(path.parent) as folder:
        os.fsync(folder)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        with _opened(folder) as made:
            _share(made, folder.parent, 0o755)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _share(descriptor: int, parent: Path, mode: int) -> None:
    """What sudo makes in the service's folder must be the service's, whatever root's umask."""
    owner = parent.stat()
    with suppress(PermissionError):  # only root may give files away, and FAT has no owners
        os.fchmod(descriptor, mode)
        os.fchown(descriptor, owner.st_uid, owner.st_gid)


def file_error(path: Path, error: OSError) -> BadInput:
    """What the system said about a path, as one plain line."""
    causes: dict[type[OSError], str] = {
        FileNotFoundError: "no such file",
        IsADirectoryError: "this is a folder, not a file",
        NotADirectoryError: "part of this path is a file, not a folder",
        FileExistsError: "part of this path is a file, not a folder",
        PermissionError: "permission denied; try again with sudo",
    }
    cause = causes.get(type(error)) or (error.strerror or str(error)).lower()
    return BadInput(f"{clean(str(path))}: {cause}")
