"""Whole games on the jumped clock, with what each change of the screen cost."""

import math
import time
from random import Random
from typing import NamedTuple

from firmware_host.shows import SHOWS
from tests.players import play_to_the_end
from tests.table import Box

TABLES = {game: (show.rules.FEWEST + show.rules.MOST) // 2 for game, show in SHOWS.items()}


class Change(NamedTuple):
    frame: object
    kind: str  # "cursor", "tick", "animation" or "screen"
    sent: int | None  # None where the panel's periodic refresh went out with it
    work_s: float  # measured: rules, drawing, the disk, packing, and the virtual panel's decoding
    stored: bool
    moves: int
    debounce_s: float | None  # for a press: from its first edge until the loop acted
    bounce_s: float | None  # for a press: from its first edge to its last


class MeteredBox(Box):
    BURST_S = 0  # the loop wakes for every edge, as it really does

    def __init__(self, *arguments, **flags):
        self.changes = []
        self._press = None
        super().__init__(*arguments, **flags)

    def press(self, *buttons, seconds=0.04):
        for button in buttons:
            edges = self.edges(button, seconds=seconds)
            self._press = button, self.now, max(at for at, _, _ in edges if at < seconds)
            self.drive(edges)
            self._press = None
            self.wait(0.05)

    def step(self):
        frame, sent, saved = self.daemon.frame, self.oled.bytes_sent, self.core.journal.latest
        refreshing = self.now >= getattr(self.built.panel, "_refresh_at", math.inf)
        began = time.perf_counter()
        super().step()
        work = time.perf_counter() - began
        if self.daemon.frame is not frame and self.daemon.frame.image != frame.image:
            latest = self.core.journal.latest
            button, first_edge, bounce = self._press or (None, None, None)
            self.changes.append(
                Change(
                    self.daemon.frame,
                    self._kind(button, moved=bool(saved) and latest.moves != saved.moves),
                    None if refreshing else self.oled.bytes_sent - sent,
                    work,
                    latest != saved,
                    len(latest.moves),
                    self.now - first_edge if button else None,
                    bounce,
                )
            )
            self._press = None

    def _kind(self, button, moved):
        match = self.match
        if match.beat and match.beat.seconds:
            return "animation"
        if button in ("left", "right"):
            return "cursor"
        return "tick" if moved and not button and not match.beat else "screen"


def play(folder, game, mode, players, ballot="tap", seed=1):
    with MeteredBox(
        folder, range(1, players + 1), seed, game=game, mode=mode, ballot=ballot
    ) as box:
        play_to_the_end(box, Random(seed), most=50_000)
        return box.changes[1:]


def whole_games(folder):
    """Each game in each of its modes, and one with votes once more with the box passed round."""
    games = [
        (game, mode, TABLES[game], "tap")
        for game, show in SHOWS.items()
        for mode in ("full", "box")[: 1 + show.published]
    ]
    games += [(game, "full", 4, "pass") for game, show in SHOWS.items() if show.votes]
    return {game: play(folder / "-".join(map(str, game)), *game) for game in games}
