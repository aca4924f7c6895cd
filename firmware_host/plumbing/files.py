"""Reads a file that someone named, whatever it turns out to be, and writes one safely."""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from games.errors import BadInput
from games.text import MAX_BYTES, clean

# Every draft is named as the first of these. Release 0.1.0 also left the others.
DRAFTS = (".*.part*", ".upload.zip", ".restore-draft", ".draft.sqlite3*", ".twin.sqlite3*")
# What Windows refuses in a file's name: some signs, a dot or space at the end, and devices' names.
_NOT_ON_WINDOWS = r'(?i)[<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).'
_STAND_INS = 0xF000  # private characters, as Cygwin and WSL use for the same purpose


def name_on_disk(name: str) -> str:
    """A file name that this system allows. So a deck may be called "Who's there?" on any."""
    if sys.platform == "win32":
        name = re.sub(_NOT_ON_WINDOWS, lambda sign: chr(_STAND_INS + ord(sign[0])), name)
    return name


def name_as_given(name: str) -> str:
    """Undoes `name_on_disk`."""
    if sys.platform == "win32":
        name = name.translate({_STAND_INS + sign: sign for sign in range(32, 127)})
    return name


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
            hand_over(file.fileno(), path.parent, 0o644)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def move(source: Path, target: Path) -> None:
    """Renames, and syncs before and after, so that a power cut cannot reorder two moves."""
    if source.is_file() and not source.is_symlink():
        sync(source)
    source.replace(target)
    for folder in {source.parent, target.parent}:
        sync(folder)


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of files, is on the disk."""
    windows = sys.platform == "win32"  # it syncs no folder, and a file only if open for writing
    if not (windows and path.is_dir()):
        descriptor = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove_drafts(folder: Path) -> None:
    """Deletes what a kill left half written in a data folder. Call it with the folder locked."""
    for pattern in (*DRAFTS, "decks/*/.*.part"):
        for draft in folder.glob(pattern):
            with suppress(OSError):
                if draft.is_dir():
                    shutil.rmtree(draft)
                else:
                    draft.unlink()


def check_folder(folder: Path) -> None:
    """Raises BadInput if a file stands in this folder's way. It need not exist."""
    for place in (folder, *folder.parents):
        if os.path.isfile(place):  # noqa: PTH113 - Path.is_file raises where it may not look
            raise BadInput(f"{place} is not a folder")


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        hand_over(folder, folder.parent, 0o755)


def digest(*parts: bytes) -> str:
    """The SHA-256 of these bytes, in hex."""
    from hashlib import sha256  # it loads OpenSSL, which a box with its extras off never needs

    hashed = sha256()
    for part in parts:
        hashed.update(part)
    return hashed.hexdigest()


def hand_over(made: Path | int, folder: Path, mode: int | None = None) -> None:
    """Gives a new file to the folder's owner, so that the service can use what sudo made there."""
    if sys.platform == "win32":
        return
    owner = folder.stat()
    # Through a descriptor, so that root follows no link that was put in the file's place.
    descriptor = os.dup(made) if isinstance(made, int) else os.open(made, os.O_NOFOLLOW)
    try:
        with suppress(PermissionError):  # only root may give files away, and FAT has no owners
            if mode:
                os.fchmod(descriptor, mode)
            os.fchown(descriptor, owner.st_uid, owner.st_gid)
    finally:
        os.close(descriptor)


def file_error(path: Path, error: OSError) -> BadInput:
    """What the system said about a path, as one plain line."""
    advice = "" if sys.platform == "win32" else "; try again with sudo"
    causes: dict[type[OSError], str] = {
        FileNotFoundError: "no such file",
        IsADirectoryError: "this is a folder, not a file",
        NotADirectoryError: "part of this path is a file, not a folder",
        FileExistsError: "part of this path is a file, not a folder",
        PermissionError: f"permission denied{advice}",
    }
    cause = causes.get(type(error)) or (error.strerror or str(error)).lower()
    return BadInput(f"{clean(str(path))}: {cause}")
