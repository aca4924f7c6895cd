"""Whole games on the jumped clock, with what each change of the screen cost."""

import time
from contextlib import closing, suppress
from functools import partial
from itertools import product
from random import Random
from threading import Thread
from typing import NamedTuple

from firmware_host.core.commands.audience import Guess, open_riddles
from firmware_host.core.commands.guests import Watch
from firmware_host.core.seats import phone
from firmware_host.panel.client import WHOLE_FRAME_S
from firmware_host.shows import SHOWS
from firmware_host.web.auth import phone_of
from firmware_host.web.connections import PING_S
from tests.bench.party import AUDIENCE, until
from tests.bench.voice import give_voice
from tests.phones.room import LOOPBACK, NAMES
from tests.phones.wire import PONG, Wire, frame
from tests.players import act
from tests.table import Box

TABLES = {game: (show.rules.FEWEST + show.rules.MOST) // 2 for game, show in SHOWS.items()}


MOST_ACTS = 50_000
BREATH_S = 0.005


class Change(NamedTuple):
    frame: object
    before: object  # the frame that it replaced
    is_vote: bool  # a count of taps was taken, and only its tick appeared
    is_cursor: bool  # Left or Right moved a mark, and turned to no other card or page
    sent: int | None  # None where the panel's periodic refresh went out with it
    work_s: float  # measured: rules, drawing, the disk, packing, and the bus library
    stored: bool
    debounce_s: float | None  # for a press: from its first edge until the loop acted
    bounce_s: float | None  # for a press: from its first edge to its last


class MeteredBox(Box):
    BURST_S = 0  # the loop wakes for every edge, as it really does

    def __init__(self, *arguments, **flags):
        self.changes = []
        self._press, self._decoding_s = None, 0.0
        super().__init__(*arguments, **flags)
        self.oled.write = partial(self._decode, self.oled.write)
        self.panel.sending_s = WHOLE_FRAME_S  # as with a thread of its own

    def _decode(self, write, *message):
        """The virtual panel's work is the chip's, and the baseline is timed without it too."""
        began = time.perf_counter()
        write(*message)
        self._decoding_s += time.perf_counter() - began

    def press(self, *buttons, seconds=0.04):
        for button in buttons:
            edges = self.edges(button, seconds=seconds)
            self._press = button, self.now, max(at for at, _, _ in edges if at < seconds)
            self.drive(edges)
            self._press = None
            self.wait(0.05)

    def step(self):
        frame, sent, saved = self.panel.frame, self.oled.bytes_sent, self.core.journal.latest
        refreshing = self.now >= self.built.box.panel._refresh_at
        began, self._decoding_s = time.perf_counter(), 0.0
        super().step()
        work = time.perf_counter() - began - self._decoding_s
        if self.panel.frame is not frame and self.panel.frame.image != frame.image:
            latest = self.core.journal.latest
            moved = bool(saved) and latest.moves != saved.moves
            button, first_edge, bounce = self._press or (None, None, None)
            self.changes.append(
                Change(
                    self.panel.frame,
                    frame,
                    moved and not button and not self.match.beat,
                    button in ("left", "right") and self.panel.frame.words == frame.words,
                    None if refreshing else self.oled.bytes_sent - sent,
                    work,
                    latest != saved,
                    self.now - first_edge if button else None,
                    bounce,
                )
            )
            self._press = None

    def let_the_audience_guess(self):
        """This box has none."""


class CrowdedBox(MeteredBox):
    """With ten phones, an audience, a TV and the voice, whose threads run in real time."""

    voice = None

    def __init__(self, folder, *arguments, **flags):
        self.audience, self._guessed = [], set()
        super().__init__(folder, *arguments, settings=LOOPBACK, launch={"phones": True}, **flags)
        self.voice = give_voice(self, folder)
        self.wait(0.1)
        passing = self.match.saved.header.ballot == "pass"  # nobody with a phone is passed the box
        seats = () if passing else self.match.game.seats
        for seat in seats:
            by = self._connect()
            self.core.guests.add(by, self.match.game.names[seat])
            self.core.assignments.give(self.match, seat, by)
        for name in AUDIENCE:
            self.audience.append(by := self._connect())
            self.core.guests.add(by, name, watching=True)  # or the game would seat them at once
            self.core.do(Watch(name), by)
            self.step()
        for _ in NAMES[len(seats) :]:
            self._connect()
        self._connect(watch=True)
        self.wait(5)  # until the news of their coming has left the panel
        del self.changes[1:]
        assert len(self.core.guests.audience(self.match)) == len(AUDIENCE)

    def _connect(self, **hello):
        port = self.built.phones.service.server.port
        wire = Wire(port, code=self.core.phones_code, **hello).greeted()
        assert wire.page, wire.refused
        Thread(target=_discard, args=(wire,), daemon=True).start()
        return wire.token and phone(phone_of(wire.token))

    def let_the_audience_guess(self):
        if riddles := open_riddles(self.core, None).keys() - self._guessed:
            self._guessed |= riddles
            for key, by in product(sorted(riddles), self.audience):
                self.core.do(Guess(key, 0), by)
            self.step()

    def step(self):
        """The jumped clock alone would leave the server's thread no time to send its pages."""
        server = self.built.phones.service.server
        pages = server and server._connections.pages
        super().step()
        if server and server._connections.pages is not pages:
            time.sleep(BREATH_S)
        if self.voice:
            narrator, studio = self.voice._narrator, self.voice.studio
            until(lambda: not narrator._unsaid or studio.clip(narrator._unsaid[0]))
            assert not narrator.engine_failed


def _discard(wire):
    """Unparsed, since a real phone would not take this process's time. So pings go unseen."""
    heard_from = time.monotonic()
    with suppress(OSError), closing(wire):
        while wire.socket.recv(2**16):
            if time.monotonic() > heard_from + PING_S / 2:
                heard_from = time.monotonic()
                wire.socket.sendall(frame(b"", PONG))


def play(folder, game, mode, players, ballot="tap", seed=1, kind=MeteredBox):
    """A beat that moves on by itself is left to."""
    flags, rng = {"game": game, "mode": mode, "ballot": ballot, "pace": "timed"}, Random(seed)
    with kind(folder, range(1, players + 1), seed, **flags) as box:
        for _ in range(MOST_ACTS):
            if not (beat := box.match.beat) and box.match.game.over:
                return box.changes[1:]
            if beat and beat.dwell:
                box.wait(0.25)
            else:
                box.let_the_audience_guess()
                act(box, rng)
    raise AssertionError(f"{game} did not end")


def whole_games(folder, kind=MeteredBox):
    """Each game in each of its modes, and one with votes once more with the box passed round."""
    games = [
        (game, mode, TABLES[game], "tap")
        for game, show in SHOWS.items()
        for mode in ("full", "box")[: 1 + show.published]
    ]
    games += [(game, "full", 4, "pass") for game, show in SHOWS.items() if show.votes]
    return {game: play(folder / "-".join(map(str, game)), *game, kind=kind) for game in games}
