"""Steps that install, update and uninstall."""

import json
import re

from tests.guest.box import (
    INSTALL,
    INSTALLING_S,
    SETTINGS,
    SITE,
    STAY_AWAKE,
    power_on,
    record,
    resume,
    service,
)
from tests.guest.card import CLONE, RELEASE_CLONE
from tests.guest.playing import SHAKE, finish_a_butt

FINGERPRINT = f"md5sum /boot/firmware/config.txt* /etc/systemd/system/tablepop* {SETTINGS}"


def the_installer_needs_root_and_a_dry_run_does_not(machine, table):
    as_builder = f"runuser -u builder -- {CLONE}/systemd/install.sh"
    assert machine.attempt(as_builder) == (2, "install.sh: this needs root: run it with sudo")
    assert "would run: apt-get update" in machine.run(f"{as_builder} --dry-run")
    machine.run("test ! -e /opt/tablepop -a ! -e /etc/tablepop")


def it_installs_and_starts_with_no_bus_yet(machine, table):
    assert "sudo reboot" in machine.run(INSTALL, INSTALLING_S)
    machine.run(f"ls {SITE}/firmware_host/__pycache__/daemon.*.pyc")
    status, findings = machine.attempt("tablepop doctor")
    assert status == 1 and "there is no /dev/i2c-1" in findings and "Reboot" in findings, findings


def it_boots_to_the_panel_unprivileged(machine, table):
    machine.run(STAY_AWAKE)
    machine.send("reboot")
    assert "Restarting system" in machine.wait_until_off()
    power_on(machine, table)
    table.wait_for("Welcome")
    assert service(machine, "DropInPaths") == ""
    status = machine.run(f"cat /proc/{service(machine, 'MainPID')}/status")
    assert f"Uid:\t{machine.run('id -u tablepop')}\t" in status and "Seccomp:\t2" in status, status
    machine.run("systemd-analyze security --threshold=30 tablepop")


def a_failed_update_leaves_the_old_version_running(machine, table):
    """The new version spoils the games, as a change of format would, and then does not start."""
    before, files = table.steady_picture(), machine.run(FINGERPRINT)
    spoil = "open('/var/lib/tablepop/tablepop.sqlite3', 'w'); raise SystemExit(3)"
    machine.run(f'cp -a {CLONE} /tmp/bad && echo "{spoil}" >> /tmp/bad/firmware_host/daemon.py')
    machine.run("echo '# newer' >> /tmp/bad/systemd/tablepop.service")
    status, said = machine.attempt("/tmp/bad/systemd/install.sh", INSTALLING_S)
    assert status == 1 and "the version from before is back" in said, said
    assert set(files.splitlines()) <= set(machine.run(FINGERPRINT).splitlines())
    assert machine.run("ls /opt") == "tablepop"
    resume(table, before)


def uninstalling_keeps_games_and_settings(machine, table):
    if not machine.is_on:
        power_on(machine, table)
    machine.run(f"{INSTALL} --uninstall")
    assert machine.attempt("pgrep -u tablepop") == (1, "")
    backups = "-regex '.*[.]tablepop-[0-9]~?'"  # of the files that the updates replaced
    left = machine.run(f"find /etc /opt /usr/local -iname '*tablepop*' ! {backups}")
    assert left == "/etc/tablepop", left
    machine.run("cmp /boot/firmware/config.txt /boot/firmware/config.txt.tablepop-1")
    machine.run(f"test -s {SETTINGS} -a -s /var/lib/tablepop/tablepop.sqlite3")


def the_last_release_is_installed_and_played(machine, table):
    """Over this version, whose libraries it shares, to spare minutes of unpacking."""
    machine.run("systemctl stop tablepop && rm -r /etc/tablepop /var/lib/tablepop")
    machine.run(f"{RELEASE_CLONE}/systemd/install.sh", INSTALLING_S)
    machine.run(f"cmp {RELEASE_CLONE}/firmware_host/daemon.py {SITE}/firmware_host/daemon.py")
    machine.run(f"systemctl stop tablepop && {STAY_AWAKE}")
    machine.run(f"echo 'sensitivity = 4' >> {SETTINGS}")
    machine.run(rf"""sed -i '1i game = "new-butt"\nmode = "box"' {SETTINGS}""")
    machine.run("(echo question,colour; echo 'Who snores?,red') > /tmp/snoring.csv")
    machine.run("tablepop deck add --game butt-hurt /tmp/snoring.csv")
    machine.run("systemctl start tablepop")
    table.wait_for("Welcome")
    table.go("back", "need 2")
    table.step("1")
    table.go("2", "OK: start")
    table.press_until("ok", SHAKE)
    table.step("ok")
    while finish_a_butt(table) == SHAKE:
        table.step("ok")
    table.press_until("ok", SHAKE)
    table.step("ok")


def an_update_in_mid_game_resumes_it_with_history_whole(machine, table):
    def kept():
        games = [json.loads(machine.run(f"tablepop export {number}")) for number in (1, 2)]
        return machine.run(f"cat {SETTINGS}"), games

    before = kept()
    machine.run(INSTALL, INSTALLING_S)
    machine.run(f"cmp {CLONE}/firmware_host/daemon.py {SITE}/firmware_host/daemon.py")
    assert machine.run("ls /opt") == "tablepop"
    table.wait_for("Resume?")
    table.go("ok", before[1][1]["moves"][-1]["colour"])
    assert kept() == before
    assert re.search(r"1 .* won by Player 1.*\n.*2 .* unfinished", machine.run("tablepop history"))
    assert "snoring" in machine.run("tablepop deck list").lower()
    table.go("ok", SHAKE)
    assert record(machine)["moves"][-1]["do"] == "turn"
