"""What is stored comes back, and the two files keep up with each other."""

import shutil

from msgspec.structs import replace

from firmware_host.store import database, reading
from firmware_host.store.saved import Cursor, Reading, Result
from tests.faults.disks import forbidden
from tests.faults.evening import command
from tests.store.crowd import sample, sample_games, store_of, stored
from tests.store.journals import answer_of, keep, opened

WON, *_, OPEN = sample_games()


def test_every_field_comes_back(tmp_path):
    results = (Result("Ada", 1, True, robot=True), Result("Bo", -1, False, left=True))
    saved = replace(OPEN, id=1, cursor=Cursor(4, "votes"), adult=True, kept=True, results=results)
    with opened(tmp_path) as journal:
        keep(journal, saved)
    with opened(tmp_path) as journal:
        assert journal.latest == saved


def test_a_kept_game_waits_behind_later_ones(tmp_path, capsys):
    kept = replace(OPEN, id=1, kept=True)
    with opened(tmp_path) as journal:
        keep(journal, kept, replace(OPEN, id=2), replace(OPEN, id=3))
    with opened(tmp_path) as journal:
        assert [saved.id for saved in journal.unfinished()] == [3, 1]
        keep(journal, resumed := replace(kept, moves=kept.moves[:1], unseen=0))
        assert (journal.latest.id, journal.next_id()) == (3, 4)
        assert journal.unfinished()[1] == resumed
        exported = command(capsys, "export", "--data-dir", tmp_path)
        assert exported == command(capsys, "export", 1, "--data-dir", tmp_path)
        assert exported != command(capsys, "export", 3, "--data-dir", tmp_path)
        keep(journal, replace(resumed, closed=True))
        assert journal.unfinished() == [journal.latest]
    with opened(tmp_path) as journal:
        assert (journal.unfinished(), journal.next_id()) == ([replace(OPEN, id=3)], 4)


def test_a_game_that_breaks_the_rules_sets_no_other_aside(tmp_path):
    broken = replace(OPEN, id=3, moves=(*OPEN.moves, {"do": "a secret"}))
    games = [WON, replace(OPEN, id=2, kept=True), broken]
    store_of(tmp_path, games)
    for told in ("Game 3 breaks the rules, and cannot be resumed. The other games are safe.", None):
        with opened(tmp_path) as journal:
            assert journal.take_problem() == told
            assert (journal.unfinished(), journal.next_id()) == (games[1:2], 4)
    assert stored(tmp_path) == games


def test_the_second_copy_catches_up_after_a_power_cut(tmp_path):
    first = sample(tmp_path)
    stale = first.read_bytes()
    with opened(tmp_path) as journal:
        journal.remember("names", {"1": "Ada"})
        journal.mark_seen("butt-hurt", ["a card"], 7)
        keep(journal, replace(WON, id=7), replace(OPEN, id=8))
    games = stored(tmp_path)
    (tmp_path / database.SECOND_COPY).write_bytes(stale)
    with opened(tmp_path) as journal:
        keep(journal, journal.latest)
        assert journal.take_problem() is None
    first.unlink()
    with opened(tmp_path) as journal:
        assert "No game is lost" in journal.take_problem()
        assert journal.recall("names", dict[int, str], {}) == {1: "Ada"}
        assert journal.seen("butt-hurt")["a card"] == 7
    assert stored(tmp_path) == games


def test_a_second_copy_that_cannot_be_written_stops_nothing(tmp_path, caplog):
    sample(tmp_path)
    with forbidden([tmp_path / database.SECOND_COPY], 0o444), opened(tmp_path) as journal:
        keep(journal, replace(WON, id=7))
    assert "no second copy" in caplog.text
    assert stored(tmp_path)[-1].id == 7


def test_another_store_put_in_its_place_is_not_mixed_with_the_second_copy(tmp_path):
    store_of(tmp_path / "other", [WON])
    shutil.copyfile(tmp_path / "other" / database.FILE, sample(tmp_path))
    assert stored(tmp_path) == [WON]
    with opened(tmp_path) as journal:
        keep(journal, replace(OPEN, id=journal.next_id()))
    assert [saved.id for saved in stored(tmp_path)] == [1, 2]
    assert "another store" in (tmp_path / "damaged-1.txt").read_text()


def test_fame_is_tallied_by_game_and_without_robots(tmp_path):
    results = (Result("Ada", 0, False), Result("Bo", 0, False), Result("Bolt", 3, True, robot=True))
    readings = (Reading("Ada", "Bo", 1, 2), Reading("Bo", "Ada", 0, 2), Reading("Bolt", "Bo", 2, 2))
    game = replace(WON, results=results, readings=readings)
    other = replace(game, id=3, header=replace(game.header, game="chess"))
    store_of(tmp_path, [game, replace(game, id=2), other])
    with opened(tmp_path) as journal:
        fame = answer_of(journal.ask_fame)
    champions, best = fame
    assert champions == [("Ada", 0, 3), ("Bo", 0, 3)]
    assert best == [Reading("Ada", "Bo", 3, 6)]
    assert fame.by_game == {
        "butt-hurt": [Reading("Ada", "Bo", 2, 4), Reading("Bo", "Ada", 0, 4)],
        "chess": list(readings[:2]),
    }
    with reading.stored_games(tmp_path) as db:
        assert reading.hall_of_fame(db) == fame
