"""One flipped bit, anywhere in the store or its log, costs no game.

`make test-flips` tries 1,500.
"""

import os
import shutil
from random import Random

import pytest
from msgspec.structs import replace

from firmware_host.store import database
from tests.faults.evening import command
from tests.store.crowd import sample_games, stored
from tests.store.journals import answer_of, keep, opened

FLIPS = int(os.environ.get("TABLEPOP_FLIPS", 60))
LOG = f"{database.FILE}-wal"
NAMES = {"1": "Zoë", "2": "Łukasz"}


def play_evening(journal, games):
    for saved in games:
        saved = replace(saved, id=journal.next_id())
        begun = replace(saved, results=(), readings=(), unseen=0)
        keep(journal, *(replace(begun, moves=saved.moves[:n]) for n in (0, 1, 3)), saved)


@pytest.fixture(scope="module")
def unplugged(tmp_path_factory):
    """Some games are in the store itself, and the later ones only in its log."""
    live, folder = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("unplugged")
    games = sample_games()
    with opened(live) as journal:
        journal.remember("names", NAMES)
        journal.mark_seen("butt-hurt", ["a card"], 1)
        play_evening(journal, games[:5] * 3)
    with opened(live) as journal:
        play_evening(journal, [*games[:3], games[5]])
        shutil.copytree(live, folder, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="module")
def stopped(unplugged, tmp_path_factory):
    """With no log to hold later copies of its pages, every part of the store counts."""
    folder = shutil.copytree(unplugged, tmp_path_factory.mktemp("stopped"), dirs_exist_ok=True)
    with opened(folder) as journal:
        journal.remember("stopped", True)
    return folder


def flip(path, bit):
    data = bytearray(path.read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)


def some_bit(path, rng):
    """Much of a file is empty, so most are picked among the bytes that hold something."""
    data = path.read_bytes()
    place = rng.randrange(len(data))
    if rng.random() < 0.8:
        while not data[place]:
            place = rng.randrange(len(data))
    return place * 8 + rng.randrange(8)


def check_flip(source, folder, name, bit, capsys):
    """What the table was told, if anything."""
    before = command(capsys, "history", "--data-dir", source)
    games = stored(source)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    flip(folder / name, bit)
    with opened(folder) as journal:
        assert journal.unfinished() == games[-1:], (name, bit)
        assert journal.recall("names", dict[str, str], {}) == NAMES, (name, bit)
        assert journal.seen("butt-hurt") == {"a card": 1}, (name, bit)
        assert command(capsys, "history", "--data-dir", folder) == before, (name, bit)
        following = replace(games[0], id=journal.next_id())
        keep(journal, following)
        answer_of(journal.ask_fame)
        told = journal.take_problem()
    assert stored(folder) == [*games, following], (name, bit)
    assert bool(told) == any(folder.glob("damaged-*")), (name, bit)
    return told


@pytest.mark.parametrize(
    ("how", "name"), [("stopped", database.FILE), ("unplugged", database.FILE), ("unplugged", LOG)]
)
def test_any_flipped_bit(request, tmp_path, capsys, how, name):
    source, rng = request.getfixturevalue(how), Random(how + name)
    bits = [some_bit(source / name, rng) for _ in range(FLIPS // 3)]
    told = {check_flip(source, tmp_path / "data", name, bit, capsys) for bit in bits}
    assert told - {None} == {"The saved games were damaged, and are mended. No game is lost."}


@pytest.mark.parametrize("name", [database.SECOND_COPY, f"{database.SECOND_COPY}-wal"])
def test_a_flipped_bit_in_the_second_copy(unplugged, tmp_path, capsys, name):
    rng = Random(name)
    for _ in range(FLIPS // 10):
        check_flip(unplugged, tmp_path / "data", name, some_bit(unplugged / name, rng), capsys)


def test_any_flipped_field_of_the_header(stopped, tmp_path, capsys):
    """Bytes 60 to 63 are the number of our format."""
    every = range(100 * 8) if FLIPS > 1000 else (place * 8 + 7 for place in range(16, 72, 2))
    for bit in {*every, *range(63 * 8, 63 * 8 + 3), 60 * 8 + 7}:
        check_flip(stopped, tmp_path / "data", database.FILE, bit, capsys)
