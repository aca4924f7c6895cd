import re
import subprocess
import sys

import pytest

from firmware_host.settings import PadSettings
from firmware_host.settings.places import APPLIANCE_DATA
from tests.appliance.shipped import PROJECT, SYSTEMD, needs, unit, unit_environment

SCRIPTS = [*sorted(SYSTEMD.glob("*.sh")), PROJECT / "tests/guest/board/init"]
SCRIPTS += sorted(PROJECT.glob("tests/guest/**/*.sh"))
UNITS = ("tablepop.service", "tablepop-power-off.path", "tablepop-power-off.service")
UNITS += ("tablepop-hdmi.path", "tablepop-hdmi.service")
UNITS += ("tablepop-card.service", "tablepop-firewall.service")
UNITS += tuple(
    f"tablepop-{job}{kind}" for job in ("wifi", "probes") for kind in (".socket", "@.service")
)


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def verify(folder, spoil=("", "")):
    """Verify copies of the units, pointed at a program that exists on this machine."""
    for name in UNITS:
        text = (SYSTEMD / name).read_text()
        text = re.sub(r"/opt/tablepop/bin/\w+", sys.executable, text)
        (folder / name).write_text(text.replace(*spoil))
    return analyze("verify", "--recursive-errors=no", *(folder / name for name in UNITS))


@needs("systemd-analyze")
def test_systemd_accepts_the_units(tmp_path):
    verdict = verify(tmp_path)
    assert verdict.returncode == 0, verdict.stderr


@needs("systemd-analyze")
def test_a_misspelt_key_would_be_caught(tmp_path):
    assert verify(tmp_path, spoil=("WatchdogSec", "WatchdogSecs")).returncode != 0


@needs("systemd-analyze")
def test_exposure_is_3_or_less():
    verdict = analyze("security", "--offline=true", "--threshold=30", SYSTEMD / UNITS[0])
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


@needs("shellcheck")
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_shellcheck_finds_nothing(script):
    verdict = subprocess.run(["shellcheck", "-x", script], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout


def test_the_service_is_watched_and_always_comes_back():
    service = unit()
    assert service["Type"] == ["notify"]
    assert int(service["WatchdogSec"][0]) > 0
    assert (service["Restart"], service["StartLimitIntervalSec"]) == (["always"], ["0"])


@pytest.mark.parametrize("name", ["tablepop.service", "tablepop-card.service"])
def test_the_game_waits_for_no_network(name):
    service = unit(name)
    assert service["DefaultDependencies"] == ["no"]
    assert "network" not in " ".join(service["After"] + service["Wants"] + service["Requires"])


@pytest.mark.parametrize("option", ["PrivateDevices", "ProtectClock", "ProcSubset"])
def test_no_hardening_option_hides_the_parts_or_the_board(option):
    assert option not in unit()


def test_hardening_denies_no_part_whose_driver_loads_late():
    majors = {"i2c": 89, "spidev": 153, "ttyACM": 166, "ttyUSB": 188, "input": 13, "snd": 116}
    words = unit()["DeviceAllow"]
    access = dict(zip(words[::2], words[1::2], strict=True))
    assert access == {f"char-{device}": "rw" for device in ("gpiochip", *majors.values())}


def test_hardening_leaves_systemd_and_phones_in_reach():
    service = unit()
    assert {"AF_UNIX", "AF_INET", "AF_INET6"} <= set(service["RestrictAddressFamilies"])
    assert not {"PrivateNetwork", "IPAddressDeny", "SocketBindDeny"} & set(service)


def test_hardening_leaves_room_for_saves_and_lgpios_pipe():
    service = unit()
    runtime = f"/run/{service['RuntimeDirectory'][0]}"
    assert service["WorkingDirectory"] == [unit_environment()["LG_WD"]] == [runtime]
    assert f"/var/lib/{service['StateDirectory'][0]}" == str(APPLIANCE_DATA)
    assert not service["ExecStart"][0].startswith(("/home", "/root"))


def test_the_installer_makes_every_user_and_group_that_the_unit_names():
    rows = [line.split() for line in (SYSTEMD / "sysusers.conf").read_text().splitlines()]
    users, groups = ([row[1] for row in rows if row[:1] == [kind]] for kind in "ug")
    assert users == unit()["User"] + unit("tablepop-hdmi.service")["User"]
    assert groups == [*unit()["SupplementaryGroups"], "video", "render"]


def test_root_watches_the_file_that_the_daemon_is_told_to_make():
    file = unit_environment()["TABLEPOP_POWER_OFF_FILE"]
    assert unit("tablepop-power-off.path")["PathExists"] == [file]
    assert file.startswith(unit()["WorkingDirectory"][0] + "/")
    assert "tablepop-power-off.path" in unit()["Wants"]


def test_root_takes_wifi_orders_from_the_daemon_alone():
    socket = unit("tablepop-wifi.socket")
    assert socket["ListenStream"] == [unit_environment()["TABLEPOP_WIFI_SOCKET"]]
    assert (socket["SocketGroup"], socket["SocketMode"]) == (unit()["User"], ["0660"])
    assert "tablepop-wifi.socket" in unit()["Wants"]


def test_no_hotspot_starts_before_its_firewall():
    helper = unit("tablepop-wifi@.service")
    assert "tablepop-firewall.service" in set(helper["Requires"]) & set(helper["After"])


def test_modemmanager_is_kept_off_the_default_pads():
    rules = (SYSTEMD / "70-tablepop.rules").read_text()
    for vendor, product in (usb_id.split(":") for usb_id in PadSettings().usb_ids):
        match = f'ATTRS{{idVendor}}=="{vendor}", ATTRS{{idProduct}}=="{product}"'
        assert f'{match}, ENV{{ID_MM_DEVICE_IGNORE}}="1"' in rules


def test_the_lamps_are_within_reach():
    assert unit()["ReadWritePaths"] == ["/sys/devices"]
    rules = (SYSTEMD / "70-tablepop.rules").read_text()
    assert "chgrp input" in rules and "input" in unit()["SupplementaryGroups"]


def test_the_firewall_opens_only_dns_dhcp_the_probes_and_the_game_and_names_no_service():
    rules = re.findall(r"(\w+) dport (.*) accept", (SYSTEMD / "hotspot.nft").read_text())
    opened = {(kind, port) for kind, ports in rules for port in re.findall(r"[$\w]+", ports)}
    assert opened == {("udp", "53"), ("udp", "67"), ("tcp", "53"), ("tcp", "80"), ("tcp", "$game")}
