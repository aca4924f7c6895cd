"""The panel as a client of the core: pin edges in, frames out."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from drivers.controls import Controls, Press, Shake, Signal
from drivers.panel import Glow, Panel, PanelThread
from drivers.pins import Edge
from firmware_host.core.client import Client, Cue
from firmware_host.core.commands.box import Warn
from firmware_host.core.gateway import Gateway
from firmware_host.core.options import SENSITIVITY
from firmware_host.drawing.canvas import Canvas
from firmware_host.panel.console import PAUSE_S, Console
from firmware_host.panel.director import Director, Opening
from firmware_host.panel.scenes.handsets import HandsetKeys
from firmware_host.settings import PanelSettings, Settings

BURST_S = 0.5
WHOLE_FRAME_S = 0.025  # on the bus, at 400 kHz
DIMS_TO_SLEEP = 3  # outside a game, it sleeps after this many times the wait to dim


class Idle:
    def __init__(self, panel: PanelSettings, now: float) -> None:
        self._panel = panel
        self._active = now
        self._waking_until = -math.inf
        self._waking: set[str] = set()  # buttons whose press was part of the waking burst
        self.in_game = False

    def stir(self, at: float) -> None:
        self._active = max(self._active, at)

    def lets_through(self, signal: Signal, now: float) -> bool:
        """Whether to act on a signal. The burst of presses that wakes the panel does nothing."""
        if not isinstance(signal, Press | Shake):
            return signal.button not in self._waking
        button = signal.button if isinstance(signal, Press) else ""
        waking = self.glow(now) == "off" or now < self._waking_until
        self.stir(now)
        if waking:
            # The rest of a count of taps would otherwise be a vote for someone else.
            self._waking_until = now + (PAUSE_S if button.isdigit() else BURST_S)
            self._waking.add(button)
        else:
            self._waking.discard(button)
        return not waking

    def glow(self, now: float) -> Glow:
        dims, sleeps = self._times()
        return "off" if now >= sleeps else "dim" if now >= dims else "bright"

    def deadline(self, now: float) -> float:
        return min((time for time in self._times() if time > now), default=math.inf)

    def _times(self) -> tuple[float, float]:
        dim, sleep = self._panel.dim_after_s, self._panel.sleep_after_s
        sleep = sleep if self.in_game else min(sleep, dim * DIMS_TO_SLEEP)
        return self._active + dim, self._active + sleep


TURN_S = 3.0
NAMES = {"ok": "OK", "push": "Popper switch", "shake": "Shake sensor"}


class Banners:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._warnings: list[str] = []
        self._since = 0.0

    def text(self, now: float) -> str:
        if (warnings := list(self._console.view.banners)) != self._warnings:
            self._warnings, self._since = warnings, now
        if now < self._console.toast_until:
            return self._console.toast
        turn, resting = divmod(self._turn(now), 2)
        return warnings[turn % len(warnings)] if warnings and not resting else ""

    def deadline(self, now: float) -> float:
        if now < self._console.toast_until:
            return self._console.toast_until
        return self._since + (self._turn(now) + 1) * TURN_S if self._warnings else math.inf

    def _turn(self, now: float) -> int:
        return int((now - self._since) / TURN_S + 1e-9)


def _name(button: str) -> str:
    return f"Button {button}" if button.isdigit() else NAMES.get(button, button.capitalize())


class PanelClient(Client):
    def __init__(
        self,
        gateway: Gateway,
        settings: Settings,
        open_controls: Callable[[Callable[[Edge], object]], Controls],
        panel: Panel | PanelThread,
        rng: Random,
        opening: Opening,
    ) -> None:
        """`open_controls` is given the function that takes each edge from the pins' thread."""
        controls = open_controls(partial(gateway.jobs.submit, self._edge))
        self._console = console = Console(gateway, settings, controls, rng)
        self.director = Director(console, opening)
        self.frame = Canvas()
        self._panel = panel
        self._idle = Idle(settings.panel, console.clock())
        self._banners = Banners(console)
        self._banner = ""
        self._button_warnings: set[str] = set()
        self._glow: Glow = "bright"
        self._pressed = False  # since the last change was shown
        self._answered_a_press = False
        self.sending_s = WHOLE_FRAME_S if isinstance(panel, PanelThread) else 0.0

    def head_start(self) -> float:
        """For how many seconds the other clients should wait, after this one has been shown.

        The frame that answers a press takes a dozen transfers, and the panel's thread needs the
        interpreter for each. Building the phones' pages meanwhile would hold every one of them up.
        """
        return self.sending_s if self._answered_a_press else 0.0

    def close(self) -> None:
        self._console.controls.close()

    def _edge(self, edge: Edge) -> None:
        self._signal(self._console.controls.edge(edge))

    def explain_keys(self, kind: str, remote: bool) -> None:
        """Put up the picture of a kind of handset, as a player's or as the box's."""
        self.director.cut_in(partial(HandsetKeys, [kind], remote=remote))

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
        """Take a signal from a handset that stands in for the box's own buttons."""
        self._signal([signal])

    def tick(self, now: float) -> None:
        self.director.tick(now)

    def deadline(self) -> float:
        now = self._console.clock()
        timers = self._idle.deadline(now), self._banners.deadline(now)
        return min(self._console.controls.deadline(), self.director.deadline(), *timers)

    def publish(self, cues: Sequence[Cue]) -> None:
        director, now = self.director, self._console.clock()
        self._warn_of_buttons()
        director.catch_up()
        for cue in cues:
            if cue.aside:
                self._console.say(cue.words)
        self._set_glow(now)
        banner = self._banners.text(now)
        self._answered_a_press, self._pressed = self._pressed and director.changed, False
        if director.changed or banner != self._banner:
            self._console.controls.sensitivity = self._console.gateway.option(SENSITIVITY)
            self._show(banner)

    def _show(self, banner: str) -> None:
        self.frame = self.director.draw()
        self.director.changed, self._banner = False, banner
        if banner:
            self.frame.banner(banner)
        self._panel.show(self.frame.image)

    def _warn_of_buttons(self) -> None:
        controls = self._console.controls
        texts = {f"{_name(button)} is stuck" for button in controls.stuck}
        texts |= {"Buttons are slow: restart soon"} if controls.deaf else set()
        for text in sorted(texts ^ self._button_warnings):
            self._console.do(Warn(text, text if text in texts else "", standing=True))
        self._button_warnings = texts

    def _signal(self, signals: Sequence[Signal]) -> None:
        for signal in signals:
            if self._idle.lets_through(signal, self._console.clock()):
                self._pressed = True
                self.director.signal(signal)

    def _set_glow(self, now: float) -> None:
        view = self._console.view
        self._idle.in_game = view.play is not None
        self._idle.stir(view.phone_used_at)
        if (glow := self._idle.glow(now)) != self._glow:
            self._glow = glow
            self._panel.glow(glow)
            if glow == "off":  # anyone might be the one to wake it
                self.director.cover()
