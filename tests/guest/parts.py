"""Steps that try one part each, under the shipped unit."""

import gzip
from array import array
from base64 import b64decode

from tests.guest.box import SETTINGS, log, new_evening, write_settings
from tests.guest.machine import wait_for
from tests.guest.table import LINE

LISTEN = "arecord -q -D plughw:Loopback,1 -f S16_LE -r 8000 -c 1 -t raw /tmp/heard"
RESET_LINE = LINE.format(15)


def doctor_finds_nothing_wrong(machine, table):
    findings = machine.run("tablepop doctor")
    assert all(line.startswith("ok") for line in findings.splitlines()), findings
    assert "gpiochip1 (pinctrl-bcm2835)" in findings, findings


def pads_plugged_in_later_are_greeted(machine, table):
    """The kernel plays the far end of the USB lead too, as /dev/ttyGS0."""
    machine.run("! grep -E 'ttyACM|ttyUSB' /proc/devices && modprobe dummy_hcd")
    _plug_in_a_pad(machine, "ttyACM0", "use_acm=1")
    machine.run("modprobe usbserial vendor=0x2e8a product=0x0005")
    _plug_in_a_pad(machine, "ttyUSB0", "use_acm=0")


def the_voice_comes_out_of_a_sound_card(machine, table):
    """The chime for a join is under half a second, so more than that is Flite's greeting."""
    machine.run("modprobe snd-aloop && udevadm settle")
    new_evening(machine, table, '[voice]\nspeaker = "Loopback"', 'game = "new-butt"')
    table.go("back", "need 2")
    playing = "grep -q RUNNING /proc/asound/Loopback/pcm0p/sub0/status"
    machine.run(f"until {playing}; do sleep 1; done")  # whoever opens it first sets the format
    machine.run(f"sleep 1; {LISTEN} &>/tmp/said & echo $! > /tmp/listener")
    machine.run("sleep 1; test -e /tmp/heard || ! cat /tmp/said")
    table.step("1")
    wait_for(lambda: _is_speech(machine), "the greeting")
    machine.run("kill $(cat /tmp/listener)")


def the_panel_is_dark_until_its_reset_line_is_driven(machine, table):
    """Without the pull-up that the installer asks the firmware for."""
    machine.run(f"systemctl stop tablepop; echo pull-down > {RESET_LINE}; echo > {SETTINGS}")
    table.lose_power()
    machine.run("systemctl start tablepop")
    wait_for(lambda: "no panel answers" in log(machine), "the daemon to miss the panel")
    assert table.picture().getbbox() is None
    new_evening(machine, table)
    machine.run(f"echo pull-up > {RESET_LINE}")


def a_start_that_fails_says_why_on_the_panel(machine, table):
    write_settings(machine, "[pins]\nchip = 9")
    machine.run("systemctl restart --no-block tablepop")
    wait_for(lambda: table.shows("Cannot start") and table.shows("gpiochip9"), "the cause")
    machine.run("systemctl stop tablepop")


def doctor_tries_the_pins_and_records_a_shake(machine, table):
    write_settings(machine)
    assert "all free" in machine.run("systemctl stop tablepop && tablepop doctor")
    machine.run(
        "rm -f /tmp/said; tablepop doctor --record /tmp/trace --shakes 1 > /tmp/said 2>&1 &"
    )
    machine.run("until grep -q Recording /tmp/said; do sleep 1; done; sleep 2")
    table.shake()
    machine.run("until grep -q edges /tmp/said; do sleep 1; done")
    assert "50 edges" in machine.run("tablepop doctor --replay /tmp/trace")


def a_bad_settings_file_is_reported_on_the_panel(machine, table):
    write_settings(machine, "sensitivty = 3")
    machine.run("systemctl restart tablepop")
    table.wait_for("sensitivty")


def _is_speech(machine):
    heard = gzip.decompress(b64decode(machine.run("sleep 1; gzip -1 < /tmp/heard | base64")))
    levels = [abs(sample) for sample in array("h", heard[: len(heard) // 2 * 2])]
    return max(levels, default=0) > 3000 and sum(level > 30 for level in levels) > 0.5 * 8000


def _plug_in_a_pad(machine, port, kind):
    machine.run(f"modprobe g_serial idVendor=0x2e8a idProduct=0x0005 {kind}")
    machine.run("exec < /dev/ttyGS0; stty raw -echo; grep -a -m 1 '^#hello '")
    assert "ID_MM_DEVICE_IGNORE=1" in machine.run(f"udevadm info /dev/{port}")
    machine.run("rmmod g_serial")
