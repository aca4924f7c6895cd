"""The life of one box, from a fresh card to uninstalling. Each step starts where the last ended."""

import json

from tests.guest.card import CLONE
from tests.guest.machine import PATIENCE_S, wait_for

INSTALL = f"cd {CLONE} && sudo systemd/install.sh"
INSTALLING_S = 6 * PATIENCE_S
SETTINGS = "/etc/tablepop/settings.toml"
FINGERPRINT = f"md5sum /boot/firmware/config.txt* /etc/systemd/system/tablepop* {SETTINGS}"
PANEL_PLUGGED = "/sys/module/pi_board/parameters/plugged"
ADDRESS = "192.0.2.7"  # for an interface that leads nowhere
# Slow steps must not leave the panel asleep, or the next press would only wake it.
STAY_AWAKE = r"s/^\[panel\]/&\ndim_after_s = 9000\nsleep_after_s = 9000/"


def the_installer_needs_root_and_a_dry_run_does_not(machine, table):
    machine.plug_in()
    as_builder = f"runuser -u builder -- {CLONE}/systemd/install.sh"
    assert machine.attempt(as_builder) == (2, "install.sh: this needs root: run it with sudo")
    assert "would run: apt-get update" in machine.run(f"{as_builder} --dry-run")
    machine.run("test ! -e /opt/tablepop -a ! -e /etc/tablepop")


def it_installs_and_starts_with_no_bus_yet(machine, table):
    assert "sudo reboot" in machine.run(INSTALL, INSTALLING_S)
    machine.run("ls /opt/tablepop/lib/*/site-packages/firmware_host/__pycache__/daemon.*.pyc")
    status, findings = machine.attempt("tablepop doctor")
    assert status == 1 and "there is no /dev/i2c-1" in findings and "Reboot" in findings, findings


def a_second_install_changes_nothing(machine, table):
    machine.run(f"sed -i '{STAY_AWAKE}' {SETTINGS}")
    before = machine.run(FINGERPRINT)
    machine.run(INSTALL, INSTALLING_S)
    assert machine.run(FINGERPRINT) == before


def it_boots_to_the_panel_unprivileged(machine, table):
    machine.send("reboot")
    assert "Restarting system" in machine.wait_until_off()
    _power_on(machine, table)
    table.wait_for("Welcome")
    assert _service(machine, "DropInPaths") == ""
    status = machine.run(f"cat /proc/{_service(machine, 'MainPID')}/status")
    assert f"Uid:\t{machine.run('id -u tablepop')}\t" in status and "Seccomp:\t2" in status, status


def doctor_finds_nothing_wrong(machine, table):
    findings = machine.run("tablepop doctor")
    assert all(line.startswith("ok") for line in findings.splitlines()), findings
    assert "gpiochip1 (pinctrl-bcm2835)" in findings, findings


def a_game_starts_from_the_buttons(machine, table):
    table.go("back", "OK: open")
    table.go("ok", "need 2")
    table.go("1", "OK: robot")
    table.go("2", "OK: start")
    table.go("right", "Options")
    table.go("ok", "real game")
    table.go("back", "OK: start")
    table.go("ok", "Who last")
    table.go("1", "OK: play")
    table.go("ok", "shake!")


def the_popper_rolls_what_the_journal_stores(machine, table):
    table.shake()
    table.wait_for("Player 1 rolled")
    (roll,) = _record(machine)["moves"]
    assert table.shows(f"go to {roll['colour']}"), roll
    _finish_a_butt(table, until="shake!")
    table.go("push", "Player 2 rolled")


def an_unplugged_panel_comes_back(machine, table):
    before = table.steady_picture()
    machine.run(f"echo 0 > {PANEL_PLUGGED}")
    wait_for(lambda: "no panel answers" in _log(machine), "the daemon to miss the panel")
    table.lose_power()
    machine.run(f"echo 1 > {PANEL_PLUGGED}")
    wait_for(lambda: table.picture() == before, "the same picture")


def pads_plugged_in_later_are_greeted(machine, table):
    """The kernel plays the far end of the USB lead too, as /dev/ttyGS0."""
    machine.run("! grep -E 'ttyACM|ttyUSB' /proc/devices && modprobe dummy_hcd")
    _plug_in_a_pad(machine, "ttyACM0", "use_acm=1")
    machine.run("modprobe usbserial vendor=0x2e8a product=0x0005")
    _plug_in_a_pad(machine, "ttyUSB0", "use_acm=0")


def phones_are_served_at_the_address_shown(machine, table):
    machine.run(f"ip link add wlan0 up type dummy && ip address add {ADDRESS}/24 dev wlan0")
    table.hold("back", until="Paused")
    for _ in ("Power off", "End game", "Sound", "Phones"):
        table.step("left")
    table.go("ok", "Scan to join")
    table.go("ok", f"{ADDRESS}:8080")
    fetch = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:8080').read())"
    assert "<!doctype html>" in machine.run(f'python3 -c "{fetch}"').lower()
    table.go("ok", "Show the code")
    table.go("back", "Paused")
    table.go("back", "Player 2 rolled")


def the_watchdog_restarts_a_frozen_daemon(machine, table):
    # By now the daemon has outlived many watchdog periods, so the event loop has been feeding it.
    assert _service(machine, "NRestarts") == "0", _log(machine)
    before = table.steady_picture()
    machine.run(f"kill -STOP {_service(machine, 'MainPID')}")
    table.wait_for("Resume?")
    assert "Failed with result 'watchdog'" in _log(machine)
    _resume(table, before)


def a_power_cut_loses_no_move_that_was_shown(machine, table):
    table.go("2", "shake!")
    table.go("ok", "Player 1 rolled")
    before = table.picture()
    machine.pull_the_plug()
    _power_on(machine, table)
    _resume(table, before)
    assert [move["do"] for move in _record(machine)["moves"]] == ["roll", "turn"] * 2 + ["roll"]


def an_upgrade_keeps_the_game_and_the_settings(machine, table):
    before, files = table.steady_picture(), machine.run(FINGERPRINT)
    machine.run(f"echo '# newer' >> {CLONE}/games/__init__.py")
    assert "reboot" not in machine.run(INSTALL, INSTALLING_S)
    machine.run("grep '# newer' /opt/tablepop/lib/*/site-packages/games/__init__.py")
    assert machine.run(FINGERPRINT) == files
    _resume(table, before)


def the_game_is_played_to_its_winner(machine, table):
    _finish_a_butt(table, until="shake!")
    table.go("2", "Player 2 rolled")
    table.go("2", "shake!")
    table.go("1", "Player 1 rolled")
    _finish_a_butt(table, until="Play again")
    result = json.loads(
        machine.run("tablepop export > /tmp/game && tablepop replay --json /tmp/game")
    )
    assert (result["winners"], result["scores"]) == ([1], {"1": 3, "2": 0}), result
    assert "Traceback" not in _log(machine), _log(machine)


def power_off_from_the_menu_halts_it(machine, table):
    table.hold("back", until="Paused")
    table.go("left", "Power off")
    table.go("ok", "Power off?")
    table.press_and_leave("ok")
    assert "reboot: Power down" in machine.wait_until_off()
    assert table.picture().getbbox() is None, "the panel was left lit"


def doctor_tries_the_pins_and_records_a_shake(machine, table):
    _power_on(machine, table)
    table.wait_for("OK: open")
    assert "all free" in machine.run("systemctl stop tablepop && tablepop doctor")
    machine.run("tablepop doctor --record /tmp/trace --shakes 1 > /tmp/said 2>&1 &")
    machine.run("until grep -q Recording /tmp/said; do sleep 1; done; sleep 2")
    table.shake()
    machine.run("until grep -q edges /tmp/said; do sleep 1; done")
    assert "50 edges" in machine.run("tablepop doctor --replay /tmp/trace")


def a_bad_settings_file_is_reported_on_the_panel(machine, table):
    machine.run(f"echo 'sensitivty = 3' >> {SETTINGS} && systemctl restart tablepop")
    table.wait_for("sensitivty")


def uninstalling_keeps_games_and_settings(machine, table):
    machine.run(f"{INSTALL} --uninstall")
    assert machine.attempt("pgrep -u tablepop") == (1, "")
    left = machine.run("find /etc /opt /usr/local -iname '*tablepop*'")
    assert left == "/etc/tablepop", left
    machine.run("cmp /boot/firmware/config.txt /boot/firmware/config.txt.tablepop-1")
    machine.run(f"test -s {SETTINGS} -a -s /var/lib/tablepop/tablepop.sqlite3")


STEPS = (
    the_installer_needs_root_and_a_dry_run_does_not,
    it_installs_and_starts_with_no_bus_yet,
    a_second_install_changes_nothing,
    it_boots_to_the_panel_unprivileged,
    doctor_finds_nothing_wrong,
    a_game_starts_from_the_buttons,
    the_popper_rolls_what_the_journal_stores,
    an_unplugged_panel_comes_back,
    pads_plugged_in_later_are_greeted,
    phones_are_served_at_the_address_shown,
    the_watchdog_restarts_a_frozen_daemon,
    a_power_cut_loses_no_move_that_was_shown,
    an_upgrade_keeps_the_game_and_the_settings,
    the_game_is_played_to_its_winner,
    power_off_from_the_menu_halts_it,
    doctor_tries_the_pins_and_records_a_shake,
    a_bad_settings_file_is_reported_on_the_panel,
    uninstalling_keeps_games_and_settings,
)


def _power_on(machine, table):
    machine.plug_in()
    table.start_afresh()


def _service(machine, name):
    return machine.run(f"systemctl show --value --property={name} tablepop")


def _log(machine):
    return machine.run("journalctl --boot --unit=tablepop --output=cat")


def _record(machine):
    return json.loads(machine.run("tablepop export"))


def _resume(table, picture):
    table.wait_for("Resume?")
    table.press("ok")
    wait_for(lambda: table.steady_picture() == picture, "the screen from before")


def _finish_a_butt(table, until):
    table.go("right", "Finished a butt?")
    table.go("ok", "NEW")
    for _ in range(8):
        table.step("ok")
        if table.shows(until):
            return
    raise AssertionError(f"OK never led to {until!r}")


def _plug_in_a_pad(machine, port, kind):
    machine.run(f"modprobe g_serial idVendor=0x2e8a idProduct=0x0005 {kind}")
    machine.run("exec < /dev/ttyGS0; stty raw -echo; grep -a -m 1 '^#hello '")
    assert "ID_MM_DEVICE_IGNORE=1" in machine.run(f"udevadm info /dev/{port}")
    machine.run("rmmod g_serial")
