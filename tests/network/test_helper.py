"""Root's helper and the reading of nmcli, with the commands themselves stood in for.

The guest runs the real ones. The tables here are in the form that NetworkManager 1.42 prints.
"""

import configparser
import json
import socket
import subprocess
import threading
from pathlib import Path

import pytest

from drivers import PartError
from drivers.wifi import NearbyNetwork, RadioState, Scan, helper, nmcli
from drivers.wifi.nmcli import NetworkManagerRadio
from firmware_host.appliance.doctor.parts import check_wifi
from firmware_host.appliance.doctor.system import System

ODD = 'a:b\n[ipv4]\n--ask $(id) "\\'
AIR = (
    f"{b'Home'.hex()}:40:WPA1 WPA2:no\n{b'Home'.hex()}:80:WPA2 WPA3:yes\n:99:WPA2:no\n"
    f"{ODD.encode().hex()}:70:WPA3:no\n{b'Work'.hex()}:60:WPA2 802.1X:no\n436166E9:50::no\n"
    f"{b'Old'.hex()}:10:WPA2:no\n"
)
STATION = "Station 02:00 (on wlan0)\n\tauthorized:\t{}\n\tassociated:\tyes\n"


class Commands:
    def __init__(self, folder):
        self.folder, self.ran, self.failure = folder, [], b""
        self.devices = "wifi:connected:1111:wlan0\nethernet:unavailable::eth0\n"
        self.neighbours, self.firmware = "", "7.45.265\n01-b677b91b\n"

    def run(self, command, **_):
        self.ran.append(line := " ".join(command))
        answers = {
            "DEVICE device": self.devices,
            "wifi list": AIR,
            "UUID connection show": "5:802-11-wireless:1111\n9:802-3-ethernet:2222\n",
            "reg get": "global\ncountry GB: DFS-ETSI\n",
            "station dump": "".join(map(STATION.format, ("yes", "no", "yes"))),
            "10.42.0.0/24 dev wlan0 nud reachable nud stale": self.neighbours,
            "FIRMWARE-VERSION device show wlan0": self.firmware,
        }
        said = next((text for words, text in answers.items() if words in line), "")
        failure = self.failure if "connection up" in line else b""
        return subprocess.CompletedProcess(command, bool(failure), said.encode(), failure)

    def profile(self):
        (path,) = self.folder.iterdir()
        assert path.stat().st_mode & 0o777 == 0o600
        profile = configparser.ConfigParser(interpolation=None)
        profile.read(path)
        return profile


@pytest.fixture(autouse=True)
def commands(monkeypatch, tmp_path):
    commands = Commands(tmp_path / "profiles")
    monkeypatch.setattr(nmcli.subprocess, "run", commands.run)
    monkeypatch.setattr(helper, "UNSAVED", commands.folder)
    return commands


def order(kind, **fields):
    return helper.answer(json.dumps({"type": kind, **fields}).encode())


def test_it_reads_what_is_in_reach_and_where_the_box_is(commands):
    assert NetworkManagerRadio(Path()).nearby()[:4] == [
        NearbyNetwork("Home", 80, "wpa"),
        NearbyNetwork(ODD, 70, "wpa3"),
        NearbyNetwork("Work", 60, "other"),
        NearbyNetwork("Caf\ufffd", 50, "open"),
    ]
    assert nmcli.radio_state() == RadioState(network="Home", knows_a_network=True, country="GB")
    commands.devices = f"wifi:connected:{nmcli.HOTSPOT}:wlan0\nethernet:connected:2222:eth0\n"
    assert nmcli.radio_state() == RadioState(True, "", True, 2, True, True, "GB")
    commands.neighbours = "10.42.0.7 lladdr 02:00:00:00:01:00 STALE\n"
    assert nmcli.radio_state().address_taken
    commands.devices = "wifi:unmanaged::wlan0\n"
    assert nmcli.radio_state() is None


def test_the_hotspot_is_wpa2_with_pmf_off(commands):
    assert order("StartHotspot", name="Tablepop-10", password="abcdefgh") == ""
    lock = dict(commands.profile()["wifi-security"])
    assert lock.items() >= {"pmf": "1", "proto": "rsn;", "psk": "abcdefgh"}.items()


@pytest.mark.parametrize("password", ["abcdefgh", None])
def test_open_or_not_the_hotspot_has_the_firewall_s_subnet_and_no_ipv6(commands, password):
    assert order("StartHotspot", name="Tablepop-10", password=password) == ""
    profile = commands.profile()
    assert dict(profile["ipv4"]) == {"method": "shared", "address1": "10.42.0.1/24"}
    assert dict(profile["ipv6"]) == {"method": "disabled"}
    assert profile.has_section("wifi-security") == bool(password)


def test_a_usb_gadget_is_no_cable(commands):
    commands.devices = "ethernet:connected:2222:usb0\nwifi:disconnected::wlan0\n"
    assert not nmcli.radio_state().cable


def test_neither_a_name_nor_a_password_reaches_a_command_or_adds_a_setting(commands):
    assert order("JoinNetwork", name=ODD, password=" pass\\word") == ""
    profile = commands.profile()
    assert profile.sections() == ["connection", "wifi", "wifi-security"]
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])) == ODD.encode()
    assert dict(profile["wifi-security"]) == {"key-mgmt": "sae", "psk": r"\spass\\word"}
    assert not [line for line in commands.ran if "word" in line or "$(id)" in line]


def test_a_name_that_is_not_utf8_is_joined_by_its_own_bytes(commands):
    assert order("JoinNetwork", name="Caf\ufffd") == ""
    assert commands.profile()["wifi"]["ssid"] == "67;97;102;233;"


@pytest.mark.parametrize(("name", "wpa3"), [("Home", True), ("Old", False), ("Hidden", False)])
def test_a_refused_password_is_not_saved_and_leaves_the_old_one(commands, name, wpa3):
    commands.failure = (
        b"Warning: password for '802-11-wireless-security.psk' not given in 'passwd-file'\n"
        b"Error: Connection activation failed: Secrets were required, but not provided\nHint: use"
    )
    said = order("JoinNetwork", name=name, password="not the one")
    assert said.startswith("The box was not let in.") and ("WPA2 only" in said) == wpa3
    changes = [line for line in commands.ran if " delete " in line or " modify " in line]
    assert changes == [f"nmcli connection delete uuid {commands.profile()['connection']['uuid']}"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("Reboot", {}),
        ("SwitchOn", {"country": "--version"}),
        ("SwitchOn", {"country": "GB\n"}),
        ("StartHotspot", {"name": "Open", "password": ""}),
        ("StartHotspot", {"name": "Open"}),
        ("JoinNetwork", {"name": ""}),
        ("JoinNetwork", {"name": "é" * 17}),
        ("JoinNetwork", {"name": "Home", "password": "short"}),
        ("JoinNetwork", {"name": "Home", "password": "z" * 64}),
        ("JoinNetwork", {"name": "Home", "password": "12345678\n[ipv4]"}),
    ],
)
def test_a_bad_order_is_refused_before_anything_runs(commands, kind, fields):
    assert order(kind, **fields) and commands.ran == []


@pytest.mark.parametrize(("answer", "cause"), [(b"No.\n", "No."), (b"", "helper stopped")])
def test_the_helper_s_answer_reaches_the_daemon(tmp_path, answer, cause):
    def serve():
        with listener.accept()[0] as link:
            link.recv(1024)
            link.sendall(answer)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(tmp_path / "s"))
        listener.listen()
        threading.Thread(target=serve).start()
        with pytest.raises(PartError, match=cause):
            NetworkManagerRadio(tmp_path / "s").obey(Scan())


@pytest.fixture
def pi(tmp_path):
    for folder in "sys/module/brcmfmac", "proc/sys/kernel":
        (tmp_path / folder).mkdir(parents=True)
    return System(tmp_path)


def test_doctor_names_the_chip_whose_hotspot_fails(commands, pi, tmp_path):
    assert [found.verdict for found in check_wifi(pi)] == ["ok"]
    commands.firmware = "9.88.4.77\n01-3b307371\n"
    (found,) = check_wifi(pi)
    assert found.verdict == "warn" and "BCM43430/2" in found.words
    assert not list(check_wifi(System(tmp_path / "another computer")))
    commands.devices = ""
    assert not list(check_wifi(pi))


@pytest.mark.parametrize(
    ("kernel", "command_line", "advised"),
    [
        ("6.18.50+rpt-rpi-v8", "rootwait", True),
        ("6.18.50+rpt-rpi-v8", "rootwait brcmfmac.feature_disable=0x2282000", False),
        ("6.12.96+rpt-rpi-v8", "rootwait", False),
    ],
)
def test_doctor_gives_the_wpa3_option_only_for_its_kernel(
    commands, pi, kernel, command_line, advised
):
    pi.path("/proc/sys/kernel/osrelease").write_text(kernel)
    pi.path("/proc/cmdline").write_text(command_line)
    commands.devices = "wifi:disconnected::wlan0\n"
    _, found = check_wifi(pi)
    assert "WPA2 only" in found.mend and ("0x2282000" in found.mend) == advised
