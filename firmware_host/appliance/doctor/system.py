"""Checks the system and its disk: that a game can run, and that a saved one will be kept."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from drivers import PartError
from firmware_host.appliance.health import forgetful, is_voltage_low, voltage_alarm
from firmware_host.store import history, recovery
from firmware_host.store.database import FILE, Rows
from firmware_host.store.journal import replays
from games.errors import BadInput
from games.rules import Game, listed
from games.text import clean

SERVICE = "tablepop"  # the unit, and its user
CORRECT_IT = "Correct that, and start Tablepop again."
BOOT_CONFIG = "/boot/firmware/config.txt"
BROWSER = ("cage", "chromium")
BROWSER_NEEDS_KB = 700_000  # a board of 1 GB reports more than this, and one of 512 MB less


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    topic: str
    words: str
    mend: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<5} {self.topic:<12} {clean(self.words)}"
        return f"{line}\n{'Mend:':>11}        {clean(self.mend)}" if self.mend else line


def fine(topic: str, words: str) -> Finding:
    return Finding("ok", topic, words)


def warning(topic: str, words: str, mend: str) -> Finding:
    return Finding("warn", topic, words, mend)


def fault(topic: str, words: str, mend: str) -> Finding:
    return Finding("FAIL", topic, words, mend)


def broken(topic: str, error: PartError) -> Finding:
    return fault(topic, str(error), error.mend)


class User(NamedTuple):
    name: str
    uid: int
    groups: list[int]

    def may_write(self, path: Path) -> bool:
        """Whether the file's mode lets this user in. os.access would answer for doctor's user."""
        info = path.stat()
        shift = 6 if info.st_uid == self.uid else 3 if info.st_gid in self.groups else 0
        return self.uid == 0 or (info.st_mode >> shift) & 0o6 == 0o6


class System(NamedTuple):
    """The machine's files and service. Tests give it another root."""

    root: Path = Path("/")

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> bytes:
        """A file's content, or nothing if it cannot be had."""
        try:
            return self.path(name).read_bytes()
        except OSError:
            return b""

    def boot_settings(self, key: str) -> list[str]:
        """The values that config.txt gives `key` for every model, in order."""
        values, applies = [], True
        for line in self.read(BOOT_CONFIG).decode(errors="replace").splitlines():
            name, _, value = line.partition("#")[0].strip().partition("=")
            if name.startswith("["):
                applies = name == "[all]"
            elif applies and name == key:
                values.append(value)
        return values

    def parameters(self) -> dict[str, str]:
        """The dtparam settings, under their short names: i2c_arm_baudrate is i2c_baudrate."""
        return parse_options(",".join(self.boot_settings("dtparam")).replace("i2c_arm", "i2c"))

    def service_state(self) -> str | None:
        """Such as "active" or "failed"; None where it is not installed."""
        if not self.path(f"/etc/systemd/system/{SERVICE}.service").exists():
            return None
        try:
            answer = subprocess.run(["systemctl", "is-active", SERVICE], capture_output=True)
        except OSError:
            return "unknown"
        return answer.stdout.decode().strip() or "unknown"


def check_supply(system: System) -> Iterator[Finding]:
    if is_voltage_low(alarm := voltage_alarm(system.root)):
        yield warning("power", "the voltage is low", "Use a stronger supply or a shorter lead.")
    elif alarm:
        yield fine("power", "enough, at this moment")


def check_hdmi(system: System) -> Iterator[Finding]:
    """Checks what the setting hdmi needs: a browser, the memory for it, and a TV."""
    if lacking := [name for name in BROWSER if not system.path(f"/usr/bin/{name}").exists()]:
        mend = "Give the Pi the internet and restart it, or run the installer."
        yield fault("hdmi", f"it needs {listed(lacking)}, not yet installed", mend)
    memory = re.search(rb"MemTotal: *(\d+) kB", system.read("/proc/meminfo"))
    if memory and int(memory[1]) < BROWSER_NEEDS_KB:
        mend = "Use a Pi 4 or 5, or take hdmi out of the settings and use the TV's own browser."
        yield warning("hdmi", "this Pi has too little memory for a browser", mend)
    sockets = system.root.glob("sys/class/drm/card*-HDMI-A-*/status")
    if any(socket.read_bytes().strip() == b"connected" for socket in sockets):
        yield fine("hdmi", "a TV is plugged in")
    else:
        yield warning("hdmi", "no TV answers", "Check the lead, and switch the TV on.")


def parse_options(text: str) -> dict[str, str]:
    """Parses a list such as a=1,b in config.txt, where a name alone means "on"."""
    pairs = (option.strip().partition("=") for option in text.split(","))
    return {name: value or "on" for name, _, value in pairs}


def daemon_user(installed: bool) -> User:
    """Who runs the daemon: the service's user if there is one, else whoever is asking."""
    if sys.platform == "win32":
        return User("this user", 0, [])  # it has no modes to go by
    import pwd

    try:
        entry = pwd.getpwnam(SERVICE) if installed else pwd.getpwuid(os.geteuid())
    except KeyError:
        return User("this user", os.geteuid(), [os.getegid(), *os.getgroups()])
    # A group just joined counts for a service at once, but for a person only after a new login.
    groups = os.getgrouplist(entry.pw_name, entry.pw_gid) if installed else os.getgroups()
    return User(entry.pw_name, entry.pw_uid, [entry.pw_gid, *groups])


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
    if sys.platform != "win32" and os.statvfs(nearest).f_flag & os.ST_RDONLY:
        mend = "Mount it read-write. A card that went read-only by itself is failing: replace it."
        return fault("saves", f"{folder} is on a read-only disk", mend)
    if shutil.disk_usage(nearest).free < ROOM_BYTES:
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


def check_games(folder: Path, rules: Mapping[str, type[Game]]) -> Iterator[Finding]:
    """Reads every row of the store and its snapshot. It says nothing where none is stored."""
    try:
        yield from _check_store(folder, rules)
    except BadInput as error:
        if os.access(folder, os.R_OK) and folder.is_dir():  # or check_saves has said why
            yield fault("games", str(error), "Restart Tablepop, or restore a backup.")
    for file in sorted(folder.glob("damaged-*.sqlite3")) if os.access(folder, os.R_OK) else ():
        cost = ""
        with suppress(OSError, ValueError):
            cost = file.with_suffix(".txt").read_text(encoding="utf-8").strip()
        mend = f"Take a backup: the card may be failing. To end this warning, delete {file.stem}.*"
        yield warning("games", f"{file.name} was set aside. {cost}", mend)


def check_files(
    folder: Path, rules: Mapping[str, type[Game]], problems: Sequence[str]
) -> list[Finding]:
    """All that a running daemon can check with no box. `problems` are its settings'."""
    found = [fault("settings", problem, CORRECT_IT) for problem in problems]
    found = found or [fine("settings", "read without trouble")]
    found.append(check_saves(System(), daemon_user(installed=False), folder))
    return [*found, *check_games(folder, rules)]


def _check_store(folder: Path, rules: Mapping[str, type[Game]]) -> Iterator[Finding]:
    def look(rows: Rows) -> tuple[int, list[str]]:
        recovery.check_all(rows)
        refused = (s for s in rows.games() if s.unfinished and not replays(s, rules))
        return len(rows.numbers()), [f"game {saved.id}" for saved in refused]

    (games, unplayable), cost = history.read(folder, look)
    if cost:
        mend = "Run tablepop backup, and then tablepop restore, on a new card if you can."
        yield fault("games", f"{FILE} is damaged. {cost}", mend)
    elif (snapshot := recovery.snapshot_of(folder)).exists() and not recovery.is_sound(snapshot):
        mend = "The next game makes a new one. Take a backup: the card may be failing."
        yield warning("games", f"{games} stored, but {snapshot.name} is damaged", mend)
    elif not recovery.is_new(folder):
        yield fine("games", f"{games} stored")
    if unplayable:
        words = f"the rules refuse a move of {listed(unplayable)}, which cannot be resumed"
        yield warning("games", words, "Start a new game. tablepop export still prints the old.")
