"""The box with everything plugged in and its threads running. The players pump its loop."""

import math
import time
from contextlib import suppress
from itertools import count
from queue import Empty
from unittest.mock import patch

from drivers.handsets import Handsets
from drivers.pads import Pads
from drivers.virtual.pad import VirtualPad
from firmware_host.controllers.handsets import HandsetClient
from firmware_host.controllers.pads import PadClient
from firmware_host.settings import PadSettings
from firmware_host.voice import engines
from firmware_host.voice.client import VoiceClient
from firmware_host.voice.engines import Studio
from tests.drivers.fake_alsa import VirtualSoundCards
from tests.drivers.fake_evdev import VirtualInputs
from tests.flows.handsets import HubBox
from tests.host.hosted import HostedBox
from tests.phones.wire import PATIENCE_S
from tests.voice.listening import Hummer


class PacedCards(VirtualSoundCards):
    """A real card keeps the speaker's thread waiting, and keeps no samples."""

    blocks = 0

    def take(self, card_id, samples):
        super().take(card_id, b"")
        self.blocks += any(samples)
        time.sleep(0.02)


class Venue(HubBox, HostedBox):
    """`on_step` is called whenever all is stored and every browser has its newest page."""

    def __init__(self, folder, seed):
        self.inputs = VirtualInputs(folder / f"root-{seed}")
        self.cards, self.engine = PacedCards(folder / "asound"), Hummer()
        self.pad_port = folder / "pad"
        self.plug_pad()
        self.on_step = lambda: None
        self._taps, self._pages = count(1), None
        patch.object(engines, "find_engine", lambda _: self.engine).start()
        for kind, thread in ((Pads, "start"), (Handsets, "start"), (Studio, "run")):
            patch.object(kind, thread).start()  # the clock's jumps would leave these behind
        world = {"evdev": lambda: self.inputs, "root": self.inputs.root, "threads": True}
        pads = PadSettings((str(self.pad_port),), ())
        HostedBox.__init__(self, folder / "data", seed=seed, world=world, pads=pads, pace="timed")
        self.voice = self.daemon.client(VoiceClient)
        self.cards.plug()
        self.voice.use_speaker("usb", self.cards.speaker())
        self.until_true(lambda: self.switch.server, "the server starts")
        # Or the pages would change by themselves, just as they are being watched for a secret.
        self.until_true(lambda: self.core.status.voice_heard, "the speaker is found")

    def plug_pad(self):
        self.pad = VirtualPad("two")
        self.pad_port.unlink(missing_ok=True)
        self.pad_port.symlink_to(self.pad.port)

    def pull_pad(self):
        self.pad_port.unlink()  # first, since the next program to want a terminal gets this one
        self.pad.close()

    def step(self):
        self._panel_due = math.inf
        while not self._turn():
            self._doze()
        server = self.switch.server
        if server and server._connections.pages is not self._pages:
            self._pages = server._connections.pages
            self.catch_up()
        self.on_step()

    def _turn(self):
        """True if the loop has nothing left to do or to show."""
        daemon = self.daemon
        for part in (
            self.pad,
            self.daemon.client(PadClient).driver,
            daemon.client(HandsetClient).driver,
        ):
            part.poll()
        daemon.step()
        studio = daemon.client(VoiceClient).studio
        while studio and studio.step():
            pass
        return daemon._waiting_since == math.inf and daemon.jobs.queue.empty()

    def _doze(self):
        if self.daemon.jobs.queue.empty():
            with suppress(Empty):
                self.daemon.jobs.queue.put(self.daemon.jobs.queue.get(timeout=0.002))

    def until_true(self, done, what, jump=0.0):
        """`jump` moves the clock at each look, for whatever is found on a timer."""
        end = time.monotonic() + PATIENCE_S
        while not done():
            assert time.monotonic() < end, f"it never happened: {what}, at {self.words!r}"
            self._doze()
            self.now += jump
            self.step()

    def skip(self, seconds):
        """In one jump, which leaves out an animation's frames."""
        self.now += seconds
        self.step()

    def ask(self, wire, do, **request):
        """The reason, if it is refused."""
        self.now += 0.2  # within the rate limit
        wire.send(do=do, tap=(tap := next(self._taps)), **request)
        self.until_true(lambda: wire.page["taken"] == tap, f"{do} is acknowledged")
        return (wire.page["refusal"] or {}).get("reason")

    def pad_key(self, key):
        seat = self.core.assignments.fixed_seat(self.pad_controller)
        seated = seat and self.core.seat_of(self.pad_controller)
        number = self.core.progress(seat).number if seated else 0
        self.until_true(lambda: self.pad._ask == number, "the pad learns the question")
        flashes = self.pad.flashes
        self.pad.press(key)
        self.until_true(lambda: self.pad.flashes > flashes, "the pad flashes")

    @property
    def pad_controller(self):
        return next((each for each in self.core.assignments.plugged if each.kind == "pad"), None)

    @property
    def words(self):
        """The panel's thread may be a frame behind, or the panel unplugged."""
        return self.panel.frame.words

    def panel_is_whole(self):
        return self.oled.image().tobytes() == self.panel.frame.image.tobytes()
