"""When the hotspot comes and goes, and what the panel says of it."""

import threading
from random import Random

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import ImageOps

from drivers import PartError
from drivers.virtual.wifi import VirtualRouter
from drivers.wifi import JoinNetwork, NearbyNetwork
from drivers.wifi.nmcli import installed_radio
from firmware_host.appliance.wifi import (
    ADDRESS_S,
    FIRST_LOOK_S,
    LETTERS,
    LOOK_S,
    PASSWORD_LENGTH,
    PATIENCE_S,
    RETRY_S,
    WifiClient,
    new_name,
    new_password,
)
from firmware_host.core.commands.box import TurnPhonesOn
from firmware_host.drawing.canvas import HEIGHT, WIDTH
from firmware_host.drawing.font import SMALL
from firmware_host.plumbing.jobs import Background, Jobs
from games.errors import Illegal
from tests.table import Box

HOME = "Pretend home"


def go_out(box, radio):
    radio.routers[0].in_reach = False
    box.wait(PATIENCE_S + 2 * LOOK_S)


def from_the_menu(box, item):
    box.press("left")  # which wakes the panel, if it sleeps
    box.hold()
    box.choose("Wi-Fi")
    box.choose(item)


def start_from_the_panel(box):
    from_the_menu(box, "Start the hotspot")
    box.ok()
    box.wait(1)


def start_a_game(box):
    box.restart(settings=replace(box.launch.settings, game="new-butt", mode="box"), players=(1, 2))
    box.wait(FIRST_LOOK_S + 1)


def scanned(box):
    seen = ImageOps.expand(box.oled.image().convert("L"), 8)  # the bezel is dark
    return zxingcpp.read_barcode(ImageOps.scale(seen, 4, 0)).text


def test_at_home_it_changes_nothing(box, radio, monkeypatch):
    monkeypatch.setattr(radio, "obey", lambda order: pytest.fail(f"{order}"))
    box.wait(2 * RETRY_S)
    assert box.daemon.client(WifiClient).state.network == HOME


def test_with_no_known_network_it_waits_and_then_starts_the_hotspot(box, radio):
    radio.routers[0].in_reach = False
    box.wait(PATIENCE_S - LOOK_S)
    assert not radio.hotspot
    box.wait(3 * LOOK_S)
    assert radio.hotspot.name.startswith("Tablepop-")


@pytest.mark.parametrize(("switch", "value"), [("cable", True), ("on", False)])
def test_it_starts_none_by_itself_on_a_cable_or_with_wifi_off(box, radio, switch, value):
    setattr(radio, switch, value)
    go_out(box, radio)
    assert not radio.hotspot


def test_the_panel_gives_the_hotspot_s_code_and_then_the_game_s(box, radio):
    start_from_the_panel(box)
    name, password = radio.hotspot.name, radio.hotspot.password
    assert scanned(box) == f"WIFI:T:WPA;S:{name};P:{password};;"
    assert name in box.words and password in box.words
    box.ok()
    assert scanned(box).startswith("http://127.0.0.1:")
    box.press("left")  # for a latecomer
    assert password in box.words


def test_an_invitation_with_no_network_offers_the_hotspot_at_once(box, radio):
    radio.on = False
    box.wait(LOOK_S)
    start_a_game(box)
    box.pause("Phones")
    assert "No Wi-Fi here" in box.words
    box.ok()
    box.wait(1)
    assert radio.on and radio.hotspot.password in box.words


def test_every_name_and_password_fits_beside_the_code(monkeypatch):
    room, rng = WIDTH - HEIGHT - 1, Random(1)
    assert max(SMALL.width(sign * PASSWORD_LENGTH) for sign in LETTERS) <= room
    monkeypatch.setattr("firmware_host.appliance.wifi.SystemRandom", lambda: rng)
    assert max(SMALL.width(new_name()) for _ in range(500)) <= room
    assert len({new_password() for _ in range(500)}) == 500


def test_a_chosen_hotspot_keeps_its_password_and_comes_back_after_a_power_cut(box, radio):
    start_from_the_panel(box)
    box.wait(2 * RETRY_S)
    before, radio.hotspot = radio.hotspot, None
    box.restart()
    box.wait(LOOK_S)
    assert before and radio.hotspot == before


def test_the_panel_changes_the_password_and_stops_the_hotspot(box, radio):
    start_from_the_panel(box)
    before = radio.hotspot
    box.press("back")
    box.choose("New password")
    box.ok()
    box.wait(1)
    assert radio.hotspot.name == before.name and radio.hotspot.password != before.password
    assert radio.hotspot.password in box.words
    box.press("back")
    box.choose("Back to known")
    box.ok()
    assert not radio.hotspot and HOME in box.words
    box.restart()
    box.wait(LOOK_S)
    assert not radio.hotspot


def test_a_hotspot_whose_password_was_lost_gets_a_new_one(box, radio, tmp_path):
    start_from_the_panel(box)
    box.restart(data_dir=tmp_path / "empty")
    box.wait(LOOK_S)
    assert box.daemon.client(WifiClient).sign.password == radio.hotspot.password


def get_stuck(box, radio):
    radio.fails_with_a_password, radio.guests = True, 1
    start_from_the_panel(box)
    box.wait(ADDRESS_S - 2)
    assert "First scan" in box.words
    box.wait(2 * LOOK_S)
    assert "The hotspot is stuck" in box.words


def test_phones_that_get_no_address_bring_the_offer_of_an_open_hotspot(box, radio):
    get_stuck(box, radio)
    radio.guests = 0  # the phone gives up
    box.wait(LOOK_S)
    box.ok()
    box.choose("Use no password")
    assert "hands and votes" in box.words and radio.hotspot.password
    box.ok()
    box.wait(1)
    assert radio.hotspot.password is None and "No password" in box.words
    assert scanned(box) == f"WIFI:T:nopass;S:{radio.hotspot.name};;"
    box.ok()
    assert "Scan to join" in box.words


def test_an_open_hotspot_outlasts_a_power_cut_and_a_new_password_closes_it(box, radio):
    start_from_the_panel(box)
    box.press("back")
    box.choose("Use no password")
    box.ok()
    radio.hotspot = None
    box.restart()
    box.wait(LOOK_S)
    assert radio.hotspot.password is None
    from_the_menu(box, "New password")
    box.ok()
    box.wait(1)
    assert radio.hotspot.password in box.words


def test_stray_presses_keep_the_password_and_the_offer_does_not_come_back(box, radio):
    get_stuck(box, radio)
    box.ok()
    box.ok()
    box.wait(2 * ADDRESS_S)
    assert radio.hotspot.password in box.words and not box.core.status.wifi.stuck


def test_once_a_phone_has_had_an_address_no_open_hotspot_is_offered(box, radio):
    radio.guests = 1
    start_from_the_panel(box)
    radio.fails_with_a_password = True
    box.wait(3 * ADDRESS_S)
    assert not box.core.status.wifi.stuck


def test_the_wait_for_a_known_network_begins_when_a_slow_network_manager_answers(
    box, radio, monkeypatch
):
    radio.routers[0].in_reach = False
    with monkeypatch.context() as starting:
        starting.setattr(radio, "look", lambda: None)
        box.restart()
        box.wait(PATIENCE_S)
    box.wait(PATIENCE_S - 1)
    assert not radio.hotspot


def test_it_goes_home_only_from_a_hotspot_that_nobody_uses(box, radio):
    go_out(box, radio)
    radio.routers[0].in_reach, radio.guests = True, 1
    box.wait(2 * RETRY_S)
    assert radio.hotspot
    radio.guests = 0
    box.wait(RETRY_S + LOOK_S)
    assert not radio.hotspot


@pytest.mark.parametrize("guests", [0, 1])
def test_in_a_game_it_goes_home_only_if_no_phone_came_to_the_hotspot(box, radio, guests):
    start_a_game(box)
    radio.guests = guests
    go_out(box, radio)
    assert radio.hotspot
    radio.routers[0].in_reach, radio.guests = True, 0
    box.wait(RETRY_S + LOOK_S)
    assert box.match and bool(radio.hotspot) == bool(guests)


def test_a_fruitless_look_for_home_is_silent(box, radio):
    go_out(box, radio)
    box.wait(2 * RETRY_S)
    assert radio.hotspot and not box.core.warnings


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("Next door", "not the one", "set the router to WPA2 only"),
        ("Next door", "", "It needs a password."),
        ("Nowhere", "not the one", "It is not in reach."),
        ("Office", "not the one", "user name"),
    ],
)
def test_a_join_that_fails_brings_the_hotspot_back_and_says_why(
    box, radio, wifi, name, password, why
):
    start_from_the_panel(box)
    before = radio.hotspot
    wifi.join(JoinNetwork(name, password))
    box.wait(2)
    assert radio.hotspot == before and radio.known == [HOME]
    assert why in wifi.problem and wifi.problem.endswith("The hotspot is back.")
    assert f"Could not join {name}" in box.words


def test_a_join_that_fails_from_home_goes_back_home(box, radio, wifi):
    wifi.join(JoinNetwork("Next door", "not the one"))
    box.wait(2)
    assert wifi.state.network == HOME and "not let in" in box.words
    wifi.scan()  # as the host's page does when it is opened to see why
    box.step()
    assert "not let in" in wifi.problem


@pytest.mark.parametrize("name", ["W" * 32, "\x1b[2J\n<b>$(id)", "さくら \U0001f382", " "])
def test_any_name_is_joined_as_it_is_and_shown_as_text(box, radio, wifi, name, caplog):
    radio.routers.append(VirtualRouter(NearbyNetwork(name, 50, "wpa"), "the right one"))
    wifi.join(JoinNetwork(name, "not the one"))
    box.wait(2)
    while box.core.warnings:
        box.ok()
    wifi.join(JoinNetwork(name, "the right one"))
    box.wait(2)
    assert wifi.state.network == name and "The box is on" in box.words
    box.press("back")
    box.hold()
    box.point_at("Wi-Fi")
    assert "\x1b" not in box.words + caplog.text and "the one" not in caplog.text


def test_a_join_from_the_invitation_does_not_put_up_a_second(box, wifi):
    start_from_the_panel(box)
    box.ok()
    wifi.join(JoinNetwork("Next door", "bring cake"))
    box.wait(2)
    assert "Scan to join" in box.words
    box.press("back")
    assert "Start the hotspot" in box.words


def test_the_right_password_takes_down_the_warning_of_a_wrong_one(box, wifi):
    wifi.join(JoinNetwork("Next door", "not the one"))
    box.wait(2)
    assert "Could not join" in box.words
    wifi.join(JoinNetwork("Next door", "bring cake"))
    box.wait(2)
    assert "The box is on" in box.words and list(box.core.warnings) == ["wifi moved"]


@pytest.mark.parametrize("paused", [False, True])
def test_a_hotspot_that_starts_in_mid_game_is_announced_until_it_stops(box, radio, paused):
    start_a_game(box)
    box.core.do(TurnPhonesOn())
    if paused:
        box.hold()
    go_out(box, radio)
    assert "its own Wi-Fi" in box.words
    radio.routers[0].in_reach = True
    box.wait(RETRY_S + LOOK_S)
    assert not radio.hotspot and "its own Wi-Fi" not in box.words and not box.core.warnings


def test_one_join_at_a_time_and_none_before_the_phone_has_its_answer(box, radio, wifi):
    wifi.join(JoinNetwork("Next door", "bring cake"))
    box.step()
    assert radio.known == [HOME] and wifi.doing
    with pytest.raises(Illegal, match="already"):
        wifi.join(JoinNetwork(HOME, "home sweet home"))


def test_the_country_is_set_again_after_a_boot(box, radio, wifi):
    wifi.set_country("NZ")
    box.wait(1)
    radio.country = ""
    box.restart()
    box.wait(LOOK_S)
    assert radio.country == "NZ"


def test_a_hotspot_that_will_not_start_is_reported_once(box, radio, monkeypatch):
    def refuse(order):
        raise PartError("The chip is sulking.")

    monkeypatch.setattr(radio, "obey", refuse)
    go_out(box, radio)
    box.wait(3 * PATIENCE_S)
    assert len(box.core.warnings) == 1
    assert box.daemon.client(WifiClient).problem == "Wi-Fi: The chip is sulking."
    radio.routers[0].in_reach = True
    box.wait(2 * LOOK_S)
    assert not box.core.warnings


def test_a_radio_that_hangs_does_not_hold_the_loop(box, radio, monkeypatch):
    reached, let_go = threading.Event(), threading.Event()
    monkeypatch.setattr(radio, "look", lambda: reached.set() or (let_go.wait(5) and None))
    wifi = WifiClient(box.core, radio, Jobs(Background(threads=True)))
    wifi.tick(box.now)
    assert reached.wait(5) and wifi.deadline() == float("inf")
    let_go.set()


def test_off_the_appliance_there_is_no_radio_and_no_menu(tmp_path):
    (nmcli := tmp_path / "nmcli").touch(0o755)
    unit = {"TABLEPOP_WIFI_SOCKET": str(tmp_path / "none"), "PATH": str(tmp_path)}
    assert installed_radio({"PATH": str(tmp_path)}) is None
    assert installed_radio(unit).look() is None  # the socket's unit is masked
    nmcli.unlink()
    assert installed_radio(unit) is None
    with Box(tmp_path / "data") as box:
        box.hold()
        with pytest.raises(AssertionError, match="no 'Wi-Fi'"):
            box.point_at("Wi-Fi")
