import atexit
import gc
import sys
import threading
import weakref
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.oled import device
from PIL import Image, ImageOps

from drivers.panel import PanelThread
from drivers.panel_bytes import CONTRAST, DISPLAY_OFF, PAGE_MODE, PanelChip
from tests.drivers.screens import CONTROLLERS, DARK, blank, noise, screen_with, with_box

each_controller = pytest.mark.parametrize("controller", CONTROLLERS)
each_bus = pytest.mark.parametrize("bus", ["i2c", "spi"])


@each_controller
@each_bus
@pytest.mark.parametrize("upside_down", [False, True])
def test_frames_arrive_with_rpi_gpio_unimportable(controller, bus, upside_down, monkeypatch):
    monkeypatch.setitem(sys.modules, "RPi", None)
    with screen_with(controller, bus=bus, reset_pin=15, upside_down=upside_down) as screen:
        for image in (noise(1), noise(2), with_box(noise(2), (120, 3, 127, 20))):
            screen.show(image)
            assert screen.seen() == image.rotate(180 * upside_down).tobytes()


@each_controller
def test_the_set_up_is_lumas(controller, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: hook)
    serial, chip = Mock(), PanelChip(controller)
    getattr(device, controller)(serial)
    set_up, contrast = (call.args for call in serial.command.call_args_list[:2])
    assert (DISPLAY_OFF, *chip.set_up) == set_up + (() if controller == "sh1106" else PAGE_MODE)
    assert (CONTRAST, chip.brightest) == contrast


def test_dc_works_on_pin_0():
    with screen_with(bus="spi", dc_pin=0) as screen:
        screen.show(noise(1))
        assert screen.seen() == noise(1).tobytes()


@each_controller
@pytest.mark.parametrize(
    ("columns", "cost"),
    [([], 0), ([0], 8), ([127], 8), ([5, 11], 14), ([5, 13], 15), ([0, 127], 15)],
)
def test_a_change_costs_its_own_bytes_and_the_least_addressing(controller, columns, cost):
    image = blank()
    with screen_with(controller) as screen:
        screen.show(image)
        for x in columns:
            image.putpixel((x, 9), 1)
        assert screen.show(image) == cost
        assert screen.seen() == image.tobytes()


@each_controller
def test_a_cursor_step_costs_under_a_twentieth_of_a_frame(controller):
    with screen_with(controller) as screen:
        screen.show(with_box(blank(), (0, 12, 4, 18)))
        assert screen.show(with_box(blank(), (0, 28, 4, 34))) < 1034 / 20


def test_only_the_newest_frame_is_sent_as_it_was_when_shown():
    with screen_with() as screen:
        screen.show(blank())
        before, image = screen.glass.bytes_sent, with_box(blank(), (3, 3, 3, 3))
        screen.panel.show(noise(1))
        screen.panel.show(image)
        screen.panel.glow("bright")
        image.paste(noise(2))
        assert screen.glass.bytes_sent == before
        screen.panel.update()
        assert screen.glass.bytes_sent == before + 8


def test_a_picture_of_the_wrong_kind_is_refused():
    with screen_with() as screen, pytest.raises(ValueError, match="mode 1"):
        screen.show(Image.new("L", (128, 64)))


def test_an_sh1106_taken_for_an_ssd1306_spoils_a_border():
    border = ImageOps.expand(Image.new("1", (126, 62)), 1, 255)
    with screen_with("ssd1306", fitted="sh1106") as screen:
        screen.show(border)
        assert screen.glass.image().getpixel((0, 30)) == 0
        assert screen.glass.image().getpixel((125, 30)) == 255


@each_controller
def test_it_dims_sleeps_and_wakes_to_the_newest_frame(controller):
    with screen_with(controller) as screen:
        screen.show(noise(1))
        bright = screen.glass.contrast
        screen.glow("dim")
        screen.wait(30)
        assert screen.glass.lit
        assert screen.glass.contrast < bright
        screen.glow("off")
        screen.show(noise(2))
        assert screen.seen() == DARK
        looks = set()
        screen.glass.on_change = lambda: looks.add(screen.seen())
        screen.glow("bright")
        assert (looks, screen.glass.contrast) == ({noise(2).tobytes()}, bright)


@each_controller
def test_the_health_check_is_small_and_cannot_be_seen(controller):
    with screen_with(controller, reset_pin=15) as screen:
        screen.show(noise(1))
        before, changes = screen.glass.bytes_sent, []
        screen.glass.on_change = lambda: changes.append(screen.clock.now)
        screen.wait(120)
        assert changes == []
        assert screen.glass.bytes_sent - before < 120 * 100


def test_a_frame_that_comes_during_a_refresh_does_not_wait_for_its_end(monkeypatch):
    with screen_with() as screen:
        screen.show(blank())
        write, start, shown = screen.glass.write, screen.glass.bytes_sent, []

        def write_and_change_the_frame(*message):
            write(*message)
            if screen.glass.bytes_sent > start + 100:
                screen.panel.show(with_box(blank(), (0, 60, 3, 63)))

        monkeypatch.setattr(screen.glass, "write", write_and_change_the_frame)
        screen.glass.on_change = lambda: shown.append(screen.glass.bytes_sent - start)
        screen.clock.now = 15
        screen.panel.update()
        assert shown[0] < 200


BOXES = st.tuples(st.integers(0, 127), st.integers(0, 63), st.integers(0, 127), st.integers(0, 20))
STEPS = st.one_of(
    st.tuples(st.just("box"), BOXES),
    st.tuples(st.just("noise"), st.integers(0, 3)),
    st.tuples(st.just("fail_after"), st.integers(0, 20)),
    st.tuples(st.just("glow"), st.sampled_from(["bright", "dim", "off"])),
    st.tuples(st.just("wait"), st.sampled_from([0.05, 1, 13])),
    st.tuples(st.sampled_from(["unplug", "plug", "lose_power"]), st.none()),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(st.sampled_from(CONTROLLERS), st.sampled_from(["i2c", "spi"]), st.lists(STEPS, min_size=6))
def test_after_any_frames_and_faults_the_panel_shows_the_last_frame(controller, bus, steps):
    image, glow, in_doubt = blank(), "bright", False
    with screen_with(controller, bus=bus) as screen:
        for step, value in steps:
            if step == "box":
                x, y, width, height = value
                image = with_box(image, (x, y, x + width, y + height), not image.getpixel((x, y)))
            elif step == "noise":
                image = noise(value)
            elif step == "glow":
                screen.glow(glow := value)
            elif step == "wait":
                screen.wait(value)
            elif step == "fail_after":
                screen.glass.fail_after(value)
            else:
                getattr(screen.glass, step)()
                in_doubt = True
            screen.show(image)
            wanted = DARK if glow == "off" else image.tobytes()
            assert in_doubt or screen.panel.trouble or screen.seen() == wanted
        if in_doubt:
            screen.glass.plug()
        screen.wait(15)
        while screen.panel.trouble:  # a failure that was still pending fell in the last second
            screen.wait(1)
        assert screen.seen() == wanted


@each_bus
def test_closing_blanks_the_panel_and_leaves_nothing_behind(bus):
    hooks = atexit._ncallbacks()
    with screen_with(bus=bus, reset_pin=15) as screen:
        screen.show(noise(1))
    screen.panel.update()
    assert (screen.seen(), screen.glass.open_handles) == (DARK, 0)
    assert atexit._ncallbacks() == hooks
    gone = weakref.ref(screen.panel)
    del screen
    gc.collect()
    assert gone() is None


def test_the_thread_draws_while_a_slow_bus_holds_nobody_up():
    with screen_with() as screen:
        stalled, go_on, drawn = threading.Event(), threading.Event(), threading.Event()
        looks = []

        def slow_bus():
            stalled.set()
            go_on.wait(10)
            looks.append(screen.seen())
            if looks[-1] == noise(3).tobytes():
                drawn.set()

        screen.glass.on_change = slow_bus
        thread = PanelThread(screen.panel, screen.clock)
        thread.start()
        assert stalled.wait(10)
        thread.show(noise(2))
        thread.show(noise(3))
        go_on.set()
        assert drawn.wait(10)
        thread.close()
        assert noise(2).tobytes() not in looks
        assert (screen.seen(), screen.glass.open_handles) == (DARK, 0)
