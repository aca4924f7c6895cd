"""A real daemon in real time, with ten phones and a TV that play from another process."""

import json
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from random import Random
from threading import Thread
from typing import NamedTuple

from firmware_host.shows import SHOWS
from firmware_host.web.auth import phone_of
from tests.bench import processes
from tests.phones.room import NAMES
from tests.phones.wire import PATIENCE_S, Wire

BETWEEN_TAPS_S = 0.2  # within the limit on one seat's requests
LOOK_S = 1.0  # at a beat that would move on by itself


class Played(NamedTuple):
    tap_to_tv_s: list[float]
    steps_s: list[list[float]]  # on the wall, and of CPU
    daemon_mb: float
    flite_mb: float
    loading_s: float  # from the first frame until the loop ran


class Browser(Wire):
    """Reads on a thread of its own, and notes when each page came."""

    def __init__(self, port, **hello):
        self.pages_at = []
        super().__init__(port, **hello)
        self.greeted()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(OSError, ValueError):
            while self.open:
                self.read()

    def _note(self, message):
        if "page" in message:
            self.pages_at.append(time.perf_counter())
        super()._note(message)


def until(done):
    latest = time.monotonic() + PATIENCE_S
    while not (found := done()):
        assert time.monotonic() < latest, "the daemon does not answer"
        time.sleep(0.01)
    return found


class Party:
    """In a game's lobby. The phones for which it has no seat look on, and the first is the host."""

    def __init__(self, child, game):
        self._child, self._taps = child, count(1)
        first_frame_at = float(child.stdout.readline())
        self.loading_s = self.order("ready") - first_frame_at
        port, code = until(lambda: self.order("invitation"))
        self.order("lobby", game)
        self.tv = Browser(port, code=code, watch=True)
        self.phones = [Browser(port, code=code) for _ in NAMES]
        self.order("host", phone_of(self.phones[0].token))
        self.players = self.phones[: SHOWS[game].rules.MOST]
        for seat, phone in enumerate(self.players, 1):
            self.tap(phone, do="sit", seat=seat, name=NAMES[seat - 1])
        assert all(phone.you for phone in self.players)

    def order(self, *words):
        print(json.dumps(words), file=self._child.stdin)
        return json.loads(self._child.stdout.readline())

    def usage(self):
        return processes.usage_of(self._child)

    def tap(self, phone, **request):
        """Seconds until the TV had its next page, or None if this tap did not change it."""
        tap, pages, began = next(self._taps), len(self.tv.pages_at), time.perf_counter()
        phone.send(tap=tap, **request)
        time.sleep(BETWEEN_TAPS_S)
        if request["do"] == "sit":
            until(lambda: phone.page["taken"] == tap)
        return next((at - began for at in self.tv.pages_at[pages:]), None)

    def play(self, seconds):
        """Seconds from each answer to the TV's update. Meanwhile no timer can change its page."""
        dice, delays, end = Random(1), [], time.monotonic() + seconds
        self.order("start")
        while time.monotonic() < end:
            if asked := [phone for phone in self.players if _owes(phone)]:
                you = (phone := asked[0]).you
                index = dice.randrange(len(you["prompt"]["choices"]))
                delays.append(self.tap(phone, do="pick", number=you["number"], index=index))
            elif phone := next((p for p in self.players if p.you["move_on"]), None):
                number = phone.you["number"]
                time.sleep(LOOK_S * self.tv.page["timed"])
                self.tap(phone, do="next", number=number)
            else:
                time.sleep(0.02)
        return [delay for delay in delays if delay]


def _owes(phone):
    prompt = phone.you["prompt"]
    return prompt and not any(choice["chosen"] for choice in prompt["choices"])


@contextmanager
def gathered(folder, game):
    folder.mkdir(parents=True)
    (settings := folder / "settings.toml").write_text("[phones]\nhost = '127.0.0.1'\nport = 0\n")
    arguments = [*processes.tablepop(folder), "--config", str(settings), "--phones"]
    with ExitStack() as leaving:
        child = leaving.enter_context(processes.spawn("tests.bench.party_box", arguments))
        leaving.callback(child.terminate)
        yield Party(child, game)


def evening(folder, game, seconds):
    with gathered(folder, game) as party:
        party.order("speak", str(folder))
        until(lambda: party.order("speaking"))
        delays = party.play(seconds)
        steps, flite_kb = party.order("figures")
        return Played(delays, steps, party.usage()[2] / 1024, flite_kb / 1024, party.loading_s)
