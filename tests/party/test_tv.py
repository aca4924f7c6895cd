"""The tv build: `tablepop run --appliance` with no box, and its stage on the HDMI port."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from firmware_host.appliance.hdmi import PAGE_FILE
from firmware_host.core.commands.box import TurnPhonesOff, TurnPhonesOn
from firmware_host.settings import load_settings
from tests.appliance.shipped import PRESETS, SYSTEMD, unit
from tests.layout import faults
from tests.party.running import PATIENCE_S, RUN, stop
from tests.party.stage import Browser, Stage
from tests.phones.room import LOOPBACK
from tests.table import Box

TV = SYSTEMD / "presets/tv.toml"
# A new card: its radio is off, and it knows no network.
WITH_A_RADIO = f"""
from drivers.virtual.wifi import VirtualRadio
from drivers.wifi import nmcli
from firmware_host.appliance import wifi

radio = VirtualRadio()
radio.on, radio.known = False, []
nmcli.installed_radio = lambda environ: radio
wifi.FIRST_LOOK_S, wifi.LOOK_S, wifi.PATIENCE_S = 0, 0.1, 0
{RUN}
"""
NOT_HERE = re.compile(r"laptop|firewall|panel|hold back|click for|full screen", re.IGNORECASE)


@contextmanager
def tv(folder):
    """The process, with the `address` that it gave the browser, and its `port` and `code`."""
    config, file = folder / "settings.toml", folder / PAGE_FILE
    config.write_text(TV.read_text() + '[phones]\nhost = "127.0.0.1"\nport = 0\n')
    flags = "--appliance", "--config", config, "--data-dir", folder / "data"
    given = {"RUNTIME_DIRECTORY": str(folder), "TABLEPOP_POWER_OFF_FILE": str(folder / "off")}
    with subprocess.Popen(
        [sys.executable, "-c", WITH_A_RADIO, "run", *flags],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | given,
        umask=int(unit()["UMask"][0], 8),
    ) as process:
        try:
            deadline = time.monotonic() + PATIENCE_S
            while not file.exists():
                assert process.poll() is None, process.stderr.read()
                assert time.monotonic() < deadline
                time.sleep(0.02)
            process.address = file.read_text().strip()
            found = re.fullmatch(r"http://127.0.0.1:(\d+)/screen/(\w{5})\?kiosk", process.address)
            process.port, process.code = int(found[1]), found[2]
            yield process
        finally:
            process.terminate()


def test_it_starts_with_no_parts_makes_its_own_wifi_and_powers_off(tmp_path):
    with tv(tmp_path) as process, closing(Stage(process.port, process.code)) as stage:
        assert (tmp_path / PAGE_FILE).stat().st_mode & 0o777 == 0o644
        hotspot = stage.until(lambda: stage.page.get("hotspot"))
        assert (stage.page["box"], stage.page["tv"]) == (False, True)
        assert stage.page["host"]["warnings"] == stage.page["host"]["waiting"] == []
        with closing(Browser(process.port, code=process.code)) as phone:
            assert hotspot["password"] not in str(phone.page)
        setup = stage.offered("Setup")["actions"]
        assert f"Version {version('tablepop')}" in [each["label"] for each in setup]
        stage.take(next(each for each in setup if each["do"] == "PowerOff"))
        stage.until((tmp_path / "off").exists)
        assert stop(process) == (0, None, "")


def test_a_box_with_hdmi_follows_a_new_code(tmp_path):
    file, world = tmp_path / PAGE_FILE, {"environ": {"RUNTIME_DIRECTORY": str(tmp_path)}}
    launch = {"hdmi": True, "phones": True}
    with Box(tmp_path / "data", settings=LOOPBACK, launch=launch, world=world) as box:
        for _ in range(2):
            box.core.do(TurnPhonesOn())
            box.wait(1)
            assert file.read_text().endswith(f"/screen/{box.core.phones_code}?kiosk\n")
            box.core.do(TurnPhonesOff())
            box.wait(1)
            assert not file.exists()


def test_the_browser_is_started_by_the_file_that_the_daemon_writes():
    file = f"/run/{unit()['RuntimeDirectory'][0]}/{PAGE_FILE}"
    assert unit("tablepop-hdmi.path")["PathExists"] == [file]
    assert f"PAGE_FILE={file}\n" in (SYSTEMD / "hdmi.sh").read_text()


@pytest.mark.parametrize("build", PRESETS)
def test_any_build_can_add_hdmi_and_keeps_its_box(build, tmp_path):
    assert not load_settings(PRESETS[build]).hdmi
    text = PRESETS[build].read_text().replace("\n# hdmi = true\n", "\nhdmi = true\n")
    (file := tmp_path / "settings.toml").write_text(text)
    assert load_settings(file).hdmi and load_settings(file).box


@pytest.mark.parametrize(
    ("hdmi", "named", "used"),
    [
        ("true", "hdmi", None),
        ("true", "vc4hdmi1", None),
        ("true", "usb", "usb"),
        ("false", "hdmi", "hdmi"),
    ],
)
def test_the_daemon_leaves_hdmis_sound_to_the_browser(hdmi, named, used, tmp_path):
    (file := tmp_path / "settings.toml").write_text(f'hdmi = {hdmi}\n[voice]\nspeaker = "{named}"')
    assert load_settings(file).speaker() == used


@pytest.mark.slow
def test_a_phone_and_the_remote_get_it_onto_the_home_wifi(browser, tmp_path):
    with tv(tmp_path) as process, ExitStack() as stack:

        def open_page(address, width, height):
            size = {"width": width, "height": height}
            context = browser.new_context(viewport=size, reduced_motion="reduce")
            page = stack.enter_context(context).new_page()
            page.goto(address)
            return page

        def press(*keys):
            for key in keys:
                screen.wait_for_timeout(500)  # what has just come up takes no press
                screen.keyboard.press(key)

        def check():
            assert not faults(screen)
            for page in (screen, phone):
                assert not NOT_HERE.search(page.inner_text("body"))

        with closing(Stage(process.port, process.code)) as stage:
            screen = open_page(process.address, 1920, 1080)
            stage.until(lambda: "Sound and voice" in str(stage.page["host"]["setup"]))  # no click
        expect(screen.locator(".two-codes .qr")).to_have_count(2, timeout=60_000)
        phone = open_page(f"http://127.0.0.1:{process.port}/{process.code}", 390, 800)
        phone.get_by_role("link", name="Look after the TV").click()
        expect(screen.locator(".waiting button")).to_contain_text("the owner?", timeout=60_000)
        check()
        press("ArrowUp", "Enter", "Enter")
        phone.get_by_role("button", name="Wi-Fi").click()
        phone.get_by_role("button", name="Pretend home").click()
        phone.get_by_label("Password").fill("home sweet home")
        phone.get_by_role("button", name="Join", exact=True).click()
        expect(screen.locator(".invitation .qr")).to_have_count(1, timeout=60_000)
        check()
        expect(screen.locator(".waiting")).to_contain_text("on Wi-Fi Pretend home")
        screen.get_by_role("button", name="Setup").click()
        expect(screen.locator(".sheet")).to_contain_text("Wi-Fi: Pretend home")
