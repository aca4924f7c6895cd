"""Puts up the scene that the core calls for, hands it each input, and survives its faults."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from drivers.buttons import Hold, Press, Release, Shake, Signal
from firmware_host.core.commands.game import CarryOn, PartsChecked, Pause, Recover
from firmware_host.core.commands.seats import Sit
from firmware_host.core.gateway import BOX
from firmware_host.drawing.canvas import Canvas
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.lobby import Lobby
from firmware_host.panel.scenes.menus import ActionMenu, Doing, MainMenu, Place
from firmware_host.panel.scenes.parts import offer_check
from firmware_host.panel.scenes.picker import Pointing
from firmware_host.panel.scenes.play import Play
from firmware_host.panel.scenes.scene import HOME, STEPS, Go, Scene
from firmware_host.plumbing.jobs import log_fault
from games.errors import Illegal

REPEAT_S = 0.12


class Opening(NamedTuple):
    """How the panel begins."""

    game: str = ""  # the one to open, if no unfinished game is on offer
    insist: bool = False  # offer to resume only that game
    greet: bool = False  # point at the game against a robot
    check_parts: bool = False


class Director:
    def __init__(self, console: Console, opening: Opening) -> None:
        self.console = console
        self.menu = MainMenu(console)
        self.changed = True  # since the last frame
        self._gateway = console.gateway
        self._scene: Scene = self.menu
        self._front: Scene | None = None  # a question or a warning that has cut in
        self._met: set[object] = set()  # the questions and warnings that have had their turn
        self._has_cut_in = False  # during this act, so the next press may not be meant for it
        self._place: tuple[object, ...] = ()
        self._revision = -1
        self._held_on: Scene | None = None  # where OK last went down
        self._repeating: tuple[str, float] | None = None
        if opening.greet:
            self.menu.greet()
        self._go_to(self._open(opening) if console.view.phase == "menu" else None)
        self._shown = self._screen()

    def _open(self, opening: Opening) -> Scene | None:
        def checked() -> Scene | None:
            self.console.do(PartsChecked())
            return self._open(opening._replace(check_parts=False))

        if opening.check_parts:
            return offer_check(self.console, checked)
        return self.menu.power_on(opening.game, opening.insist)

    @property
    def scene(self) -> Scene:
        return self._front or self._scene

    def act(self, action: Go, by: str | None = None) -> bool:
        """Run something that may change the scene or the core. False if it was refused.

        `by` names the press that asked for it. This is the only place that raises the guard.
        """
        self.changed = True
        try:
            self._has_cut_in = False
            self._go_to(action())
            before, self._shown = self._shown, self._screen()
            if self._shown != before:
                self._gateway.guard.changed(None if self._has_cut_in else by)
        except Illegal as refusal:
            self.console.say(str(refusal))
            self.console.sound("no")
            return False
        except Exception as fault:
            self.recover(fault)
            return False
        return True

    def catch_up(self) -> None:
        """Follow whatever other clients, or the clock, have done."""
        if self._revision != self._gateway.revision:
            self.act(lambda: None)

    def _screen(self) -> tuple[object, ...]:
        return self.scene, self.scene.screen

    def _go_to(self, scene: Scene | None) -> None:
        """Replace the scene in front if there is one, or else the main scene. None stays."""
        in_front = self._front is not None
        self._move_with_the_core()
        if scene is HOME:
            self._front = None
            self._scene = self._scene if in_front else self._first_scene()
        elif scene and in_front:
            self._front = scene
        elif scene:
            self._scene = scene
        self._follow()

    def _move_with_the_core(self) -> None:
        """Start from the first scene when the phase or the game has changed."""
        if (place := self.console.view.place) != self._place:
            self._place, self._front = place, None
            self._scene.interrupt()
            self._scene = self._first_scene()

    def _follow(self) -> None:
        """Leave any scene that no longer applies, and then bring up what waits."""
        while scene := self._scene.follow():
            self._scene = self._first_scene() if scene is HOME else scene
        if self._front and (scene := self._front.follow()):
            self._front = None if scene is HOME else scene
        if not (self._front or self._scene.busy):
            self._bring_up_what_waits()
        self._revision = self._gateway.revision

    def _bring_up_what_waits(self) -> None:
        """Each question and warning cuts in once, and then waits in the menus.

        A question does not interrupt a running game, and cards to approve interrupt nothing.
        """
        waiting = {(a.key, *a.pages): a for a in self._gateway.waiting(BOX) if a.key != "approve"}
        self._met &= waiting.keys()
        for news, action in waiting.items():
            if news not in self._met:
                self._met.add(news)
                if not (action.actions and self.console.view.phase == "play"):
                    self._put_in_front(
                        partial(Doing.start, self.console, Place("waiting", (action.key,)))
                    )
                    return

    def _put_in_front(self, scene: Callable[[Go], Scene | None]) -> None:
        self.console.unsay()
        self._scene.cover()
        self._front, self._has_cut_in = scene(lambda: HOME), True

    def _first_scene(self) -> Scene:
        console = self.console
        match console.view.phase:
            case "paused":
                carry_on = partial(console.do, CarryOn())
                return ActionMenu(console, Place("actions"), carry_on, "Paused", waiting=True)
            case "play":
                return Play(console)
            case "lobby":
                return Lobby(console)
        return Pointing(console, None, lambda: None) if console.view.pointing else self.menu

    def cut_in(self, scene: Callable[[Go], Scene]) -> None:
        """Put a scene in front of this one. It is given the way back."""
        self.catch_up()
        self.act(partial(self._put_in_front, scene))

    def cover(self) -> None:
        self.act(lambda: self._scene.cover())

    def signal(self, signal: Signal) -> None:
        self.catch_up()
        match signal:
            case Shake():
                self._pop("shake")
            case Press("push"):
                self._pop("push")
            case Press(button) if button.isdigit():
                self._seat(int(button))
            case Press(button) if button != "back":
                self._held_on = self.scene
                self._button(button)
            case Release("back", _, held=False):  # only now is it known not to be a hold
                self._button("back")
            case Hold("back"):
                self.act(self._pause, "back")
            case Hold("ok") if self._held_on is self.scene:
                self.act(lambda: self.scene.hold(), "ok")
            case Hold(button, at) if button in STEPS:
                self._repeating = button, at
            case Release(button) if self._repeating and button == self._repeating[0]:
                self._repeating = None

    def key(self, seat: int, key: str) -> bool:
        """Hand the scene a key from a seat's pad. False if it did nothing."""
        self.catch_up()
        if not self.scene.takes(seat, key):
            return False
        return self._press(f"pad {seat} {key}", lambda: self.scene.key(seat, key), key == "#")

    def _button(self, button: str) -> None:
        def press() -> Scene | None:
            self.console.unsay()  # a hint belongs to the screen that it came up on
            return self.scene.press(button)

        self._press(button, press)

    def _pop(self, how: str) -> None:
        goes_on = bool((play := self.console.view.play) and play.beat)
        self._press("popper", lambda: self.scene.pop(how), as_ok=goes_on)

    def _seat(self, seat: int) -> None:
        def press() -> Scene | None:
            view = self.console.view
            if view.lobby and seat not in view.names:  # on any of the lobby's screens
                self.console.do(Sit(seat))
                return self.scene.joined(seat)
            return self.scene.seat(seat)

        play = self.console.view.play
        if play and play.ask and play.ballot == "cards" and self._gateway.guard.stops(str(seat)):
            self.console.say("Too quick: press again")  # two cards in a row may name one player
        self._press(str(seat), press, as_ok=seat == self.scene.actor)

    def _press(self, press: str, action: Go, as_ok: bool = False) -> bool:
        guard = self._gateway.guard
        stray = guard.stops(press) or (as_ok and guard.stops("ok"))
        return not stray and self.act(action, press)

    def _pause(self) -> Scene | None:
        """Hold Back: pause a game, or else open Setup."""
        scene = self._scene
        if self._front:
            return None
        if not self.console.view.play:
            return ActionMenu(self.console, Place("setup"), lambda: scene, "Setup")
        scene.interrupt()
        self.console.do(Pause())
        return HOME

    def tick(self, now: float) -> None:
        self.catch_up()
        if self._repeating and self._repeating[0] in self.console.controls.stuck:
            self._repeating = None
        if self._repeating and now >= self._repeating[1]:
            button, _ = self._repeating
            self._repeating = button, now + REPEAT_S
            self.act(lambda: self.scene.press(button), button)
        if now >= self._scene_deadline():
            scene = self.scene
            refused = not self.act(lambda: scene.tick(now)) and self.scene is scene
            if refused and now >= self._scene_deadline():  # it would be refused for ever
                self.recover(RuntimeError())

    def deadline(self) -> float:
        if self._revision != self._gateway.revision:
            return -math.inf  # the scene may be out of date
        return min(self._scene_deadline(), self._repeating[1] if self._repeating else math.inf)

    def _scene_deadline(self) -> float:
        try:
            return self.scene.deadline()
        except Exception as fault:
            self.recover(fault)
            return self.console.clock() + REPEAT_S  # soon, to show what came of it

    def draw(self) -> Canvas:
        """Draw the scene, recovering from faults. The second one brings up a plain warning."""
        for _ in range(2):
            try:
                return self._drawn(self.scene.draw)
            except Exception as fault:
                self.recover(fault)
        return self._drawn(self.scene.draw)

    def _drawn(self, draw: Callable[[Canvas], None]) -> Canvas:
        view = self.console.view
        canvas = Canvas(lambda: view.faces)
        canvas.characters = dict(view.characters)
        if view.phase == "play" and view.play and view.play.beat:
            canvas.moods = view.play.beat.moods
        draw(canvas)
        return canvas

    def recover(self, fault: Exception) -> None:
        """Have the core go back to the stored game or the menu, and start again from there."""
        log_fault(fault)
        self._scene, self._front, self._place, self.changed = self.menu, None, (), True
        self.console.do(Recover())
        self.act(lambda: None)
