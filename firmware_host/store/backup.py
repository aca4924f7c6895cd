"""The backup file, a zip of games, memories and decks: writing one, and reading one with care.

docs/formats.md has its format.
"""

import io
import os
import stat
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from firmware_host.plumbing.files import file_error, name_as_given, read_file
from firmware_host.store import history, recovery
from firmware_host.store.database import FILE, Rows
from firmware_host.store.recovery import DECKS
from firmware_host.store.saved import Saved
from games.errors import BadInput
from games.text import MAX_BYTES, clean, quoted

FORMAT = 1
MANIFEST, GAMES, MEMORY, SEEN = "tablepop-backup.json", "games.jsonl", "memory.json", "seen.json"
PRIVATE = ("phone", "wifi", "clearing")  # memories whose keys begin so never leave their box
MOST_BYTES = 64 * 2**20
MOST_UNPACKED = 256 * 2**20
MOST_JSON = 4 * 2**20  # one game, or one of the other JSON files
MOST_FILES = 1000
MOST_GAMES = 100_000
MOST_INDEX = 2**20  # of the zip's list of files, which costs ten times its size to parse
FOREIGN = "this is not a Tablepop backup"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)

T = TypeVar("T")
GameNumber = Annotated[int, Meta(ge=0, lt=2**31)]


class Manifest(Struct, frozen=True):
    format: int
    games: int
    decks: tuple[str, ...]  # paths in the zip
    latest: GameNumber = 0
    played: GameNumber = 0
    lost: tuple[str, ...] = ()  # what damage had taken from the store

    def __str__(self) -> str:
        decks = sum(not Path(deck).name.startswith(".") for deck in self.decks)
        return f"{self.games} game{'s' * (self.games != 1)} and {decks} deck{'s' * (decks != 1)}"


def write_backup(folder: Path, out: IO[bytes]) -> Manifest:
    """Writes all that is stored, from any thread or process, even during play. Raises BadInput."""
    decks = dict(_decks(folder))

    def pack(rows: Rows) -> Manifest:
        out.seek(0)  # damage may have cut an earlier try short
        out.truncate()
        games, stamp = 0, rows.stamp()
        rows.check()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
            with zipped.open(GAMES, "w") as lines:
                for saved in rows.games():
                    lines.write(_json(saved) + b"\n")
                    games, stamp = games + 1, replace(stamp, latest=max(stamp.latest, saved.id))
            memory = {k: value for k, value in rows.memory().items() if not k.startswith(PRIVATE)}
            zipped.writestr(MEMORY, _json(memory))
            zipped.writestr(SEEN, _json(rows.seen()))
        return Manifest(FORMAT, games, tuple(decks), stamp.latest, stamp.played)

    manifest, cost = history.read(folder, pack)
    if not decks and recovery.is_new(recovery.place(folder, FILE).parent):
        raise BadInput(f"there is nothing to back up in {folder}")
    manifest = replace(manifest, lost=(cost,) if cost else ())
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as zipped:
        for name, path in decks.items():
            zipped.writestr(name, read_file(path))
        zipped.writestr(MANIFEST, _json(manifest))
        check_size(zipped.infolist())
    if out.tell() > MOST_BYTES or manifest.games > MOST_GAMES:
        raise BadInput(f"a backup holds {MOST_BYTES // 2**20} MB and {MOST_GAMES:,} games at most")
    return manifest


def write_backup_file(folder: Path, file: Path) -> Manifest:
    try:
        with file.open("w+b") as out:
            return write_backup(folder, out)
    except OSError as error:
        raise file_error(file, error) from None


def check_size(files: list[zipfile.ZipInfo]) -> None:
    """The same limits for writing as for reading, so that no backup is made that cannot be used."""
    if len(files) > MOST_FILES:
        raise BadInput(f"a backup holds {MOST_FILES:,} files at most")
    if sum(file.file_size for file in files) > MOST_UNPACKED:
        raise BadInput(f"a backup unpacks to {MOST_UNPACKED // 2**20} MB at most")


def _json(value: Any) -> bytes:
    text = msgspec.json.encode(value)
    if len(text) >= MOST_JSON:
        raise BadInput(f"no game or list in a backup may pass {MOST_JSON // 2**20} MB")
    return text


def _decks(folder: Path) -> Iterator[tuple[str, Path]]:
    """Hidden files are caches and drafts, except those that say how a deck is to be read."""
    top = recovery.place(folder, DECKS)
    try:
        for game in sorted(top.iterdir()) if top.is_dir() else ():
            for path in sorted(game.iterdir()) if game.is_dir() else ():
                if path.is_file() and (path.name[0] != "." or path.suffix == ".read-as"):
                    name = f"{DECKS}/{game.name}/{name_as_given(path.name)}"
                    yield os.fsencode(name).decode(errors="replace"), path
    except OSError as error:
        raise file_error(Path(error.filename or top), error) from None


class _Version(msgspec.Struct):
    format: int


class _CappedReader(io.BufferedReader):
    """Refuses one large read, since ZipFile reads its whole index at once, whatever its size."""

    most: int | None = MOST_INDEX

    def read(self, size: int | None = -1) -> bytes:
        if self.most and size and size > self.most:
            raise BadInput(f"a backup holds {MOST_FILES:,} files at most")
        return super().read(size)


class Unpacked:
    """An open backup, which anyone may have made or spoilt."""

    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        check_size(zipped.infolist())
        files = {_inside(file): file for file in zipped.infolist()}
        if len(files) < len(zipped.infolist()):
            raise BadInput("two files in it have the same name")
        # A browser may have unpacked it, and its owner zipped the folder up again.
        tops = [path.parent for path in files if path.name == MANIFEST]
        if len(tops) != 1:
            raise BadInput(FOREIGN)
        self._top, self._files = tops[0], files
        version = self._read(MANIFEST, _Version).format
        if version > FORMAT:
            raise BadInput(
                f"it is from a newer Tablepop (backup format {version}; this release reads "
                f"{FORMAT}): upgrade first"
            )
        self.manifest = self._read(MANIFEST, Manifest)

    def check(self) -> None:
        """Reads every byte."""
        deque(chain(self.memory(), self.seen(), self.games(), self.decks()), maxlen=0)

    def memory(self) -> dict[str, Any]:
        memory = self._read(MEMORY, dict[str, Any])
        return {key: value for key, value in memory.items() if not key.startswith(PRIVATE)}

    def seen(self) -> dict[str, dict[str, int]]:
        return self._read(SEEN, dict[str, dict[str, int]])

    def games(self) -> Iterator[Saved]:
        if self.manifest.games > MOST_GAMES:
            raise BadInput(f"a backup holds {MOST_GAMES:,} games at most")
        last = 0
        with self._zipped.open(self._file(GAMES)) as lines:
            for number in range(1, self.manifest.games + 1):
                where = f"line {number} of {GAMES}"
                saved = _decoded(lines.readline(MOST_JSON), Saved, where)
                if not last < saved.id <= self.manifest.latest or min(saved.unseen, saved.page) < 0:
                    raise BadInput(f"{where} is damaged")
                last = saved.id
                yield saved
            if lines.read(MOST_JSON).strip():
                raise BadInput(f"{GAMES} has more games than {MANIFEST} says")

    def decks(self) -> Iterator[tuple[PurePosixPath, bytes]]:
        if len(set(self.manifest.decks)) < len(self.manifest.decks):
            raise BadInput(f"{MANIFEST} lists a deck twice")
        for name in self.manifest.decks:
            path = PurePosixPath(name)
            if len(path.parts) != 3 or path.parts[0] != DECKS or ".." in path.parts:
                raise BadInput(f"the path {quoted(name)} leads outside the decks")
            yield path, self._bytes(name, MAX_BYTES)

    def _file(self, name: str) -> zipfile.ZipInfo:
        if not (file := self._files.get(self._top / name.replace("\\", "/"))):
            raise BadInput(f"{quoted(name)} is missing from it")
        return file

    def _bytes(self, name: str, limit: int) -> bytes:
        file = self._file(name)
        if file.file_size > limit:
            raise BadInput(f"{quoted(name)} is larger than the limit of {limit // 2**20} MB")
        with self._zipped.open(file) as data:
            return data.read(limit + 1)  # with no size, it would inflate all there is at once

    def _read(self, name: str, kind: type[T]) -> T:
        return _decoded(self._bytes(name, MOST_JSON), kind, name)


def _decoded(text: bytes, kind: type[T], where: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BadInput(f"{where} is damaged") from None


def _inside(file: zipfile.ZipInfo) -> PurePosixPath:
    path = PureWindowsPath(file.filename)  # it takes either slash, and knows drives
    if path.anchor or ".." in path.parts or stat.S_ISLNK(file.external_attr >> 16):
        raise BadInput(f"the path {quoted(file.filename)} leads outside the backup")
    if file.flag_bits & 1:
        raise BadInput(f"{FOREIGN}: it has a password")
    if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput(f"{FOREIGN}: it is not packed as an ordinary zip")
    return PurePosixPath(*path.parts)


@contextmanager
def open_backup(path: Path, called: str = "") -> Iterator[Unpacked]:
    """Whatever is wrong with the file, then or later, is a BadInput under the name `called`."""
    try:
        if not path.is_dir() and not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{clean(str(path))}: {FOREIGN}")  # opening a pipe would wait
        file = _CappedReader(io.FileIO(path))
    except OSError as error:
        raise file_error(path, error) from None
    with file:
        try:
            yield Unpacked(_zip(file))
        except _BROKEN:
            raise BadInput(f"{clean(called or str(path))}: it is cut short or damaged") from None
        except BadInput as refusal:
            raise BadInput(f"{clean(called or str(path))}: {refusal}") from None


def _zip(file: _CappedReader) -> zipfile.ZipFile:
    if file.read(2) != b"PK":
        raise BadInput(FOREIGN)
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise BadInput(f"larger than the limit of {MOST_BYTES // 2**20} MB")
    zipped = zipfile.ZipFile(file)
    file.most = None
    if any(not 0 <= each.header_offset < MOST_BYTES for each in zipped.infolist()):
        raise zipfile.BadZipFile
    return zipped
