import re
from itertools import pairwise
from random import Random

import pytest

from drivers import PartError
from firmware_host.core import Show
from firmware_host.core.commands.away import ComeBack, GoOnWithout, WrapItUp
from firmware_host.core.commands.game import (
    CarryOn,
    GoHome,
    OpenLobby,
    Pause,
    SetOption,
    Skip,
    Undo,
)
from firmware_host.core.gateway import phone
from firmware_host.settings.schema import VoiceSettings
from firmware_host.shows.butt_hurt.lines import WORDINGS
from firmware_host.shows.crappy_birthday.lines import COACHING
from firmware_host.voice.narration import COMMON, Narration, narration_of
from firmware_host.voice.narrator import EARLY_S, PATIENCE_S
from firmware_host.voice.phrases import Script, cut, line, opening, speakable
from tests.table import Box
from tests.voice.evening import Evening
from tests.voice.hall import HUSH, Hall
from tests.voice.wordings import every_wording, example_blanks


@pytest.fixture
def hall(tmp_path):
    with Hall(tmp_path, "butt-hurt", 4) as hall:
        yield hall


def says(said, moment, **blanks):
    return any(" ".join(cut(each, blanks)) in said for each in (COMMON | WORDINGS)[moment])


def play_question(hall, votes, until=None):
    hall.vote(votes)
    hall.listen_until(until)
    return hall.said()


def test_every_moment_has_several_wordings_that_open_at_a_natural_break():
    counts = {}
    for moment, wording in every_wording():
        counts.setdefault(moment, set()).add(wording)
        first = opening(wording)
        assert first.strip()[-1] in "},.:!?" and not wording.removeprefix(first).startswith("'"), (
            wording
        )
        assert cut(wording, example_blanks(Random(1))) or wording == first
    assert {moment for moment, all_ in counts.items() if len(all_) < 3} <= {
        *COACHING,  # a child is told what to do in the same words each time
        *("face", "robot face", "tile", "no peek", "claim"),  # what the pointer is on
        "as written",
        "pick",
        "accolade",
    }


def test_no_wording_comes_twice_running_and_a_name_is_never_a_template():
    script = Script(COMMON, {}, set(), Random(1))
    said = [script.phrases(line("hello", name="{name} {0.__class__}")) for _ in range(9)]
    assert all(one != other for one, other in pairwise(said))
    assert all("name 0." in " ".join(phrases) for phrases in said)


def test_whoever_is_missed_is_called_and_the_wait_is_explained(hall):
    def after(command, seconds=0):
        hall.finish_line(), hall.said()
        hall.do(command)
        hall.wait(seconds)
        hall.finish_line()
        return hall.said()

    hall.vote({1: 2, 2: 2, 3: 2})
    hall.core.set_owner(phone("host"))
    hall.core.do(GoOnWithout((4,)), phone("host"))
    hall.step(), hall.finish_line()
    assert says(hall.said(), "countdown", name="Player 4")
    assert "Going on without Player 4" in after(CarryOn(), 10)
    hall.listen_until(None)
    assert says(after(GoOnWithout((3,))), "stalled", name="Player 3 and Player 4")
    assert "Player 4 is back" in after(ComeBack(4))
    assert says(after(WrapItUp()), "wrapped")


def test_a_question_is_read_and_its_reveal_called(hall):
    hall.finish_line()
    assert says(hall.said(), "card", name="Player 1", question=hall.match.game.card.question)
    said = play_question(hall, {1: 2, 2: 2, 3: 2, 4: 3}, "argue")
    assert says(said, "own pile", count=2, choice="Player 2")
    assert says(said, "vote", name="Player 4", choice="Player 3")
    assert re.search(r"Player 1 (has picked|has chosen|went with) Player 2", said)
    assert says(said, "guessed", names="Player 2 and Player 3")
    assert says(said, "kept red", name="Player 2")
    assert says(said, "two lead", name="Player 2", other="Player 3")


@pytest.mark.parametrize(
    ("guesses", "calls"),
    [
        ([2] * 9, [("own pile", 9, "Player 2")]),
        (
            [5, 5, 5, 4, 4, 4, 2, 2, 1],
            [
                ("vote", 1, "Player 1"),
                ("pile", 2, "Player 2"),
                ("piles", 3, "Player 4 and Player 5"),
            ],
        ),
        ([1, 2, 3, 4, 5, 6, 7, 8, 9], [("piles", 1, "Player 5, Player 6, Player 7 and Player 8")]),
    ],
)
def test_ten_votes_take_three_calls_at_most_and_less_time_than_six_once_did(
    tmp_path, guesses, calls
):
    with Hall(tmp_path, "butt-hurt", 10) as hall:
        hall.vote(dict(enumerate([2, *guesses], 1)))
        hall.listen_until("question")
        beats = []
        while hall.match.beat.name != "argue":
            beats.append(hall.match.beat)
            assert hall.words
            hall.move_on()
        said = hall.said()
    assert all(says(said, kind, name="Player 10", count=n, choice=who) for kind, n, who in calls)
    voted = [beat for beat in beats if beat.name.startswith("vote-")]
    assert len(voted) <= 4 and sorted(seat for b in voted for seat in b.tells) == [*range(1, 11)]
    assert sum(beat.dwell for beat in beats) <= 18.7


def test_the_race_is_shown_only_when_its_order_changes(hall):
    def shows_the_race(*right):
        reader = hall.match.game.reader
        pick, wrong = [seat for seat in (1, 2, 3) if seat != reader][:2]
        hall.vote({seat: pick if seat in (reader, *right) else wrong for seat in (1, 2, 3, 4)})
        beats = []
        while hall.match.beat:
            beats.append(hall.match.beat.name)
            hall.move_on()
        return "scores" in beats

    assert [shows_the_race(4), shows_the_race(4), shows_the_race(2)] == [True, False, True]


def test_the_awards_are_spoken(tmp_path):
    with Evening(tmp_path, 3) as evening:
        said = " ".join(each.words for each in evening.play(["crappy-birthday"]))
        awards = evening.built.gateway.public().accolades
    assert awards and all(speakable(f"{a.title}. {a.name} {a.reason}") in said for a in awards)


def test_nobody_is_told_to_read_what_the_narrator_reads(hall):
    hall.vote({1: 2, 2: 2, 3: 2, 4: 3})
    hall.listen_until("question")
    assert "aloud" not in hall.words and hall.built.gateway.public().narrated
    hall.do(SetOption("narrator", "no-cards"))
    assert "Once more, aloud" in hall.words and not hall.built.gateway.public().narrated
    hall.engine.error = PartError("it broke")
    hall.do(SetOption("narrator", "everything"))
    hall.listen_until("argue")
    assert not hall.built.gateway.public().narrated


@pytest.mark.parametrize(("was", "now"), [("turns", "all but the cards"), ("off", "effects only")])
@pytest.mark.parametrize("kept_in", ["settings", "store"])
def test_a_choice_that_is_gone_opens_as_the_nearest(tmp_path, was, now, kept_in):
    flags = {"voice": VoiceSettings(narrator=was)} if kept_in == "settings" else {}
    with Hall(tmp_path, "butt-hurt", **flags) as hall:
        if kept_in == "store":
            hall.core.options.set("narrator", was)
        hall.pause("Sound and voice")
        assert f"Says: {now}" in hall.words and "Sound: on" in hall.words


def test_the_reveal_waits_for_each_line_and_no_longer(hall):
    hall.said()
    hall.vote({1: 2, 2: 2, 3: 2, 4: 3})
    hall.listen_until("points")
    last, dwell = hall.heard[-1], hall.match.beat.dwell
    assert hall.core.deadline() > hall.core.pace.began + dwell
    assert hall.core.deadline() == pytest.approx(last.at + last.clip.seconds, abs=EARLY_S + 0.01)
    for heard, after in pairwise(hall.heard):
        if heard.what[0] != "(":
            assert after.at >= heard.at + heard.clip.seconds - EARLY_S - 0.01, heard.what


def test_ok_cuts_a_line_short_and_the_voice_keeps_up_with_the_screen(hall):
    hall.vote({1: 2, 2: 2, 3: 2, 4: 3})
    hall.ok()
    assert hall.match.beat.name == "question"
    hall.said()
    hall.ok()
    assert hall.match.beat.name == "vote-4"
    assert hall.sounds()[-3:] == [HUSH, "(step)", "Player 4"]


@pytest.mark.parametrize("commands", [[Pause()], [GoHome()], [SetOption("sound", False)]])
def test_pausing_leaving_or_muting_silences_it_at_once(hall, commands):
    assert hall.peak() > 1000
    hall.do(*commands)
    hall.said()
    assert hall.peak() == 0
    hall.wait(200)
    assert hall.said() == ""


@pytest.mark.parametrize("command", [Skip(), Undo()])
def test_undo_and_skip_drop_the_line_and_tell_what_is_now_so(hall, command):
    hall.vote({1: 2})
    hall.said()
    hall.do(command)
    assert hall.sounds()[0] == HUSH
    hall.finish_line()
    assert speakable(hall.match.game.card.question) in hall.said()


def test_after_a_pause_the_question_is_read_again_but_not_after_each_answer(hall):
    hall.finish_line()
    hall.said()
    hall.vote({1: 2, 2: 3})
    assert hall.sounds() == []
    hall.do(Pause())
    hall.do(CarryOn())
    hall.finish_line()
    assert speakable(hall.match.game.card.question) in hall.said()


def test_a_slow_player_is_nudged_once(hall):
    hall.wait(30)
    hall.vote({1: 2, 2: 2, 4: 3})
    hall.said()
    hall.wait(40)
    assert hall.said() == ""
    hall.wait(10)
    assert says(hall.said(), "nudge", name="Player 3")
    hall.vote({1: 3})
    hall.wait(500)
    assert hall.said() == ""


@pytest.mark.parametrize(
    ("level", "card", "turn", "reveal"),
    [
        ("everything", True, True, True),
        ("no-cards", False, True, True),
        ("effects", False, False, False),
    ],
)
def test_how_much_is_said(hall, level, card, turn, reveal):
    hall.said()
    hall.do(SetOption("narrator", level), Skip())
    hall.finish_line()
    said = hall.said()
    assert (speakable(hall.match.game.card.question) in said, "Player 1" in said) == (card, turn)
    tones = []
    hall.pins.on_tone = tones.append
    hall.vote({1: 2, 2: 2, 3: 2, 4: 3})
    hall.listen_until("kept")
    assert "(drum)" in hall.sounds() and not any(tones)
    assert ("Player 4" in hall.said()) == reveal


def test_the_options_are_in_the_pause_menu_and_are_kept(hall):
    hall.pause("Sound and voice")
    hall.choose("Says: everything")
    hall.choose("Volume: 4 of 5")
    assert "Says: all but the cards" in hall.words
    assert (hall.heard[-1].what, hall.heard[-1].gain) == ("(point)", 1.7)


def test_a_game_with_no_lines_of_its_own_is_read_out_plainly(tmp_path, monkeypatch):
    assert narration_of(Show()) is Narration
    monkeypatch.setattr("firmware_host.voice.narrator.narration_of", lambda show: Narration)
    with Hall(tmp_path, "butt-hurt") as hall:
        hall.vote({1: 2, 2: 2, 3: 1})
        hall.listen_until("vote-3")
        assert "1 each for Player 1 and Player 2, From Player 3 and Player 2" in hall.said()


def test_a_newcomer_is_greeted(hall):
    hall.do(OpenLobby("crappy-birthday"))
    hall.said()
    hall.press(7)
    hall.finish_line()
    assert "Player 7" in hall.said()


def reveal_s(box):
    """From the question's second reading to the argument."""
    Hall.vote(box, {1: 2, 2: 2, 3: 2, 4: 3})
    box.ok()
    began = box.core.pace.began
    while box.match.beat.name != "argue":
        box.wait(0.5)
    return box.core.pace.began - began


@pytest.fixture(scope="module")
def silent_s(tmp_path_factory):
    class Silent(Box):
        do = Hall.do

    flags = {"game": "butt-hurt", "mode": "full", "pace": "timed"}
    with Silent(tmp_path_factory.mktemp("silent"), (1, 2, 3, 4), **flags) as box:
        return reveal_s(box)


def warnings(hall):
    return [warning.text for warning in hall.core.warnings.values()]


def panel_says(hall, words):
    """A warning takes turns with the footer."""
    for _ in range(8):
        if words in hall.words:
            return hall.in_play
        hall.wait(1)
    return False


@pytest.mark.parametrize("fault", ["dead", "hung"])
def test_with_a_broken_engine_the_pace_is_silent_and_a_warning_stays_up(hall, silent_s, fault):
    hall.engine.error, hall.recording = PartError("it broke"), fault == "dead"
    hall.do(Skip())
    hall.wait(10)
    assert panel_says(hall, "The voice is not working")
    hall.said()
    assert reveal_s(hall) == pytest.approx(silent_s)
    assert "(drum)" in hall.sounds() and not hall.said()
    assert warnings(hall) == ["The voice is not working"]
    hall.engine.error, hall.recording = None, True
    hall.listen_until(None)
    assert play_question(hall, {1: 3, 2: 3, 3: 3, 4: 3}) and not warnings(hall)


def test_an_engine_that_hangs_in_mid_reveal_costs_one_short_wait(hall, silent_s):
    hall.finish_line()
    hall.recording = False
    assert silent_s < reveal_s(hall) < silent_s + PATIENCE_S + 8  # the question was on record


def test_a_pulled_speaker_gives_way_to_the_buzzer_and_comes_back(hall, silent_s):
    tones = []
    hall.pins.on_tone = tones.append
    assert hall.peak() > 1000 and not any(tones)
    hall.cards.pull()
    hall.peak()
    assert reveal_s(hall) == pytest.approx(silent_s)
    assert hall.peak() == 0 and any(tones) and panel_says(hall, "No sound from the speaker")
    hall.cards.plug("Another")
    hall.peak()
    hall.step()
    assert hall.peak() > 1000 and not warnings(hall)


def test_a_speaker_that_is_no_longer_wanted_is_not_warned_of(hall):
    hall.cards.pull()
    hall.peak()
    hall.step()
    assert warnings(hall) == ["No sound from the speaker"]
    hall.do(SetOption("sound", False))
    assert not warnings(hall)


def test_a_speaker_pulled_in_mid_line_lets_go_of_the_beat(hall):
    hall.vote({1: 2, 2: 2, 3: 2, 4: 3})
    hall.listen_until("points")
    silent = max(hall.now, hall.core.pace.began + hall.match.beat.dwell)
    assert hall.core.deadline() > silent
    hall.cards.pull()
    hall.peak()
    hall.step()
    assert hall.core.deadline() == pytest.approx(silent)
