"""Command lines and settings files that worked with release 3a5b895 still do."""

import pytest

from firmware_host import cli
from firmware_host.settings import Settings, load_settings
from firmware_host.shows import SHOWS
from tests.released.examples import recorded
from tests.released.surface import flags, leaves, plain

FLAGS, SETTINGS = recorded("flags"), recorded("settings")


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_takes_all_that_it_took_and_needs_no_more(command):
    today = flags(cli.tablepop)[command]
    for spelling, then in FLAGS[command].items():
        now = today.pop(spelling)
        assert (now["place"], now["values"]) == (then["place"], then["values"]), spelling
        assert now["required"] <= then["required"], spelling
        assert not now["choices"] or set() < set(then["choices"]) <= set(now["choices"]), spelling
        (least, most), (was_least, was_most) = now["range"], then["range"]
        assert least is None or least <= was_least, spelling
        assert most is None or most >= was_most, spelling
    assert not [spelling for spelling, new in today.items() if new["required"]]


def test_every_setting_has_the_default_that_it_had():
    assert leaves(plain(Settings())).items() >= SETTINGS["defaults"].items()


@pytest.mark.parametrize("example", SETTINGS["files"], ids=range(len(SETTINGS["files"])))
def test_a_settings_file_reads_as_it_did(tmp_path, example):
    (tmp_path / "settings.toml").write_text(example["toml"])
    read = leaves(plain(load_settings(tmp_path / "settings.toml", SHOWS)))
    assert read.items() >= example["read"].items()


def test_the_examples_set_every_setting():
    assert {key for file in SETTINGS["files"] for key in file["read"]} == set(SETTINGS["defaults"])
