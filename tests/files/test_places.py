import os
from pathlib import Path

import pytest

from firmware_host.settings import places
from tests.files.saving import refusal


@pytest.fixture(autouse=True)
def scratch_root(tmp_path, monkeypatch):
    monkeypatch.setattr(places, "APPLIANCE_CONFIG", tmp_path / "etc/settings.toml")
    monkeypatch.setattr(places, "APPLIANCE_DATA", tmp_path / "var")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def touch(path):
    path.parent.mkdir(parents=True)
    path.touch()
    return path


def test_flags_win_and_become_absolute(tmp_path):
    touch(places.APPLIANCE_CONFIG)
    assert places.config_file(Path("mine.toml")) == tmp_path / "mine.toml"
    assert places.data_dir(Path("~/games")) == tmp_path / "home/games"


def test_a_pc_uses_the_users_folders(tmp_path):
    assert places.config_file(None) is None
    mine = touch(tmp_path / "config/tablepop/settings.toml")
    assert places.config_file(None) == mine
    assert places.data_dir(None) == tmp_path / "share/tablepop"


@pytest.mark.parametrize("folder", ["etc", "var"])
def test_either_of_the_appliances_folders_puts_the_users_aside(tmp_path, folder):
    touch(tmp_path / "config/tablepop/settings.toml")
    (tmp_path / folder).mkdir()
    assert places.config_file(None) is None
    assert places.data_dir(None) == tmp_path / "var"


def test_the_appliances_settings_are_found():
    assert touch(places.APPLIANCE_CONFIG) == places.config_file(None)


def test_data_that_only_the_service_may_read_suggests_sudo(monkeypatch):
    places.APPLIANCE_DATA.mkdir()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # modes do not stop root
    assert "sudo" in refusal(places.data_dir, None)
