import os
import sys
import tempfile
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi
from gpiozero.pins import local
from gpiozero.pins.mock import MockFactory

from drivers import NoPi, PartError
from drivers.backend import Chip, board_model, list_chips, load_lgpio, open_factory

DECOY, HEADER = "gpio-brcmstb@107d508500", "pinctrl-rp1"
RPI_GPIO = "__getattr__ = lambda name: lambda *args: None"


def refusal(pi, backend="lgpio", chip=None):
    with pytest.raises(PartError) as caught:
        open_factory(backend, chip, pi.work)
    assert caught.value.mend
    return str(caught.value)


def install_rpi_gpio(pi, source):
    (pi.site / "RPi").mkdir()
    (pi.site / "RPi" / "__init__.py").touch()
    (pi.site / "RPi" / "GPIO.py").write_text(source)


def test_missing_lgpio_is_named_and_nothing_else_is_tried(pi):
    install_rpi_gpio(pi, RPI_GPIO)
    sys.modules["lgpio"] = None
    assert "lgpio is not installed" in refusal(pi)
    assert "RPi" not in sys.modules


def test_an_empty_lgpio_is_diagnosed(pi):
    (pi.site / "lgpio.py").write_text("")
    assert "empty" in refusal(pi)


@pytest.mark.parametrize("variable", ["", "lgpio", "LGPIO"])
@pytest.mark.parametrize("number", [0, 4, 15])
def test_the_header_chip_is_found_by_label_among_decoys(pi, number, variable):
    os.environ["GPIOZERO_PIN_FACTORY"] = variable
    lgpio = pi.with_chips({0: DECOY, 1: None, 4: DECOY, 11: DECOY} | {number: HEADER})
    assert open_factory("lgpio", None, pi.work).chip == number
    assert lgpio.open_chips == [number]


def test_a_link_to_a_chip_is_not_a_second_chip(pi):
    pi.with_chips({10: DECOY, 2: "pinctrl-bcm2711"}).labels[4] = "pinctrl-bcm2711"
    (pi.dev / "gpiochip4").symlink_to("gpiochip2")
    assert list_chips(pi.work) == [Chip(2, "pinctrl-bcm2711"), Chip(10, DECOY)]


def test_the_chip_setting_overrides_the_label(pi):
    pi.with_chips({0: HEADER, 3: DECOY})
    assert open_factory("lgpio", 3, pi.work).chip == 3
    assert "gpiochip7" in refusal(pi, chip=7)


@pytest.mark.parametrize(
    ("labels", "cause"), [({0: DECOY}, DECOY), ({0: None}, "cannot open"), ({}, "no chip")]
)
def test_without_a_header_no_other_chip_is_guessed_at(pi, labels, cause):
    pi.with_chips(labels)
    assert cause in refusal(pi)


def test_a_gpiozero_that_ignores_the_chip_is_refused(pi, monkeypatch):
    lgpio = pi.with_chips({4: DECOY, 15: HEADER})
    from gpiozero.pins.lgpio import LGPIOFactory

    build = LGPIOFactory.__init__
    monkeypatch.setattr(LGPIOFactory, "__init__", lambda self, chip: build(self, 4))
    assert "gpiochip4 when asked for gpiochip15" in refusal(pi)
    assert lgpio.open_chips == []


def test_starting_in_a_read_only_directory_puts_the_pipe_elsewhere(pi, tmp_path):
    start = tmp_path / "read-only"
    start.mkdir(mode=0o555)
    os.chdir(start)
    load_lgpio(Path("../work"))
    assert (pi.work / ".lgd-nfy0").is_fifo()
    assert list(start.iterdir()) == []


def test_chips_are_found_after_lgpio_moves_the_working_directory(pi, tmp_path):
    os.environ["LG_WD"] = str(pi.site)
    pi.with_chips({0: HEADER})
    assert open_factory("lgpio", None, pi.work).chip == 0
    assert Path.cwd() == pi.site.resolve()
    assert not pi.work.exists()


def test_an_unusable_work_directory_does_not_cost_the_buttons(pi, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pi.work.write_text("a file is in the way")
    load_lgpio(pi.work)
    assert len(list(tmp_path.glob("tablepop-*/.lgd-nfy0"))) == 1


def test_an_unusable_lg_wd_is_named(pi):
    os.environ["LG_WD"] = str(pi.work / "missing")
    assert "missing" in refusal(pi)


def test_off_a_pi_it_says_so(pi, monkeypatch):
    def no_revision():
        raise PinUnknownPi

    assert board_model() == "Raspberry Pi 5B"
    monkeypatch.setattr(local, "get_pi_revision", no_revision)
    with pytest.raises(NoPi, match="not a Raspberry Pi"):
        open_factory("lgpio", None, pi.work)


def test_the_variable_can_choose_mock_pins(pi):
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    assert isinstance(open_factory("lgpio", None, pi.work), MockFactory)


def test_an_unknown_back_end_is_named(pi):
    assert "wiringpi" in refusal(pi, "wiringpi")
    os.environ["GPIOZERO_PIN_FACTORY"] = "lgpoi"
    assert "lgpoi" in refusal(pi)


def test_rpi_gpio_can_be_chosen(pi):
    install_rpi_gpio(pi, RPI_GPIO)
    assert type(open_factory("rpigpio", 15, pi.work)).__name__ == "RPiGPIOFactory"
    assert os.environ["RPI_LGPIO_CHIP"] == "15"


def test_a_broken_rpi_gpio_shows_its_own_error_in_one_line(pi):
    install_rpi_gpio(pi, r"raise RuntimeError('no peripheral\nbase address')")
    assert "no peripheral base address" in refusal(pi, "rpigpio")
    assert "lgpio" not in sys.modules
