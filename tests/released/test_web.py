"""A page or a program written for release 3a5b895 finds its routes, messages and keys."""

import asyncio
import http.client
from contextlib import closing

import aiohttp
import msgspec
import pytest

from firmware_host.sim import messages as sim_messages
from firmware_host.web import messages
from tests.phones.room import LOOPBACK, NAMES, Room, luckiest
from tests.phones.wire import Wire
from tests.released.examples import STORES, recorded, released_store
from tests.released.surface import shape
from tests.sim.running import sim
from tests.table import Box

WEB = recorded("web")


def get(port, path):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers.get_content_type()


def check_fields(kind, then):
    """It takes each field that it took, and needs none that it did not."""
    now = {field.encode_name: field.required for field in msgspec.structs.fields(kind)}
    assert now.keys() >= then.keys(), kind
    assert not [name for name, required in now.items() if required and not then.get(name)], kind


@pytest.mark.parametrize(
    ("union", "then"),
    [(messages.AnyRequest, WEB["requests"]), (sim_messages.Order, WEB["sim"]["orders"])],
    ids=["phone", "sim"],
)
def test_every_message_is_still_understood(union, then):
    kinds = {kind.__struct_config__.tag: kind for kind in union.__args__}
    for tag, fields in then.items():
        check_fields(kinds[tag], fields)
    check_fields(messages.Hello, WEB["hello"])


@pytest.mark.parametrize("game", WEB["keys"])
def test_a_whole_game_sends_every_key_that_it_sent(tmp_path, game):
    keys = {"phone": set(), "screen": set()}
    with Room(tmp_path, game) as room:
        screen, watcher = room.turn_on().visit(watch=True), room.visit()
        for page in WEB["pages"]:
            assert get(room.port, page.replace("CODE", room.switch.code)) == (200, "text/html")
        phones = room.seat_all(3)

        def listen():
            keys["screen"] |= shape(screen.page)
            for wire in (watcher, *phones.values()):
                keys["phone"] |= shape(wire.page)

        def pick(seat, prompt):
            lucky = game == "new-butt"
            return luckiest(room.match.game, seat, prompt) if lucky else prompt.choices[0]

        room.ask(watcher, "sit", seat=4, name=NAMES[0])  # refused: the name is taken
        listen()
        room.start()
        while not room.over:
            listen()
            room.play_a_step(phones, pick)
        listen()
    for who, then in WEB["keys"][game].items():
        assert sorted(set(then) - keys[who]) == [], who


def test_phones_come_back_to_their_seats_with_the_tokens_that_they_were_given(tmp_path):
    facts = STORES["phones-and-sound-off"]
    with Box(released_store("phones-and-sound-off", tmp_path), settings=LOOPBACK) as box:
        box.resume()
        service = box.built.phones.service
        assert service.code == facts["memory"]["phone code"]
        for seat, token in facts["tokens"].items():
            with closing(Wire(service.server.port, token=token)) as wire:
                wire.read_until(lambda: wire.refused or (wire.page and wire.you))
                assert wire.you["seat"] == int(seat)


def test_the_virtual_table_has_its_page_and_its_socket(tmp_path):
    async def first_view(address):
        async with aiohttp.ClientSession() as web, web.ws_connect(f"{address}table") as socket:
            return await socket.receive_json()

    with sim(tmp_path, "--no-browser --port 0") as process:
        assert get(process.port, "/") == (200, "text/html")
        assert asyncio.run(first_view(process.address)).keys() >= set(WEB["sim"]["view"])
