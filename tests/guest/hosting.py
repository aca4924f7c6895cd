"""The host page's upkeep, inside the hardened unit."""

import json
import re

from tests.guest.box import log, new_evening, service
from tests.guest.wifi import _scanned

SITE = "http://127.0.0.1:8080"
TOKEN = "h" * 32
DECK = "game=crappy-birthday&name=Ours&file=list"


def the_host_keeps_a_deck_and_restores_a_backup(machine, table):
    machine.run("ip link add lan0 up type dummy && ip address add 192.0.2.9/24 dev lan0")
    new_evening(machine, table)
    table.go("back", "OK: open")
    table.press_until("right", "Scan, and you")
    table.go("ok", "Scan to join")
    _call(machine, "ask", f"-X POST -H 'Tablepop-Code: {_scanned(table)[-5:]}'")
    table.wait_for("Is it the owner")
    table.go("ok", "Scan to join")

    upload = _call(machine, f"deck/upload?{DECK}", "-d Sock")["upload"]
    assert _call(machine, f"deck/preview?{DECK}&upload={upload}", "-X POST")["count"] == 1
    _call(machine, f"deck/keep?{DECK}&upload={upload}", "-X POST")
    findings = _call(machine, "checkup")
    assert {"saves", "board"} <= {topic for _, topic, _, _ in findings}, findings
    assert {verdict for verdict, *_ in findings} == {"ok"}, findings
    _call(machine, "backup", "--output /tmp/backup.zip")
    _call(machine, f"deck/remove?{DECK}", "-X POST")
    assert "Ours" not in str(_call(machine, "decks"))

    before = service(machine, "MainPID")
    sent = _call(machine, "restore/upload?file=backup.zip", "--data-binary @/tmp/backup.zip")
    _call(machine, f"restore?upload={sent['upload']}", "-X POST")
    table.wait_for("restored.")
    assert service(machine, "MainPID") != before
    assert "Ours" in str(_call(machine, "decks", "--retry 20 --retry-connrefused"))
    assert "Traceback" not in log(machine), log(machine)
    machine.run("ip link delete lan0")


def _call(machine, route, options=""):
    """As the host's page does, saying yes to any question."""
    curl = f"curl --silent --write-out '<%{{http_code}}>' -H 'Tablepop-Token: {TOKEN}' {options}"
    answer = machine.run(f"{curl} '{SITE}/hosting/{route}'")
    body, status = re.fullmatch(r"(.*)<(\d+)>", answer).groups()
    if status == "428":
        return _call(machine, f"{route}&sure={json.loads(body)['id']}", options)
    assert status == "200", body
    return json.loads(body or "null")
