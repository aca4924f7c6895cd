"""Only our own page, on the computer itself, has the box's rights."""

import json
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from firmware_host.web.auth import is_own_page
from tests.host.hosted import HostedBox
from tests.party.running import party
from tests.party.stage import Browser, Stage, request

OURS = "http://127.0.0.1:8080"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with party(tmp_path_factory.mktemp("party"), "--no-browser") as process:
        yield process


@pytest.fixture
def visit(running):
    with ExitStack() as stack:
        yield lambda **hello: stack.enter_context(
            closing(Browser(running.port, code=running.code, **hello))
        )


@pytest.fixture
def stage(running):
    with closing(Stage(running.port, running.code)) as stage:
        yield stage


@pytest.mark.parametrize(
    ("peer", "headers", "own"),
    [
        ("127.0.0.1", {"Origin": OURS}, True),
        ("127.0.0.1", {"Referer": f"{OURS}/screen"}, True),
        ("::1", {"Host": "localhost:8080", "Origin": "http://localhost:8080"}, True),
        ("192.168.1.7", {"Origin": OURS}, False),  # a phone can write any header
        ("127.0.0.1", {}, False),
        ("127.0.0.1", {"Origin": "null", "Referer": f"{OURS}/"}, False),
        ("127.0.0.1", {"Origin": f"{OURS}1"}, False),  # another program's page on this computer
        ("127.0.0.1", {"Referer": f"{OURS}.example.com/"}, False),
        ("127.0.0.1", {"Host": "example.com:8080", "Origin": "http://example.com:8080"}, False),
        ("127.0.0.1", {"Origin": OURS, "x-forwarded-for": "192.168.1.7"}, False),
    ],
)
def test_a_request_is_the_stages_by_its_peer_its_host_and_its_origin(peer, headers, own):
    transport = Mock(get_extra_info={"peername": (peer, 50_000)}.get)
    asked = make_mocked_request("GET", "/", {"Host": OURS[7:]} | headers, transport=transport)
    assert is_own_page(asked) is own


def test_the_stage_is_offered_the_games_and_has_the_owners_tabs(stage):
    assert stage.offered("new-butt") and stage.page["host"]["owner"]
    assert stage.call("GET", "history").json["games"] == []


@pytest.mark.parametrize("route", ["GET history", "POST laptop", "POST do/GoHome"])
def test_phones_and_other_sites_are_refused(running, visit, route):
    method, path = route.split()
    ours, theirs = f"http://127.0.0.1:{running.port}", f"example.com:{running.port}"
    for headers in (
        {"Origin": ours, "Tablepop_Token": visit().token},
        {"Origin": "http://example.com"},
        {"Origin": f"http://{theirs}", "Host": theirs},
        {"Referer": "http://example.com/"},
        {"Origin": ours, "Tablepop_Code": ""},
        {},
    ):
        sent = {"Tablepop_Code": running.code} | headers
        assert request(running.port, method, f"/hosting/{path}", {}, **sent).status == 403, headers


def test_only_the_stage_is_sent_its_part_of_the_page(running, visit):
    assert "secret_turns" in visit(watch=True).page
    assert not {"host", "secret_turns"} & visit().page.keys()
    assert visit(watch=True, origin="http://example.com").status == 403
    tv = {"Host": "tv.example.com", "Origin": "http://tv.example.com"}
    hello = {"code": running.code, "watch": True}
    line = request(running.port, "POST", "/poll/hello", hello, **tv).json["line"]
    page = request(running.port, "POST", "/poll/hear", b"0", Tablepop_Line=line, **tv).json["page"]
    assert page["phase"] and not {"host", "secret_turns"} & page.keys()


def test_a_phone_becomes_the_owners_by_a_yes_on_the_stage(running, stage, visit):
    phone = visit()
    sent = {"Tablepop_Code": running.code, "Tablepop_Token": phone.token}
    assert request(running.port, "POST", "/hosting/ask", **sent).status == 200
    tag = phone.until(lambda: phone.page["asking"])["tag"]
    stage.take(stage.offered(f"Phone {tag}")["actions"][0])
    assert request(running.port, "GET", "/hosting/history", **sent).status == 200
    stage.order("DropOwner")


def test_a_secret_turn_shows_on_the_stage_alone_and_only_once_it_is_taken(stage, visit):
    tv_or_phone = visit()
    stage.order("OpenLobby", game="crappy-birthday")
    for name in ("Ada", "Bo", "Cy"):
        stage.order("SeatByName", name=name)
    stage.order("Start", first=1)
    stage.order("SkipOpening")
    ways_in = stage.until(lambda: stage.page["secret_turns"])
    assert [each["label"] for each in ways_in] == ["Bo: answer here", "Cy: answer here"]
    before = bytes(stage.heard)

    stage.take(ways_in[0])
    *gifts, _ = stage.until(lambda: stage.page["secret_turns"][0]["actions"])
    for gift in gifts:
        words = json.dumps(gift["note"], ensure_ascii=False).encode()
        assert words in stage.heard and words not in before + tv_or_phone.heard
    stage.take(gifts[0])
    stage.until(lambda: gifts[0]["note"] not in str(stage.page))
    stage.order("EndGame")


def test_beside_a_box_the_same_page_is_only_a_tv(tmp_path):
    with HostedBox(tmp_path) as box:
        tv = box.visit(watch=True)
        assert "host" not in tv.page
        ours = {"Origin": f"http://127.0.0.1:{box.port}"}
        assert box.call("POST", "do/GoHome", {}, by=tv, headers=ours).status == 403


def test_a_new_code_shuts_out_everyone_but_the_stage(tmp_path):
    with party(tmp_path, "--no-browser") as running, ExitStack() as stack:
        port, old = running.port, running.code
        guest = stack.enter_context(closing(Browser(port, code=old)))
        guest.send(do="sit", name="Ada")
        guest.until(lambda: guest.you)
        stage = stack.enter_context(closing(Stage(port, old)))
        stage.order("TurnPhonesOff")
        stage = stack.enter_context(closing(stage.again()))
        new = stage.until(lambda: {(stage.page["invite"] or {}).get("code", old)} - {old}).pop()
        assert stage.call("GET", "history").json["games"] == []

        def knock(code):
            hello = {"code": code, "token": guest.token}
            return request(port, "POST", "/poll/hello", hello).json

        assert knock(old) == {"refused": "wrong"} and "line" in knock(new)
