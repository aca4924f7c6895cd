"""Plays a game to its end by tapping real pages, in any browser."""

import asyncio
import math

from firmware_host.web.connections import Connections
from tests.phones.room import luckiest

CARD = """async () => {
  const picture = document.querySelector(".keepsake img");
  await picture.decode();
  return [picture.alt, picture.naturalWidth];
}"""


def block_websockets(monkeypatch):
    """The socket is never opened, and never refused either."""

    async def visit(connections, request):
        await asyncio.Event().wait()

    monkeypatch.setattr(Connections, "visit", visit)


def choose(room, seat, prompt):
    if room.match.show.id == "new-butt":
        return luckiest(room.match.game, seat, prompt)
    return prompt.choices[room.rng.randrange(2) % len(prompt.choices)]


def play(room, phones, screen):
    """At the timed pace, with nobody touching the box."""
    room.start()
    while not room.over:
        match = room.match
        if room.core.beat_lasts() < math.inf:
            room.wait(room.core.deadline() - room.now)
        elif match.beat:
            phones[match.beat.actor or 1].move_on()
        else:
            seat = match.owing[0]
            phones[seat].pick(choose(room, seat, room.prompt(seat)))
    game = room.match.game
    screen.says(game.names[game.winners[0]])
    for seat, phone in phones.items():
        words, wide = phone.catch_up().page.evaluate(CARD)
        assert room.match.show.story(game, seat) in words and wide == 1080
