"""The event loop: one queue in, one frame out."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from drivers.buzzer import Buzzer
from drivers.controls import Signal
from drivers.pads import PadKey
from drivers.panel import Glow, Panel, PanelThread
from drivers.pins import Edge
from firmware_host.appliance.systemd import Notifier
from firmware_host.panel.banners import Banners
from firmware_host.panel.director import Director
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.idle import Idle

SLOW_DISK_S = 2.0  # after this, play goes on unsaved rather than freeze
LONGEST_SLEEP_S = 60.0
EVENTS_A_TURN = 2000  # so that a flood cannot keep timers and frames waiting


class Wake:
    """Another thread has finished something that the loop may be waiting for."""


class Stop:
    pass


class Problems(NamedTuple):
    """Things for the table to read, found away from the loop."""

    messages: Sequence[str]


class Desk(Protocol):
    """The loop's side of a kind of controller: pads, or phones."""

    def handle(self, event: object) -> bool:
        """Deal with an event if it is this desk's. True if a player did something."""

    def publish(self) -> None:
        """Tell the controllers of the frame that is going to the panel."""


class Daemon:
    def __init__(
        self,
        events: SimpleQueue[object],
        stage: Director,
        panel: Panel | PanelThread,
        buzzer: Buzzer,
        desks: Sequence[Desk],
        notifier: Notifier,
    ) -> None:
        self.events = events
        self.stage = stage
        self.frame = Canvas()
        self.on_frame: Callable[[Canvas], None] | None = None
        self.running = True
        self._table = table = stage.table
        self._panel = panel
        self._buzzer = buzzer
        self._desks = desks
        self._notifier = notifier
        self._idle = Idle(table.settings.panel, table.clock())
        self._banners = Banners(table)
        self._banner = ""
        self._glow: Glow = "bright"
        self._waiting_since = math.inf  # for the disk

    def run(self) -> None:
        self.step()
        self._notifier.ready()
        while self.running:
            wait = min(max(self.deadline() - self._table.clock(), 0), LONGEST_SLEEP_S)
            with suppress(Empty):
                self._handle(self.events.get(timeout=wait))
            self.step()
        self._notifier.stopping()

    def step(self) -> None:
        """Queued events first, then timers, then the disk, and only then the frame."""
        now = self._table.clock()
        for _ in range(min(self.events.qsize(), EVENTS_A_TURN)):
            self._handle(self.events.get_nowait())
        if self.events.empty():
            self._signal(self._table.controls.due(now))
        self.stage.tick(now)
        self._table.journal.commit(now)
        if not self._held_for_disk(now):
            self._show(now)
        self._buzzer.due(now)
        self._notifier.due(now)

    def deadline(self) -> float:
        now = self._table.clock()
        parts = (
            self._table.controls,
            self._table.journal,
            self.stage,
            self._buzzer,
            self._notifier,
        )
        patience = self._waiting_since + SLOW_DISK_S
        return min(
            *(part.deadline() for part in parts),
            self._idle.deadline(now),
            self._banners.deadline(now),
            patience if patience > now else math.inf,
        )

    def _handle(self, event: object) -> None:
        match event:
            case Edge():
                self._signal(self._table.controls.edge(event))
            case Problems(messages):
                self.stage.warn(messages)
            case Stop():
                self.running = False
            case PadKey() if self._glow == "off":  # like a button, it only wakes the panel
                self._idle.stir(self._table.clock())
            case Wake():
                pass
            case _:
                self.stage.act(lambda: self._to_desks(event))

    def _to_desks(self, event: object) -> None:
        if any(desk.handle(event) for desk in self._desks):
            self._idle.stir(self._table.clock())

    def _signal(self, signals: Sequence[Signal]) -> None:
        for signal in signals:
            if self._idle.lets_through(signal, self._table.clock()):
                self.stage.signal(signal)

    def _held_for_disk(self, now: float) -> bool:
        """A move is stored before its effect is shown."""
        journal = self._table.journal
        self._waiting_since = min(self._waiting_since, now) if journal.busy else math.inf
        journal.stalled = now >= self._waiting_since + SLOW_DISK_S
        return self._waiting_since <= now and journal.saving

    def _show(self, now: float) -> None:
        if problem := self._table.journal.take_problem():
            self.stage.warn([problem])
        self._set_glow(now)
        banner = self._banners.text(now)
        if not self.stage.changed and banner == self._banner:
            return
        self.frame = self.stage.draw()
        self.stage.changed, self._banner = False, banner
        if banner:
            self.frame.banner(banner)
        self._panel.show(self.frame.image)
        self._tell_the_rest()

    def _set_glow(self, now: float) -> None:
        self._idle.in_game = self._table.match is not None
        if (glow := self._idle.glow(now)) != self._glow:
            self._glow = glow
            self._panel.glow(glow)
            if glow == "off" and self.frame.secret:  # anyone might be the one to wake it
                self.stage.act(self.stage.way_back())

    def _tell_the_rest(self) -> None:
        if self._table.notes:
            self._buzzer.play(self._table.notes)
            self._table.notes = ()
        if self.on_frame:
            self.on_frame(self.frame)
        for desk in self._desks:
            try:
                desk.publish()
            except Exception as fault:
                self.stage.recover(fault)
