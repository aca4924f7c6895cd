"""What a box with no shell does about a start that fails, a mute panel and a weak supply."""

import pytest

from drivers import PartError
from drivers.backend import GET_LGPIO
from drivers.panel import PanelWiring
from drivers.virtual.panel import VirtualPanel
from drivers.virtual.pins import VirtualPins
from firmware_host.appliance import cannot_start
from firmware_host.appliance.cannot_start import StartFailure
from firmware_host.appliance.health import GREEN_LIGHT
from firmware_host.cli import main
from games.errors import BadInput
from tests.drivers.rig import Clock
from tests.table import Box

NO_LGPIO = PartError("lgpio is not installed (No module named 'lgpio')", GET_LGPIO)


class Room:
    """What a person beside the box sees and hears."""

    def __init__(self, root):
        self.root, self.clock = root, Clock()
        self.pins, self.glass = VirtualPins(self.clock), VirtualPanel()
        self.tones, self.light, self.pictures = [], "0", []
        self.pins.on_tone = self.tones.append
        self.put(GREEN_LIGHT, "0")

    def put(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def sleep(self, seconds):
        self.light += (self.root / GREEN_LIGHT).read_text()
        self.pictures.append(self.glass.image().tobytes())
        self.clock.now += seconds

    def fail(self, error, factory):
        failure = StartFailure(error, factory, self.clock, self.sleep)
        failure.show(PanelWiring(), 18, self.root)
        return failure

    def signals(self):
        return sum(map(bool, self.tones)), self.light.count("01")


@pytest.fixture
def room(tmp_path):
    with (room := Room(tmp_path)).glass.attached():
        yield room


def test_with_no_pins_the_panel_gives_the_cause_and_the_mend_and_stays_lit(room):
    pages = room.fail(NO_LGPIO, None).pages
    assert [page.image.tobytes() for page in pages] == list(dict.fromkeys(room.pictures))
    words = " ".join(page.words for page in pages)
    assert str(NO_LGPIO) in words and "Install python3-lgpio with apt" in words
    assert room.glass.lit and room.signals() == (0, 0)


@pytest.mark.parametrize(
    ("error", "pins", "beeps", "blinks"),
    [(NO_LGPIO, False, 0, 3), (PartError("GPIO busy"), True, 3, 3), (KeyError(), True, 4, 4)],
)
def test_with_no_panel_it_is_beeped_once_and_blinked_over_and_over(
    room, error, pins, beeps, blinks
):
    room.glass.unplug()
    room.fail(error, room.pins.factory if pins else None)
    assert room.signals() == (beeps, blinks * cannot_start.PAGES_SHOWN)


def test_a_fault_in_the_program_is_named_without_what_it_held():
    words = StartFailure(KeyError("Tom's vote"), None).pages[0].words
    assert "KeyError" in words and "Tom" not in words


@pytest.mark.parametrize("message", ["", "x" * 5000, "a\x1b[2J\nb"])
def test_any_message_can_be_shown(room, message):
    room.fail(BadInput(message), None)
    assert room.glass.image().getbbox()


@pytest.mark.parametrize("under_systemd", [True, False])
def test_run_tells_the_table_only_when_nobody_is_at_a_shell(
    room, monkeypatch, capsys, under_systemd
):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonesuch")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    if under_systemd:
        monkeypatch.setenv("NOTIFY_SOCKET", str(room.root / "notify"))
    monkeypatch.setattr(cannot_start, "PAGE_S", 0)
    room.put("settings.toml", "")
    places = ["--config", str(room.root / "settings.toml"), "--data-dir", str(room.root / "data")]
    assert main(["run", "--appliance", *places]) == 2
    assert "nonesuch" in capsys.readouterr().err
    assert room.glass.lit == under_systemd


def test_a_running_box_with_no_panel_beeps_once_and_blinks_until_it_has_one(tmp_path):
    room = Room(tmp_path / "root")
    with Box(tmp_path, launch={"appliance": True}, world={"root": room.root}) as box:
        box.pins.on_tone = room.tones.append
        for change, seconds in (box.oled.unplug, 18), (box.oled.plug, 20):
            change()
            for _ in range(5 * seconds):
                box.wait(0.2)
                room.sleep(0)
    assert room.signals() == (2, 6)


def test_a_dip_in_the_supply_is_shown_once_and_not_in_a_game(tmp_path):
    room = Room(tmp_path / "root")
    game = {"game": "new-butt", "mode": "box", "launch": {"appliance": True}}
    with Box(tmp_path, (1, 2), world={"root": room.root}, **game) as box:
        room.put("sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
        room.put("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        for alarm in "010":
            room.put("sys/class/hwmon/hwmon1/in0_lcrit_alarm", f"{alarm}\n")
            box.wait(2)
        assert "dipped" not in box.words
        box.pause("End game")
        box.confirm()
        box.wait(2)
        assert "The power dipped" in box.words
        room.put("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
        box.ok()
        box.wait(10)
        assert "dipped" not in box.words
