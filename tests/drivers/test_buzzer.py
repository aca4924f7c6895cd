from math import inf

import pytest
from gpiozero.pins.mock import MockFactory

from drivers.buzzer import Buzzer
from drivers.virtual.pins import VirtualPins
from tests.drivers.rig import Clock


@pytest.fixture
def parts():
    clock = Clock()
    pins = VirtualPins(clock)
    return clock, pins, Buzzer(pins.factory, 18, clock)


def test_a_tune_sounds_note_by_note_and_then_pwm_stops(parts):
    clock, pins, buzzer = parts
    heard = []
    pins.on_tone = lambda hertz: heard.append((clock.now, hertz))
    buzzer.play([(110, 250), (0, 250), (2093, 500), (30_000, 125)])
    while buzzer.deadline() < inf:
        clock.now = buzzer.deadline()
        buzzer.due(clock.now)
    assert heard == [(0, 110), (0.25, 0), (0.5, 2093), (1, 10_000), (1.125, 0)]
    assert pins.factory.pin(18).frequency is None


def test_pwm_runs_on_in_silence_through_a_rest(parts):
    _, pins, buzzer = parts
    buzzer.play([(900, 20), (0, 70), (1400, 20)])
    buzzer.due(0.05)
    assert (pins.factory.pin(18).frequency, pins.tone(18)) == (900, 0)


def test_a_new_tune_replaces_the_old_and_missed_notes_are_skipped(parts):
    _, pins, buzzer = parts
    buzzer.play([(440, 5000)])
    buzzer.play([(500, 100), (600, 100), (700, 100)])
    buzzer.due(0.25)
    assert pins.tone(18) == 700
    buzzer.play([])
    assert (pins.tone(18), buzzer.deadline()) == (0, inf)


def test_closing_silences_it(parts):
    _, pins, buzzer = parts
    buzzer.play([(440, 5000)])
    buzzer.close()
    assert (pins.tone(18), buzzer.deadline()) == (0, inf)


@pytest.mark.parametrize("pin", [None, 18, 99], ids=["not fitted", "no PWM", "no such pin"])
def test_a_buzzer_that_cannot_play_is_silence(pin):
    buzzer = Buzzer(MockFactory(), pin, Clock())
    buzzer.play([(440, 100)])
    assert buzzer.deadline() == inf
    assert (buzzer.trouble is None) == (pin is None)
    buzzer.close()
