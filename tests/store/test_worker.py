"""The real worker thread, on a disk that is slow or hangs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from firmware_host import build
from firmware_host.core.commands.game import Resume, Unlock
from firmware_host.core.owner import Owner
from firmware_host.core.seats import BOX
from firmware_host.daemon import SLOW_DISK_S
from firmware_host.plumbing import jobs
from firmware_host.store import database, history, recovery
from games.errors import Illegal
from tests.faults.disks import LONG_S, full
from tests.faults.evening import GAMES, NOT_SAVING, is_saved, play, seen_over, start
from tests.store.crowd import fill, memory, sample
from tests.table import Box
from tests.tiers import one_quick


@pytest.fixture
def threaded(monkeypatch):
    def started(done):
        thread = jobs.Worker(done)
        thread.start()
        return thread

    monkeypatch.setattr(build, "Worker", started)


def catch_up(box):
    """The clock stands still while the disk finishes."""
    box.step()
    journal = box.core.journal
    while journal.busy or journal.background.busy or journal.renaming:
        box.daemon.jobs.queue.put(box.daemon.jobs.queue.get(timeout=LONG_S))
        box.step()
    box.step()


@pytest.fixture
def box(tmp_path, threaded, disk):
    """In the middle of a reveal."""
    sample(tmp_path)
    with Box(tmp_path) as box:
        box.core.do(Unlock())
        box.ok()
        catch_up(box)
        yield box


def test_nothing_is_shown_or_heard_before_it_is_stored(box, disk):
    box.wait(1)
    words, tones = box.words, []
    box.pins.on_tone = tones.append
    with disk.hanging():
        box.press("ok")
        assert disk.reached.wait(LONG_S)
        box.wait(SLOW_DISK_S - 0.2)
        assert (box.words, tones) == (words, [])
    catch_up(box)
    assert "Łukasz picked" in box.words
    assert tones


def test_a_press_made_during_a_write_waits_for_its_own(box, disk):
    shown = []
    box.on_frame = lambda _: shown.append((box.match.beat.name, stored_cursor(box)))
    with disk.hanging():
        box.ok(3)
    catch_up(box)
    assert shown == [("kept", "kept")]


def stored_cursor(box):
    return history.game(box.launch.data_dir).cursor.beat


def test_a_disk_that_hangs_does_not_freeze_play(box, disk):
    with disk.hanging():
        box.ok()
        assert disk.reached.wait(LONG_S)
        box.wait(SLOW_DISK_S)
        assert "Łukasz picked" in box.words
        assert NOT_SAVING in box.words
        play(box, 4)
        commits = disk.commits
        assert box.daemon.deadline() > box.now
    catch_up(box)
    assert disk.commits == commits + 1, "what gathered goes in at once"
    assert is_saved(box)
    assert NOT_SAVING not in seen_over(box)


def test_a_disk_that_is_known_to_fail_is_not_waited_for(box, disk):
    with full(box.launch.data_dir):
        box.ok()
        catch_up(box)
    with disk.hanging():
        box.ok()
        assert "Bo +1" in box.words


def test_a_disk_that_hangs_does_not_hold_up_the_stop(box, disk, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_S", 0.01)
    with disk.hanging():
        box.ok()
        assert disk.reached.wait(LONG_S)
        box.switch_off()
        assert box.core.journal.busy
        assert not box.oled.lit


def test_a_stop_stores_what_was_waiting_its_turn(box, disk):
    with disk.hanging():
        box.ok(3)
    box.switch_off()
    assert stored_cursor(box) == "kept"


def test_a_hall_of_fame_that_was_slow_to_count_appears_by_itself(tmp_path, threaded, disk):
    fill(tmp_path, 3)
    with Box(tmp_path) as box:
        with disk.hanging("SELECT key FROM games"):
            box.open("Hall of fame")
            box.wait(SLOW_DISK_S + 4)
            assert "Counting" in box.words
            assert box.core.journal.saving
        catch_up(box)
        assert "Zoë 2 of 3" in box.words


def test_a_slow_reader_of_history_holds_up_no_press(box, disk):
    with ThreadPoolExecutor(1) as pool, disk.hanging("SELECT key FROM games"):
        players = pool.submit(history.players, box.launch.data_dir)
        assert disk.reached.wait(LONG_S)
        box.wait(1)
        box.press("ok")
        catch_up(box)
        assert "Łukasz picked" in box.words
        assert not players.done()
    assert players.result()["Zoë"] == 6


def test_a_slow_snapshot_holds_up_no_press(box, monkeypatch):
    reached, released = Event(), Event()
    monkeypatch.setattr(recovery, "check_all", lambda _: (reached.set(), released.wait(LONG_S)))
    journal = box.core.journal
    journal.background.do(journal._writer.snapshot)
    assert reached.wait(LONG_S)
    box.wait(1)
    box.press("ok")
    while "Łukasz picked" not in box.words:
        box.daemon.jobs.queue.put(box.daemon.jobs.queue.get(timeout=LONG_S))
        box.step()
    assert journal.background.busy
    released.set()


def test_a_slow_forgetting_is_no_failing_disk_and_lets_no_old_name_back(tmp_path, threaded, disk):
    sample(tmp_path)
    with Box(tmp_path) as box:
        with disk.hanging("VACUUM"):
            outcome = Owner(box.core, BOX).rename("Bo", None)
            assert disk.reached.wait(LONG_S)
            box.core.roster.rename(5, "Eve")
            assert NOT_SAVING not in seen_over(box)
            box.core.do(Unlock())
            with pytest.raises(Illegal, match="being changed"):
                box.core.do(Resume(6))
        catch_up(box)
        assert outcome.result().cleared
    assert memory(tmp_path)["names"] == {"1": "Zoë", "2": "Łukasz", "5": "Eve"}


@pytest.mark.parametrize("game", one_quick(GAMES))
def test_a_press_is_at_most_one_transaction(tmp_path, disk, game):
    with start(tmp_path, game, ballot="pass") as box:
        for _ in range(60):
            box.wait(0.5)
            commits, saved = disk.commits, box.match.saved
            box.pins.drive(box.buttons["ok"], False)
            box.wait(0.8 if "HOLD OK" in box.panel.frame.words else 0.005)
            assert disk.commits - commits in ({1} if box.match.saved != saved else {0, 1})
            box.pins.drive(box.buttons["ok"], True)
        assert len(box.match.saved.moves) > 5


def test_nothing_is_written_while_nothing_changes(tmp_path, disk):
    with start(tmp_path) as box:
        commits = disk.commits
        box.press("right", "left")
        box.wait(30)
        assert disk.commits == commits > 0


def test_each_transaction_is_synced_to_the_log(tmp_path):
    with closing(database.open_to_write(tmp_path / database.FILE)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
