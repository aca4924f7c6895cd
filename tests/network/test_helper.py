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

from drivers.errors import PartError
from drivers.wifi import NearbyNetwork, RadioState, Scan, helper, nmcli
from drivers.wifi.network_manager import NetworkManagerRadio

ODD = 'a:b\n[ipv4]\n--ask $(id) "\\'
AIR = (
    f"{b'Home'.hex()}:40:WPA1 WPA2:no\n{b'Home'.hex()}:80:WPA2 WPA3:yes\n:99:WPA2:no\n"
    f"{ODD.encode().hex()}:70:WPA3:no\n{b'Work'.hex()}:60:WPA2 802.1X:no\n436166E9:50::no\n"
)


class Commands:
    def __init__(self, folder):
        self.folder, self.ran, self.failure = folder, [], b""
        self.devices = "wifi:connected:1111:wlan0\nethernet:unavailable::eth0\n"

    def run(self, command, **_):
        self.ran.append(line := " ".join(command))
        answers = {
            "DEVICE device": self.devices,
            "wifi list": AIR,
            "UUID connection show": "5:802-11-wireless:1111\n9:802-3-ethernet:2222\n",
            "reg get": "global\ncountry GB: DFS-ETSI\n",
            "station dump": "Station 02:00 (on wlan0)\nStation 02:01 (on wlan0)\n",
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
    commands.devices = "wifi:unmanaged::wlan0\n"
    assert nmcli.radio_state() is None


def test_the_hotspot_is_wpa2_with_pmf_off(commands):
    assert order("StartHotspot", name="Tablepop-10", password="abcdefgh") == ""
    lock = dict(commands.profile()["wifi-security"])
    assert lock.items() >= {"pmf": "1", "proto": "rsn;", "psk": "abcdefgh"}.items()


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


def test_a_refused_password_is_not_saved_and_leaves_the_old_one(commands):
    commands.failure = (
        b"Warning: password for '802-11-wireless-security.psk' not given in 'passwd-file'\n"
        b"Error: Connection activation failed: Secrets were required, but not provided\nHint: use"
    )
    assert order("JoinNetwork", name="Home", password="not the one") == "The password is wrong."
    changes = [line for line in commands.ran if " delete " in line or " modify " in line]
    assert changes == [f"nmcli connection delete uuid {commands.profile()['connection']['uuid']}"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("Reboot", {}),
        ("SwitchOn", {"country": "--version"}),
        ("SwitchOn", {"country": "GB\n"}),
        ("StartHotspot", {"name": "Open", "password": ""}),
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
