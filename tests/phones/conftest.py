from contextlib import ExitStack

import pytest

from tests.phones.handsets import Handsets
from tests.phones.room import Room


@pytest.fixture
def lobby(tmp_path):
    """Opens a game's lobby, with phones still off."""
    with ExitStack() as rooms:
        yield lambda game, **flags: rooms.enter_context(Room(tmp_path, game, **flags))


@pytest.fixture
def birthday(lobby):
    """Crappy Birthday has begun on four phones. Seat 1 is the Judge."""
    room = lobby("crappy-birthday").turn_on()
    phones = room.seat_all(4)
    room.start()
    return room, phones


@pytest.fixture
def handsets(browser):
    with Handsets(browser) as handsets:
        yield handsets
        assert handsets.faults == []
