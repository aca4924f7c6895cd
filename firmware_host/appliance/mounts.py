"""Whether saves lie on a file system that forgets them at power-off."""

import re
from pathlib import Path

IN_MEMORY = {"overlay", "tmpfs", "ramfs"}


def forgetful(path: Path, mounts_text: str | None = None) -> str | None:
    """The kind of file system under `path`, if writes there succeed but do not last.

    `mounts_text` is in the form of /proc/self/mounts, which is read by default.
    """
    lines = (_mount_table() if mounts_text is None else mounts_text).split("\n")
    rows = (line.split(" ") for line in lines)
    # Of two mounts at one place, the later covers the earlier.
    kinds = {Path(_unescape(row[1])): row[2] for row in rows if len(row) >= 3}
    path = path.resolve()
    kind = next((kinds[place] for place in (path, *path.parents) if place in kinds), None)
    return kind if kind in IN_MEMORY else None


def _mount_table() -> str:
    try:
        return Path("/proc/self/mounts").read_text(errors="surrogateescape")
    except OSError:  # not Linux
        return ""


def _unescape(mount_point: str) -> str:
    """The kernel writes spaces and the like in octal."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), mount_point)
