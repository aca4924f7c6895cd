"""Decks from a phone, and the limits on every upload."""

import shutil

import pytest

from firmware_host.store.backup import MOST_BYTES
from firmware_host.web.host.call import MOST_JSON
from firmware_host.web.host.client import HostClient
from firmware_host.web.host.decks import MOST_EDIT_BYTES
from firmware_host.web.host.disk import KEPT_FREE
from games.text import MAX_BYTES

GIFTS = {"game": "crappy-birthday"}
OURS = GIFTS | {"name": "Ours"}
FINNISH = "Lahja;Kuvaus\nMärkä sukka;Vain yksi.\nKivi;Painava.\n".encode("cp1252")


def decks(box):
    shelf = next(game for game in box.get("decks")["games"] if game["id"] == GIFTS["game"])
    return {deck["name"]: deck["count"] for deck in shelf["decks"] if not deck["ours"]}


def test_a_file_is_settled_kept_edited_downloaded_and_removed(box):
    unclear = box.post("deck/preview", FINNISH, **GIFTS, file="a.csv")
    assert unclear["unclear"] and "--" not in unclear["refusal"]
    how = {"file": "a.csv", "columns": "name=Lahja,text=Kuvaus"}
    read = box.post("deck/preview", FINNISH, **GIFTS, **how)
    assert read["cards"][0]["texts"] == ["Märkä sukka", "Vain yksi."]
    assert "--" not in str(read["notes"]) and not (box.launch.data_dir / "decks").exists()

    box.post("deck/keep", FINNISH, **OURS, **how)
    assert box.call("POST", "deck/keep", b"Sock", **GIFTS, name="ours").status == 428
    assert box.call("GET", "deck/file", **OURS).body == FINNISH

    edit = box.get("deck/cards", **OURS)
    edit["cards"].append({"texts": ["=1+1", '<b>"A", b</b>']})
    box.post("deck/cards", edit, **OURS)
    assert box.call("POST", "deck/cards", edit, **OURS).status == 428  # it has changed since
    box.restart()
    box.host = box.visit(token=box.host.token)
    assert box.get("deck/cards", **OURS)["cards"][-1]["texts"] == edit["cards"][-1]["texts"]
    box.gather(GIFTS["game"])
    assert box.view["lobby"]["options"][-1]["chosen"] == ["Tablepop", "Ours"]

    assert box.call("POST", "deck/remove", **OURS).status == 428 and decks(box) == {"Ours": 3}
    box.post("deck/remove", **OURS)
    assert not decks(box) and "Ours" not in str(box.view)


def test_a_bad_name_or_deck_is_refused_in_plain_words(box):
    for name, data in (("../up", b"Sock"), ("Tablepop", b"Sock"), ("", b"Sock"), ("Ours", b"")):
        reply = box.call("POST", "deck/keep", data, **GIFTS, name=name, file="list")
        assert reply.status == 400 and "--" not in reply.reason
    assert box.call("GET", "deck/file", **GIFTS, name="../../tablepop.sqlite3").status == 400
    assert not decks(box)


def test_the_family_lock_hides_adult_cards(box):
    box.order("SetOption", key="family", value=True)
    data = b"name,adult\nSock,no\nWhip,yes\n"
    assert "Whip" not in str(box.post("deck/preview", data, **GIFTS, file="a.csv"))
    box.post("deck/keep", data, **OURS, file="a.csv")
    box.unlock_by_phone()
    for route in ("deck/cards", "deck/file"):
        assert "family lock" in box.call("GET", route, **OURS).reason


def test_an_upload_past_its_limit_is_refused_unread(box):
    """No body is sent at all, so an answer shows that none was waited for."""
    box.post("deck/keep", b"Sock", **OURS)
    for route, most in {
        "deck/preview": MAX_BYTES,
        "deck/keep": MAX_BYTES,
        "deck/cards": MOST_EDIT_BYTES,
        "restore": MOST_BYTES,
        "do/Rename": MOST_JSON,
        "player": MOST_JSON,
    }.items():
        reply = box.call("POST", route, headers={"Content-Length": str(most + 1)}, **OURS)
        assert reply.status == 413 and "limit of" in reply.reason, route
        for unstated in ({"Transfer-Encoding": "chunked"}, {"Content-Encoding": "gzip"}):
            assert "state its size" in box.call("POST", route, headers=unstated, **OURS).reason


@pytest.mark.parametrize("route", ["deck/keep", "restore"])
def test_an_upload_leaves_room_for_games(box, monkeypatch, route):
    usage = shutil.disk_usage(box.launch.data_dir)._replace(free=KEPT_FREE + 999)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "no room" in box.call("POST", route, headers={"Content-Length": "1000"}, **OURS).reason


def test_one_file_at_a_time(box):
    box.daemon.client(HostClient).occupied = True
    for route in ("deck/preview", "deck/keep", "restore"):
        assert "busy" in box.call("POST", route, b"Sock", **OURS).reason
