"""Only configured and allow-listed ports are opened."""

import os
import select
import termios

import pytest

from drivers.pads import PadFound
from drivers.virtual.pad import VirtualPad


def attach(root, name, usb_id, pad):
    """Lays out a USB serial device as Linux does, behind a hub that has the allowed id."""
    hub = root / "sys/devices/usb1"
    device = hub / f"1-{name}"
    port = device / "1.0" / (name if name.startswith("ttyUSB") else "")
    tty = root / "sys/class/tty" / name
    for folder in port, tty, root / "dev":
        folder.mkdir(parents=True, exist_ok=True)
    for folder, ids in (hub, "2e8a:0005"), (device, usb_id):
        for file, value in zip(("idVendor", "idProduct"), ids.split(":"), strict=False):
            (folder / file).write_text(f"{value}\n")
    (tty / "device").symlink_to(port)
    (root / "dev" / name).symlink_to(pad.port)


@pytest.mark.parametrize("name", ["ttyACM12", "ttyUSB0"])
def test_an_allow_listed_pad_is_found_on_plugging_in(box, tmp_path, name, caplog):
    assert box.heard() == []
    pad = box.own(VirtualPad("a1"))
    attach(tmp_path, name, "2e8a:0005", pad)
    for _ in range(2):
        box.beat()
        box.talk(pad)
    assert (box.heard(), caplog.text) == ([PadFound("a1")], "")


@pytest.mark.parametrize("name", ["ttyACM0", "ttyUSB0"])
@pytest.mark.parametrize("usb_id", ["2c99:0002", "2e8a:0003", "2e8a"])
def test_an_unlisted_printer_is_never_opened(box, tmp_path, monkeypatch, name, usb_id):
    printer, pad = box.own(VirtualPad("printer")), box.own(VirtualPad("a1"))
    attach(tmp_path, name, usb_id, printer)
    settings, opened, real_open = termios.tcgetattr(printer), [], os.open
    monkeypatch.setattr(os, "open", lambda path, *a: opened.append(path) or real_open(path, *a))
    box.plug(pad)
    assert opened == [pad.port]
    assert termios.tcgetattr(printer) == settings
    assert not select.select([printer], [], [], 0)[0]


def test_a_port_known_by_several_names_is_opened_once(box, tmp_path, caplog):
    pad = box.own(VirtualPad("a1"))
    attach(tmp_path, "ttyACM0", "2e8a:0005", pad)
    box.ports.append(str(tmp_path / "dev/ttyACM0"))
    box.plug(pad)
    assert (box.heard(), caplog.text) == ([PadFound("a1")], "")


def test_a_configured_path_that_is_no_port_is_named_once_and_left_as_it_was(box, tmp_path, caplog):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    box.ports += [str(notes), str(tmp_path / "absent"), "nul\0in the name"]
    box.plug(box.own(VirtualPad("a1")))
    box.beat()
    assert box.heard() == [PadFound("a1")]
    assert (caplog.text.count(f"pad port {notes}"), notes.read_text()) == (1, "mine")
