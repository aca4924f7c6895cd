"""Reads a backup, which anyone may have made or spoilt. It writes nothing."""

import io
import stat
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, TypeVar

import msgspec

from firmware_host.plumbing.files import file_error
from firmware_host.store import backup, swap
from firmware_host.store.backup import MANIFEST, MOST_BYTES, MOST_JSON, Manifest
from firmware_host.store.saved import Saved
from games.errors import BadInput
from games.text import MAX_BYTES, clean, quoted

T = TypeVar("T")
MOST_INDEX = 2**20  # of the zip's list of files, which costs ten times its size to parse
FOREIGN = "this is not a Tablepop backup"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class _Version(msgspec.Struct):
    format: int


class _Sipped(io.BufferedReader):
    """ZipFile reads its whole index in one go, whatever its size."""

    most: int | None = MOST_INDEX

    def read(self, size: int | None = -1) -> bytes:
        if self.most and size and size > self.most:
            raise BadInput(f"a backup holds {backup.MOST_FILES:,} files at most")
        return super().read(size)


class Unpacked:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        backup.check_size(zipped.infolist())
        files = {_inside(file): file for file in zipped.infolist()}
        if len(files) < len(zipped.infolist()):
            raise BadInput("two files in it have the same name")
        # A browser may have unpacked it, and its owner zipped the folder up again.
        tops = [path.parent for path in files if path.name == MANIFEST]
        if len(tops) != 1:
            raise BadInput(FOREIGN)
        self._top, self._files = tops[0], files
        version = self._read(MANIFEST, _Version).format
        if version > backup.FORMAT:
            raise BadInput(
                f"it is from a newer Tablepop (backup format {version}; this release reads "
                f"{backup.FORMAT}): upgrade first"
            )
        self.manifest = self._read(MANIFEST, Manifest)

    def check(self) -> None:
        """Reads every byte."""
        deque(chain(self.memory(), self.seen(), self.games(), self.decks()), maxlen=0)

    def memory(self) -> dict[str, Any]:
        memory = self._read(backup.MEMORY, dict[str, Any])
        return {key: value for key, value in memory.items() if not key.startswith(backup.PRIVATE)}

    def seen(self) -> dict[str, dict[str, int]]:
        return self._read(backup.SEEN, dict[str, dict[str, int]])

    def games(self) -> Iterator[Saved]:
        if self.manifest.games > backup.MOST_GAMES:
            raise BadInput(f"a backup holds {backup.MOST_GAMES:,} games at most")
        last = 0
        with self._zipped.open(self._file(backup.GAMES)) as lines:
            for number in range(1, self.manifest.games + 1):
                where = f"line {number} of {backup.GAMES}"
                saved = _decoded(lines.readline(MOST_JSON), Saved, where)
                if not last < saved.id <= self.manifest.latest or min(saved.unseen, saved.page) < 0:
                    raise BadInput(f"{where} is damaged")
                last = saved.id
                yield saved
            if lines.read(MOST_JSON).strip():
                raise BadInput(f"{backup.GAMES} has more games than {MANIFEST} says")

    def decks(self) -> Iterator[tuple[PurePosixPath, bytes]]:
        if len(set(self.manifest.decks)) < len(self.manifest.decks):
            raise BadInput(f"{MANIFEST} lists a deck twice")
        for name in self.manifest.decks:
            path = PurePosixPath(name)
            if len(path.parts) != 3 or path.parts[0] != swap.DECKS or ".." in path.parts:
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
        file = _Sipped(io.FileIO(path))
    except OSError as error:
        raise file_error(path, error) from None
    with file:
        try:
            yield Unpacked(_zip(file))
        except _BROKEN:
            raise BadInput(f"{clean(called or str(path))}: it is cut short or damaged") from None
        except BadInput as refusal:
            raise BadInput(f"{clean(called or str(path))}: {refusal}") from None


def _zip(file: _Sipped) -> zipfile.ZipFile:
    if file.read(2) != b"PK":
        raise BadInput(FOREIGN)
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise BadInput(f"larger than the limit of {MOST_BYTES // 2**20} MB")
    zipped = zipfile.ZipFile(file)
    file.most = None
    if any(not 0 <= each.header_offset < MOST_BYTES for each in zipped.infolist()):
        raise zipfile.BadZipFile
    return zipped
