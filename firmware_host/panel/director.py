"""Holds the scene that is up, hands it each input, and survives its faults."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from drivers.controls import Hold, Press, Release, Shake, Signal
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.scenes.home import MainMenu
from firmware_host.panel.scenes.pause import Pause
from firmware_host.panel.scenes.play import Play
from firmware_host.panel.scenes.scene import STEPS, Extras, Go, Scene, warning
from firmware_host.panel.scenes.setup import setup_menu
from firmware_host.plumbing.faults import log_fault
from games.errors import Illegal

REPEAT_S = 0.12
FAULT_MEMORY_S = 10.0


class Director:
    def __init__(self, table: Console, extras: Extras) -> None:
        self.table = table
        self.menu = MainMenu(table, extras)
        self.scene: Scene = self.menu
        self.changed = True  # since the last frame
        self._extras = extras
        self._repeating: tuple[str, float] | None = None
        self._last_fault = -math.inf

    @property
    def play(self) -> Play | None:
        """The game, while it is running and not paused."""
        return self.scene if isinstance(self.scene, Play) else None

    def act(self, action: Go) -> bool:
        """Run something that may change the scene or the game. False if it was refused."""
        self.changed = True
        try:
            self._go(action())
        except Illegal as refusal:
            self.table.say(str(refusal))
            self.table.sound("no")
            return False
        except Exception as fault:
            self.recover(fault)
            return False
        return True

    def _go(self, scene: Scene | None) -> None:
        self.scene = scene or self.scene
        if scene and scene.wary_of:
            self.table.guard()

    def warn(self, problems: Sequence[str]) -> None:
        """Interrupt with messages that stay until they are read."""
        for problem in reversed(problems):
            self._go(warning(problem, self.way_back()))
            self.changed = True

    def way_back(self) -> Go:
        """To the scene that is up now. A game comes back with its secrets covered."""
        scene = self.scene
        if isinstance(scene, Play):
            return partial(Play, self.table, scene.match, self.menu.home)
        return lambda: scene

    def signal(self, signal: Signal) -> None:
        match signal:
            case Shake():
                self.act(lambda: self.scene.pop("shake"))
            case Press("push"):
                self.act(lambda: self.scene.pop("push"))
            case Press(button) if button.isdigit():
                self.act(lambda: self.scene.seat(int(button)))
            case Press(button) | Release(button, _, held=False) if self._too_soon(button):
                pass
            case Press(button) if button != "back":
                self.table.unsay()  # a hint belongs to the screen that it came up on
                self.act(lambda: self.scene.press(button))
            case Release("back", _, held=False):  # only now is it known not to be a hold
                self.act(lambda: self.scene.press("back"))
            case Hold("back"):
                self.act(self._pause)
            case Hold(button, at) if button in STEPS:
                self._repeating = button, at
            case Release(button) if self._repeating and button == self._repeating[0]:
                self._repeating = None

    def _too_soon(self, button: str) -> bool:
        return button in self.scene.wary_of and self.table.guarded

    def _pause(self) -> Scene:
        match = self.table.match
        if match is None:
            return setup_menu(self.table, self.way_back())
        return Pause(self.table, match, self.menu.home, self._extras)

    def tick(self, now: float) -> None:
        if self._repeating and self._repeating[0] in self.table.controls.stuck:
            self._repeating = None
        if self._repeating and now >= self._repeating[1]:
            button, _ = self._repeating
            self._repeating = button, now + REPEAT_S
            self.act(lambda: self.scene.press(button))
        if now >= self._scene_deadline():
            scene = self.scene
            refused = not self.act(lambda: scene.tick(now)) and self.scene is scene
            if refused and now >= self._scene_deadline():  # it would be refused for ever
                self.recover(RuntimeError())

    def deadline(self) -> float:
        return min(self._scene_deadline(), self._repeating[1] if self._repeating else math.inf)

    def _scene_deadline(self) -> float:
        try:
            return self.scene.deadline()
        except Exception as fault:
            self.recover(fault)
            return self.table.clock() + REPEAT_S  # soon, to show what came of it

    def draw(self) -> Canvas:
        """A fault while drawing leads, at the second, to a plain message that cannot fail."""
        for _ in range(2):
            try:
                return _drawn(self.scene.draw)
            except Exception as fault:
                self.recover(fault)
        return _drawn(self.scene.draw)

    def recover(self, fault: Exception) -> None:
        """Back to the stored game. If that fails as well, to the menu, so as never to loop."""
        log_fault(fault)
        now, table = self.table.clock(), self.table
        again, self._last_fault = now - self._last_fault < FAULT_MEMORY_S, now
        saved = table.journal.latest if table.match else None
        self.menu.home()
        self._go(warning("Something went wrong. Nothing saved is lost.", self.menu.home))
        self.changed = True
        if saved and not again and self.act(partial(self.menu.resume, saved)):
            table.say("Oops. The game is back.")


def _drawn(draw: Callable[[Canvas], None]) -> Canvas:
    canvas = Canvas()
    draw(canvas)
    return canvas
