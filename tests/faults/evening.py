"""What the tests of faults and of the store do again and again."""

import sqlite3
from contextlib import closing

import msgspec

from firmware_host import cli
from firmware_host.shows import SHOWS
from firmware_host.store import database
from tests.players import act
from tests.table import Box

GAMES = list(SHOWS)
APPLIANCE = {"appliance": True}
NOT_SAVING = "Not saving"


def start(folder, game="butt-hurt", mode="full", **more):
    return Box(folder, (1, 2, 3), game=game, mode=mode, **more)


def play(box, moves):
    """Until the game has at least so many more."""
    wanted = len(box.match.saved.moves) + moves
    for _ in range(100 * moves):
        act(box, box.rng)
        if len(box.match.saved.moves) >= wanted:
            return
    raise AssertionError(f"play does not go on: {box.words}")


def is_saved(box):
    return box.record()["moves"] == plain(box.match.saved.moves)


def plain(moves):
    return msgspec.json.decode(msgspec.json.encode(moves))


def seen_over(box, seconds=12):
    """All that the panel says in that time, since warnings take turns."""
    words = []
    for _ in range(seconds):
        words.append(box.words)
        box.wait(1)
    return " / ".join(words)


def read_warning(box):
    """Every page of the message that is up, which is then left behind."""
    pages = []
    while not pages or "OK: more" in pages[-1]:
        box.wait(0.5)
        while NOT_SAVING in box.words:  # it covers the foot for a while
            box.wait(1)
        pages.append(box.words)
        box.press("ok")
    return " ".join(pages)


def sql(folder, script):
    with closing(sqlite3.connect(folder / database.FILE)) as db:
        db.executescript(script)


def command(capsys, *arguments):
    """Its exit status, output and complaints."""
    status = cli.main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


def refusal(capsys, *arguments):
    status, out, err = command(capsys, *arguments)
    assert (status, out) == (2, "")
    assert err.startswith("tablepop: ")
    assert len(err.splitlines()) == 1
    return err
