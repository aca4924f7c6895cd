import errno
import gc
import sys

import pytest
import smbus2

from drivers import PartError
from drivers.panel import PanelWiring, probe
from drivers.pins import claim_output
from drivers.virtual.panel import VirtualPanel
from tests.drivers.screens import CONTROLLERS, DARK, noise, screen_with

each_controller = pytest.mark.parametrize("controller", CONTROLLERS)


def failing_with(code):
    def fail(*_):
        raise OSError(code, errno.errorcode[code])

    return fail


@each_controller
@pytest.mark.parametrize(("running", "transfers"), [(False, 19), (True, 16)])
def test_any_transfer_can_fail_and_the_panel_recovers(controller, running, transfers):
    for good in range(transfers):
        with screen_with(controller) as screen:
            if running:
                screen.show(noise(1))
            screen.glass.fail_after(good)
            screen.show(noise(2))
            assert screen.panel.trouble
            screen.wait(0.2)
            assert (screen.seen(), screen.panel.trouble) == (noise(2).tobytes(), None)


@pytest.mark.parametrize("code", [errno.ETIMEDOUT, errno.ENXIO, errno.EIO])
@pytest.mark.parametrize("call", ["write_i2c_block_data", "i2c_rdwr"])
def test_no_kind_of_bus_error_gets_out(code, call, monkeypatch):
    with screen_with() as screen:
        with monkeypatch.context() as patch:
            bus = smbus2.SMBus(1)
            patch.setattr(type(bus), call, failing_with(code))
            screen.show(noise(1))
        assert "0x3C" in screen.panel.trouble
        screen.wait(1)
        assert screen.seen() == noise(1).tobytes()


def test_a_thousand_tries_with_no_panel_leak_nothing_and_then_it_is_found(caplog):
    with screen_with() as screen:
        screen.glass.unplug()
        screen.show(noise(1))
        screen.wait(10)
        gc.collect()
        blocks, tries = sys.getallocatedblocks(), screen.glass.bytes_sent
        screen.wait(1000)
        gc.collect()
        assert screen.glass.bytes_sent - tries == 1000
        assert sys.getallocatedblocks() - blocks < 200
        assert (screen.glass.open_handles, len(caplog.records)) == (1, 1)
        screen.glass.plug()
        screen.wait(1)
        assert (screen.seen(), screen.panel.trouble) == (noise(1).tobytes(), None)


@each_controller
def test_a_panel_pulled_out_under_a_still_picture_is_missed_and_restored(controller):
    with screen_with(controller, reset_pin=15) as screen:
        screen.show(noise(1))
        screen.glass.unplug()
        screen.wait(2)
        assert screen.panel.trouble
        screen.glass.plug()
        screen.wait(1)
        assert screen.seen() == noise(1).tobytes()


@each_controller
@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_power_lost_between_frames_heals_without_showing_noise(controller, bus):
    with screen_with(controller, bus=bus) as screen:
        screen.show(noise(1))
        looks = set()
        screen.glass.on_change = lambda: looks.add(screen.seen())
        screen.glass.lose_power()
        screen.glow("dim")
        for _ in range(15):  # frames that keep coming must not put the refresh off
            screen.show(noise(2))
            screen.wait(1)
        assert looks == {DARK, noise(2).tobytes()}
        assert screen.seen() == noise(2).tobytes()


@each_controller
@pytest.mark.parametrize("fault", ["lose_power", "unplug"])
def test_a_sleeping_panel_stays_dark_through_a_fault_and_wakes_whole(controller, fault):
    with screen_with(controller, reset_pin=15) as screen:
        screen.show(noise(1))
        screen.glow("off")
        changes = []
        screen.glass.on_change = lambda: changes.append(screen.clock.now)
        getattr(screen.glass, fault)()
        screen.wait(30)
        screen.glass.plug()
        screen.wait(30)
        assert changes == []
        screen.glow("bright")
        assert screen.seen() == noise(1).tobytes()


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOENT, "cannot"), (errno.EACCES, "may not")])
def test_a_bus_that_will_not_open_is_named_and_tried_again(code, cause, monkeypatch):
    with screen_with() as screen:
        with monkeypatch.context() as patch:
            patch.setattr(smbus2, "SMBus", failing_with(code))
            screen.show(noise(1))
        assert f"{cause} open /dev/i2c-1" in screen.panel.trouble
        screen.wait(1)
        assert screen.seen() == noise(1).tobytes()


def test_a_busy_reset_pin_is_named():
    with screen_with(reset_pin=15) as screen, claim_output(screen.pins.factory, 15):
        screen.show(noise(1))
        assert "GPIO15" in screen.panel.trouble


def test_the_probe_finds_the_panel_only_at_its_address():
    with VirtualPanel(address=0x3D).attached() as glass:
        probe(PanelWiring(address=0x3D))
        with pytest.raises(PartError, match="no panel answers at 0x3C") as caught:
            probe(PanelWiring())
    assert "0x3D" in caught.value.mend
    assert (glass.open_handles, glass.lit) == (0, False)


def test_the_probe_names_a_missing_spidev(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(PartError, match="spidev"):
        probe(PanelWiring(bus="spi", port=0))
