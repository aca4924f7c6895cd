"""Checks that a saved game will still be there tomorrow."""

import os
import shlex
from pathlib import Path

from firmware_host.appliance.doctor.findings import Finding, fault, fine, warning
from firmware_host.appliance.doctor.system import System, User
from firmware_host.appliance.mounts import forgetful

ROOM_BYTES = 10 * 2**20
OFF_THE_OVERLAY = (
    "Turn the overlay off in sudo raspi-config, or give saves a partition of their own and set "
    "overlayroot=tmpfs:recurse=0 in cmdline.txt: without recurse=0 the overlay covers that too."
)


def check_saves(system: System, user: User, folder: Path) -> Finding:
    try:
        return _check(system, user, folder)
    except OSError as error:
        mend = "Run doctor with sudo, or choose another folder with --data-dir."
        return fault("saves", f"{folder}: {error.strerror}", mend)


def _check(system: System, user: User, folder: Path) -> Finding:
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    if not nearest.is_dir():
        return fault("saves", f"{nearest} is not a folder", "Move it away, or use --data-dir.")
    if kind := forgetful(folder, os.fsdecode(system.read("/proc/self/mounts"))):
        mend = OFF_THE_OVERLAY if kind == "overlay" else "Choose a folder on the card or a disk."
        return warning("saves", f"{folder} is on {kind}: games are lost at power-off", mend)
    disk = os.statvfs(nearest)
    if disk.f_flag & os.ST_RDONLY:
        mend = "Mount it read-write. A card that went read-only by itself is failing: replace it."
        return fault("saves", f"{folder} is on a read-only disk", mend)
    if disk.f_bavail * disk.f_frsize < ROOM_BYTES:
        return fault("saves", f"the disk under {folder} is full", "Make room: try sudo apt clean.")
    return _check_owner(user, folder, nearest)


def _check_owner(user: User, folder: Path, nearest: Path) -> Finding:
    quoted = shlex.quote(str(folder))
    # Decks lie in a folder below, and are only read: root may own those.
    files = [path for path in folder.glob("*") if path.is_file()]
    for path in (nearest, *files):
        if not user.may_write(path):
            mend = f"Run: sudo mkdir -p {quoted} && sudo chown -R {user.name}: {quoted}"
            return fault("saves", f"{user.name} may not write to {path}", mend)
    return fine("saves", str(folder))
