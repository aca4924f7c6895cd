"""A damaged store is set aside, never deleted, and the box says so and starts."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from firmware_host.store import database
from tests.faults.disks import contents, forbidden
from tests.faults.evening import (
    NOT_SAVING,
    command,
    is_saved,
    play,
    read_warning,
    refusal,
    seen_over,
    sql,
    start,
)
from tests.store.crowd import fill, sample
from tests.table import Box

PAGE = 4096
SECRET = "Bo holds the kazoo"
BYTES = {
    "garbage": lambda data: Random(1).randbytes(len(data)),
    "a few letters": lambda data: b"hello",
    "zeros": lambda data: bytes(len(data)),
    "cut in the header": lambda data: data[:50],
    "cut in half": lambda data: data[: len(data) // 2],
    "pages swapped": lambda data: data[:PAGE] + data[2 * PAGE :] + data[PAGE : 2 * PAGE],
    "pages inverted": lambda data: data[:PAGE] + bytes(byte ^ 255 for byte in data[PAGE:]),
    "garbled schema": lambda data: data.replace(b"CREATE TABLE moves", b"CREATE \xff\xfeBLE moves"),
}
LAST_MOVE = "WHERE game = 6 AND number = 4"
ROWS = {
    "bad JSON in a move": f'UPDATE moves SET move = \'{{"do": "{SECRET}\' {LAST_MOVE}',
    "a move that is not UTF-8": f"UPDATE moves SET move = '{SECRET}' || x'ff' {LAST_MOVE}",
    "an unknown move": f'UPDATE moves SET move = \'{{"do": "{SECRET}"}}\' {LAST_MOVE}',
    "an illegal move": f"UPDATE moves SET move = json_set(move, '$.for', 9) {LAST_MOVE}",
    "a move missing": "DELETE FROM moves WHERE game = 6 AND number = 2",
    "bad JSON in the header": "UPDATE games SET header = substr(header, 2)",
    "a mode unknown": f"UPDATE games SET header = json_set(header, '$.setup.mode', '{SECRET}')",
    "nobody to start": "UPDATE games SET header = json_set(header, '$.setup.first', 9)",
    "a cursor that is text": f"UPDATE games SET unseen = '{SECRET}'",
    "a negative page": "UPDATE games SET page = -3",
    "bad JSON in the names": "UPDATE memory SET value = '{'",
    "JSON nested too deep": f"UPDATE memory SET value = '{'[' * 100_000}'",
    "a seen card in no game": "UPDATE seen SET game = NULL",
    "a table missing": "DROP TABLE memory",
    "another program's": "PRAGMA journal_mode = DELETE; PRAGMA application_id = 0",
}


def spoil(folder, kind):
    path = sample(folder)
    if kind in BYTES:
        path.write_bytes(BYTES[kind](path.read_bytes()))
    else:
        sql(folder, ROWS[kind])
    return path.read_bytes()


def check_told_and_playing(box, kept_as="damaged-1.sqlite3"):
    told = read_warning(box)
    assert "damaged" in told
    assert kept_as in told
    play(box, 1)
    assert is_saved(box)


@pytest.mark.parametrize("kind", [*BYTES, *ROWS])
def test_damage_found_at_the_start(tmp_path, caplog, kind):
    damaged = spoil(tmp_path, kind)
    with start(tmp_path, "new-butt", "box") as box:
        check_told_and_playing(box)
    assert contents(tmp_path)["damaged-1.sqlite3"] == damaged
    assert "cannot read" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.parametrize("kind", [*BYTES, *ROWS])
def test_commands_answer_or_refuse_and_set_nothing_aside(tmp_path, capsys, kind):
    damaged = spoil(tmp_path, kind)
    for name in ("history", "export"):
        status, _, err = command(capsys, name, "--data-dir", tmp_path)
        assert (status, len(err.splitlines())) in {(0, 0), (2, 1)}
    assert contents(tmp_path)[database.FILE] == damaged


def test_an_earlier_damaged_store_is_not_overwritten(tmp_path):
    kept = []
    for number, kind in enumerate(["garbage", "zeros"], 1):
        kept.append(spoil(tmp_path, kind))
        with start(tmp_path, "new-butt", "box") as box:
            check_told_and_playing(box, f"damaged-{number}.sqlite3")
    assert [contents(tmp_path)[f"damaged-{n}.sqlite3"] for n in (1, 2)] == kept


@pytest.mark.parametrize("left", [b"", b"garbage" * 1000], ids=["emptied", "overwritten"])
def test_the_log_is_kept_with_its_store(tmp_path, left):
    with start(tmp_path / "live") as box:
        folder = shutil.copytree(tmp_path / "live", tmp_path / "data")
    (folder / database.FILE).write_bytes(left)
    (folder / f"{database.FILE}-wal").write_bytes(log := b"what remains of a log" * 100)
    with start(folder, "new-butt", "box") as box:
        check_told_and_playing(box)
    assert contents(folder)["damaged-1.sqlite3-wal"] == log


def test_a_write_torn_by_a_power_cut_costs_only_itself(tmp_path):
    log = f"{database.FILE}-wal"
    with start(tmp_path / "live") as box:
        play(box, 1)
        moves, whole = box.record()["moves"], len(contents(tmp_path / "live")[log])
        play(box, 1)
        files = contents(tmp_path / "live")
    for cut in range(whole, len(files[log]), 1500):
        (folder := tmp_path / str(cut)).mkdir()
        for name, data in (files | {log: files[log][:cut]}).items():
            (folder / name).write_bytes(data)
        with Box(folder) as box:
            box.ok()
            assert box.record()["moves"] == moves


@pytest.mark.parametrize("length", [0, 20, 32, 33, 500])
def test_a_kill_just_as_the_log_was_begun(tmp_path, capsys, length):
    log = f"{database.FILE}-wal"
    sample(tmp_path / "live")
    with Box(tmp_path / "live") as box:
        box.ok(2)
        folder = shutil.copytree(tmp_path / "live", tmp_path / "data")
    os.truncate(folder / log, length)
    assert len(command(capsys, "history", "--data-dir", folder)[1].splitlines()) == 6
    with Box(folder) as box:
        box.ok()
        assert "Zoë says" in box.words


def test_any_flipped_bytes_leave_a_box_that_plays_and_saves(tmp_path):
    for seed in (*range(8), 75, 387, 400, 1129):  # the last four get past SQLite's own checks
        rng, path = Random(seed), sample(tmp_path / str(seed))
        data = bytearray(path.read_bytes())
        for _ in range(6):  # mostly where a page keeps its pointers and its first rows
            data[rng.randrange(0, len(data), PAGE) + rng.randrange(-60, 60)] ^= rng.randrange(
                1, 256
            )
        data[60:64] = path.read_bytes()[60:64]  # a higher version is refused, not set aside
        path.write_bytes(data)
        with start(path.parent, "new-butt", "box") as box:
            box.ok(6)
            assert box.match, (seed, box.words)
            assert is_saved(box), seed


@pytest.mark.parametrize("place", [*range(16, 60), *range(64, 72)])  # between them is our format
def test_any_flipped_field_of_the_header_leaves_a_box_that_saves(tmp_path, place):
    flip(sample(tmp_path), place)
    with start(tmp_path, "new-butt", "box") as box:
        box.ok(6)
        assert box.match, box.words
        assert is_saved(box)


def test_a_header_that_forbids_writing_costs_no_move(tmp_path):
    damaged = flip(sample(tmp_path), 18)
    with Box(tmp_path) as box:
        moves = box.record()["moves"]
        box.ok()
        check_told_and_playing(box)
        assert box.record()["moves"][: len(moves)] == moves
    assert contents(tmp_path)["damaged-1.sqlite3"] == damaged


def flip(path, place):
    data = bytearray(path.read_bytes())
    data[place] ^= 0x80
    path.write_bytes(data)
    return data


def spoil_page_of(folder, table):
    path = folder / database.FILE
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)
        ).fetchone()
    data = bytearray(path.read_bytes())
    data[(page - 1) * PAGE : page * PAGE] = b"\xff" * PAGE
    path.write_bytes(data)


def test_damage_found_only_while_writing_keeps_the_game_and_the_names(tmp_path):
    sample(tmp_path)
    with Box(tmp_path) as box:
        spoil_page_of(tmp_path, "moves")
        box.ok()
        check_told_and_playing(box)
        moves = box.record()["moves"]
        box.restart()
        box.ok()
        assert box.record()["moves"] == moves
        assert box.table.party.name(1) == "Zoë"
    assert b"crappy-birthday" in contents(tmp_path)["damaged-1.sqlite3"]


def test_damage_found_only_by_the_hall_of_fame(tmp_path):
    fill(tmp_path, 4)
    sql(tmp_path, "UPDATE results SET name = NULL WHERE game = 1")
    with Box(tmp_path) as box:
        box.open("Hall of fame")
        assert "damaged-1.sqlite3" in read_warning(box)
        assert box.record()["game"] == "butt-hurt"


def test_a_store_deleted_in_mid_game_is_made_again(tmp_path):
    with start(tmp_path / "data") as box:
        play(box, 2)
        shutil.rmtree(tmp_path / "data")
        play(box, 1)
        assert is_saved(box)


def test_damage_on_a_read_only_disk_waits_to_be_set_aside(open_folder):
    damaged = spoil(open_folder, "garbage")
    start(open_folder / "warm", "new-butt", "box").switch_off()
    with forbidden([open_folder, open_folder / database.FILE], 0o555):
        box = start(open_folder, "new-butt", "box")
        assert NOT_SAVING in seen_over(box)
        assert "cannot be read" in read_warning(box)
    with box:
        box.wait(6)
        check_told_and_playing(box)
    assert contents(open_folder)["damaged-1.sqlite3"] == damaged


def test_a_game_from_a_release_with_more_games_is_no_damage(tmp_path, capsys):
    sample(tmp_path)
    sql(tmp_path, "UPDATE games SET header = json_set(header, '$.game', 'chess') WHERE id = 6")
    with start(tmp_path, "new-butt", "box") as box:
        assert box.match.saved.id == 7
    assert "chess" in command(capsys, "history", "--data-dir", tmp_path)[1]


def test_history_names_a_file_that_it_cannot_read(tmp_path, capsys):
    spoil(tmp_path, "garbage")
    assert f"{database.FILE}: it is damaged" in refusal(capsys, "history", "--data-dir", tmp_path)
