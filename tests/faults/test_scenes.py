"""A fault in our own code is logged without its message, and costs no move."""

import math

import pytest

from firmware_host.core.commands.box import Warn
from firmware_host.core.match import Match
from firmware_host.panel.scenes.menus import MainMenu
from firmware_host.panel.scenes.play import Play
from games.errors import Illegal
from tests.faults.evening import is_saved, play, start
from tests.store.crowd import sample
from tests.table import Box

SECRET = "Bo voted for Zoë"
WAYS_IN = ["press", "tick", "deadline", "draw"]


@pytest.fixture
def box(tmp_path):
    """In the middle of a reveal."""
    sample(tmp_path)
    with Box(tmp_path) as box:
        box.resume()
        box.wait(1)
        yield box


def sabotage(monkeypatch, kind, method, times=math.inf, fault=ValueError):
    """The faults so far."""
    real, faults = getattr(kind, method), []

    def faulty(*arguments, **keywords):
        if len(faults) >= times:
            return real(*arguments, **keywords)
        faults.append(fault(SECRET))
        if len(faults) > 50:
            pytest.fail("it loops")  # not an Exception, so the daemon cannot catch it
        raise faults[-1]

    monkeypatch.setattr(kind, method, faulty)
    if method == "tick":
        monkeypatch.setattr(kind, "deadline", lambda _: 0 if len(faults) < times else math.inf)
    return faults


def provoke(box, method):
    box.ok() if method == "press" else box.press(9)


@pytest.mark.parametrize("method", WAYS_IN)
@pytest.mark.faults
def test_after_one_fault_the_table_is_back_at_the_stored_game(box, monkeypatch, caplog, method):
    words, saved = box.words, box.match.saved
    faults = sabotage(monkeypatch, Play, method, times=1)
    provoke(box, method)
    box.wait(3)
    assert len(faults) == 1
    assert (box.words, box.match.saved) == (words, saved)
    assert "ValueError" in caplog.text
    assert "in faulty" in caplog.text
    assert SECRET not in caplog.text
    box.ok()
    assert box.words != words


@pytest.mark.parametrize(
    ("method", "fault"), [*((method, ValueError) for method in WAYS_IN), ("tick", Illegal)]
)
@pytest.mark.faults
def test_a_lasting_fault_ends_at_the_menu_and_never_loops(box, monkeypatch, caplog, method, fault):
    words = box.words
    with monkeypatch.context() as patch:
        faults = sabotage(patch, Play, method, fault=fault)
        provoke(box, method)
        provoke(box, method)
        box.wait(30)
        assert len(faults) == 2
        assert "went wrong" in box.words
        box.ok()
        assert "Resume?" in box.words
    box.ok()
    assert box.words == words
    assert SECRET not in caplog.text


@pytest.mark.faults
def test_a_fault_halfway_through_a_move_leaves_none_of_it(tmp_path, monkeypatch):
    with start(tmp_path) as box:
        play(box, 1)
        moves, seat = box.record()["moves"], box.match.owing[0]
        sabotage(monkeypatch, Match, "_store", times=1)
        box.tap({seat: seat % 3 + 1})
        assert box.record()["moves"] == moves
        assert is_saved(box)
        assert seat in box.match.owing


@pytest.mark.faults
def test_a_fault_over_a_private_hand_comes_back_with_it_covered(tmp_path, monkeypatch):
    with start(tmp_path, "crappy-birthday") as box:
        box.until("Pass to")
        box.confirm()
        assert box.panel.frame.secret
        sabotage(monkeypatch, Play, "press", times=1)
        box.press("right")
        assert not box.panel.frame.secret
        assert "is the Judge" in box.words


@pytest.mark.faults
def test_a_game_that_cannot_be_opened_does_not_bar_the_others(tmp_path, monkeypatch):
    sample(tmp_path)
    with Box(tmp_path) as box:
        sabotage(monkeypatch, Match, "_settle")
        box.resume()
        assert "went wrong" in box.words
        box.ok()
        box.open("Hall of fame")
        assert "Zoë" in box.words


@pytest.mark.faults
def test_a_double_press_does_not_skip_the_word_of_a_fault(tmp_path, monkeypatch):
    sample(tmp_path)
    with Box(tmp_path) as box:
        sabotage(monkeypatch, Match, "_settle")
        box.resume()
        box.press("ok")
        assert "went wrong" in box.words


@pytest.mark.parametrize("button", ["ok", "back"])
def test_a_press_meant_for_the_game_dismisses_no_warning_that_cut_in(box, button):
    words = box.words
    for problem in ("Bad deck", "Full disk"):
        box.built.gateway.submit(Warn(problem, problem))
    for problem in ("Bad deck", "Full disk"):
        box.press(button)
        assert problem in box.words
        box.wait(1)
        box.press(button)
    assert box.words == words


@pytest.mark.faults
def test_even_a_menu_that_cannot_be_drawn_leaves_words_on_the_panel(tmp_path, monkeypatch):
    faults = sabotage(monkeypatch, MainMenu, "draw")
    with Box(tmp_path) as box:
        box.ok()
        box.wait(30)
        assert "went wrong" in box.words
        assert len(faults) == 2
