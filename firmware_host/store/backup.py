"""The backup file: a zip of games, memories and decks. docs/backup.md has its format."""

import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from firmware_host.plumbing.files import file_error, read_file
from firmware_host.store import swap
from firmware_host.store.copies import Copies, both_copies
from firmware_host.store.saved import Saved
from games.errors import BadInput

FORMAT = 1
MANIFEST, GAMES, MEMORY, SEEN = "tablepop-backup.json", "games.jsonl", "memory.json", "seen.json"
PRIVATE = ("phone", "wifi")  # memories whose keys begin so belong to one box, and never leave it
SECRET = ("written/",)  # cards written at the table, for a game that is not over
MOST_BYTES = 64 * 2**20
MOST_UNPACKED = 256 * 2**20
MOST_JSON = 4 * 2**20  # one game, or one of the other JSON files
MOST_FILES = 1000
MOST_GAMES = 100_000

GameNumber = Annotated[int, Meta(ge=0, lt=2**31)]


class Manifest(Struct, frozen=True):
    format: int
    games: int
    decks: tuple[str, ...]  # paths in the zip
    latest: GameNumber = 0
    played: GameNumber = 0
    withheld: tuple[int, ...] = ()  # games whose moves were secret, and are left out
    lost: tuple[str, ...] = ()  # what damage had taken from the store

    def __str__(self) -> str:
        decks = sum(not Path(deck).name.startswith(".") for deck in self.decks)
        return f"{self.games} game{'s' * (self.games != 1)} and {decks} deck{'s' * (decks != 1)}"


def write_backup(folder: Path, out: IO[bytes], *, secrets: bool = True) -> Manifest:
    """It works from any thread or process while the daemon plays. Raises BadInput.

    Without `secrets`, a game that was not played to its end keeps only its line in the history.
    """
    decks = list(_decks(folder))
    with both_copies(folder) as copies, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        if not copies.files and not decks:
            raise BadInput(f"there is nothing to back up in {folder}")
        games, withheld = _write_games(zipped, copies, secrets)
        hidden = PRIVATE if secrets else PRIVATE + SECRET
        memory = {k: value for k, value in copies.memory().items() if not k.startswith(hidden)}
        seen = {
            kind: {card: game for card, game in cards.items() if game not in withheld}
            for kind, cards in copies.seen().items()
        }
        for name, path in decks:
            zipped.writestr(name, read_file(path))
        names, stamp = tuple(name for name, _ in decks), copies.stamp
        manifest = Manifest(FORMAT, games, names, stamp.latest, stamp.played)
        manifest = replace(
            manifest, withheld=tuple(sorted(withheld)), lost=tuple(copies.lost.values())
        )
        for name, value in ((MEMORY, memory), (SEEN, seen), (MANIFEST, manifest)):
            zipped.writestr(name, _json(value))
        check_size(zipped.infolist())
    if out.tell() > MOST_BYTES or games > MOST_GAMES:
        raise BadInput(f"a backup holds {MOST_BYTES // 2**20} MB and {MOST_GAMES:,} games at most")
    return manifest


def check_size(files: list[zipfile.ZipInfo]) -> None:
    """The same limits for writing as for reading, so that no backup is made that cannot be used."""
    if len(files) > MOST_FILES:
        raise BadInput(f"a backup holds {MOST_FILES:,} files at most")
    if sum(file.file_size for file in files) > MOST_UNPACKED:
        raise BadInput(f"a backup unpacks to {MOST_UNPACKED // 2**20} MB at most")


def _write_games(zipped: zipfile.ZipFile, copies: Copies, secrets: bool) -> tuple[int, set[int]]:
    games, withheld = 0, set()
    with zipped.open(GAMES, "w") as lines:
        for saved in copies.games():
            if not (secrets or saved.results):
                withheld.add(saved.id)
                saved = Saved(saved.id, saved.without_secrets().header, closed=True)
            lines.write(_json(saved) + b"\n")
            games += 1
    return games, withheld


def _json(value: Any) -> bytes:
    text = msgspec.json.encode(value)
    if len(text) >= MOST_JSON:
        raise BadInput(f"no game or list in a backup may pass {MOST_JSON // 2**20} MB")
    return text


def _decks(folder: Path) -> Iterator[tuple[str, Path]]:
    """Hidden files are caches and drafts, except those that say how a deck is to be read."""
    top = swap.place(folder, swap.DECKS)
    try:
        for game in sorted(top.iterdir()) if top.is_dir() else ():
            for path in sorted(game.iterdir()) if game.is_dir() else ():
                if path.is_file() and (path.name[0] != "." or path.suffix == ".read-as"):
                    name = f"{swap.DECKS}/{game.name}/{path.name}"
                    yield os.fsencode(name).decode(errors="replace"), path
    except OSError as error:
        raise file_error(Path(error.filename or top), error) from None
