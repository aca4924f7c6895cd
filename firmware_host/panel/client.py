"""The panel as a client of the core: pin edges in, frames out."""

from collections.abc import Callable, Sequence

from drivers.controls import Signal
from drivers.panel import Glow, Panel, PanelThread
from drivers.pins import Edge
from firmware_host.core import Client, Cue
from firmware_host.core.options import SENSITIVITY
from firmware_host.panel.banners import Banners
from firmware_host.panel.director import Director
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.idle import Idle


class PanelClient(Client):
    def __init__(self, director: Director, panel: Panel | PanelThread) -> None:
        self.director = director
        self.frame = Canvas()
        self.on_frame: Callable[[Canvas], None] | None = None
        self._console = console = director.console
        self._core = console.core
        self._panel = panel
        self._idle = Idle(console.settings.panel, console.clock())
        self._banners = Banners(console)
        self._banner = ""
        self._glow: Glow = "bright"

    def handle(self, event: object) -> bool:
        if isinstance(event, Edge):
            self._signal(self._console.controls.edge(event))
        return False

    def settle(self, now: float) -> None:
        """Every edge so far has been handled, so the buttons' own timers may fire."""
        self._signal(self._console.controls.due(now))

    def stir(self) -> bool:
        """A player has done something elsewhere. True if that woke the panel."""
        now = self._console.clock()
        asleep = self._idle.glow(now) == "off"
        self._idle.stir(now)
        return asleep

    def key(self, seat: int, key: str) -> bool:
        return self.director.key(seat, key)

    def signal(self, signal: Signal) -> None:
        """From a handset that stands in for the box's own buttons."""
        self._signal([signal])

    def tick(self, now: float) -> None:
        self.director.tick(now)

    def deadline(self) -> float:
        now = self._console.clock()
        timers = self._idle.deadline(now), self._banners.deadline(now)
        return min(self._console.controls.deadline(), self.director.deadline(), *timers)

    def publish(self, cues: Sequence[Cue]) -> None:
        director, now = self.director, self._console.clock()
        director.catch_up()
        for cue in cues:
            if cue.name == "trouble":
                director.warn([cue.words])
            elif cue.aside:
                self._console.say(cue.words)
        self._set_glow(now)
        banner = self._banners.text(now)
        if director.changed or banner != self._banner:
            self._console.controls.sensitivity = self._core.options.get(SENSITIVITY)
            self._show(banner)

    def _show(self, banner: str) -> None:
        self.frame = self.director.draw()
        self.director.changed, self._banner = False, banner
        if banner:
            self.frame.banner(banner)
        self._panel.show(self.frame.image)
        if self.on_frame:
            self.on_frame(self.frame)

    def _signal(self, signals: Sequence[Signal]) -> None:
        for signal in signals:
            if self._idle.lets_through(signal, self._console.clock()):
                self.director.signal(signal)

    def _set_glow(self, now: float) -> None:
        self._idle.in_game = self._core.match is not None
        if (glow := self._idle.glow(now)) != self._glow:
            self._glow = glow
            self._panel.glow(glow)
            if glow == "off":  # anyone might be the one to wake it
                self.director.cover()
