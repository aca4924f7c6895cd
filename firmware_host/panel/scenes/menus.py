"""Draws the core's actions as menus, the main one too, and takes the player through their steps."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.core import Notice
from firmware_host.core.commands.box import DismissWarning
from firmware_host.core.commands.game import ForgetPin, GivePin, Locked, Unlock
from firmware_host.core.commands.popper import Pop
from firmware_host.core.commands.seats import StandUp
from firmware_host.core.gateway import BOX, Action, Command
from firmware_host.drawing.canvas import WIDTH, Canvas
from firmware_host.drawing.font import SMALL
from firmware_host.panel.console import Console
from firmware_host.panel.layouts import draw_list, draw_notice
from firmware_host.panel.scenes.handsets import HandsetKeys
from firmware_host.panel.scenes.invitation import Invitation, explain_networks
from firmware_host.panel.scenes.lock import AdultLock, PinPad, choose_pin
from firmware_host.panel.scenes.names import CharacterPicker, RollCall, pick_name, pick_sound
from firmware_host.panel.scenes.parts import PopperMeter, Practice, check_parts
from firmware_host.panel.scenes.scene import (
    HOME,
    STEPS,
    Go,
    HoldToConfirm,
    Message,
    Scene,
    Wrapper,
    YesNo,
    warning,
)
from games.art import icon
from games.errors import Illegal

MOST_DOTS = 8


class AlbumPages(Scene):
    def __init__(self, console: Console, back: Go) -> None:
        self._pages = console.gateway.albums()
        self._back = back
        self._at = 0

    @property
    def screen(self) -> object:
        return self._at

    def press(self, button: str) -> Scene | None:
        self._at = max(self._at + STEPS.get(button, 1), 0)
        return self._back() if button == "back" or self._at == len(self._pages) else None

    def pop(self, how: str) -> Scene | None:
        return self.press("ok")

    def draw(self, canvas: Canvas) -> None:
        self._pages[self._at](canvas)


class HallOfFame(Scene):
    """Says "Counting…" until the pages are ready, and then gives way to them."""

    def __init__(self, console: Console, back: Go) -> None:
        self._pages = console.gateway.fame()
        self._back = back

    def deadline(self) -> float:
        return -math.inf if self._pages.done() else math.inf

    def tick(self, now: float) -> Scene:
        return Message(self._pages.result(), self._back)

    def press(self, button: str) -> Scene | None:
        return self._back() if button in ("ok", "back") else None

    def draw(self, canvas: Canvas) -> None:
        draw_notice(canvas, Notice(text="Counting…"))


# The panel's own form of each `Action.screen`, given the way back.
SCREENS: dict[str, Callable[[Console, Go], Scene]] = {
    "albums": AlbumPages,
    "fame": HallOfFame,
    "invite": Invitation,
    "lobby": lambda console, back: HOME,
    "networks": explain_networks,
    "parts": check_parts,
    "popper": lambda console, back: PopperMeter(console, back, back),
    "practice": Practice,
    "roll call": lambda console, back: RollCall(console, lambda: HOME),
    "handset keys": HandsetKeys.of_those_plugged_in,
}


class Place(Struct, frozen=True):
    """Where an action stands in the core's tree. It is looked up afresh after every change."""

    root: Literal["waiting", "actions", "setup"]
    keys: tuple[str, ...] = ()

    def inside(self, key: str) -> "Place":
        return Place(self.root, (*self.keys, key))

    def find(self, console: Console) -> Action | None:
        """The action, or None if it is no longer on offer. A root is a menu with no label."""
        action: Action | None = Action("", actions=getattr(console.gateway, self.root)(BOX))
        for key in self.keys:
            action = action and next((each for each in action.actions if each.key == key), None)
        return action


class ActionMenu(Scene):
    def __init__(
        self, console: Console, place: Place, back: Go, title: str = "", waiting: bool = False
    ) -> None:
        """With `waiting`, the questions and warnings that wait for an answer come first."""
        self._console = console
        self._places = [Place("waiting"), place] if waiting else [place]
        self._back = back
        self._title = title
        self._on: Place | None = None  # so the cursor stays on its item when others come and go
        self._at = 0

    def _own(self) -> Action:
        return self._places[-1].find(self._console) or Action("")

    def items(self) -> list[tuple[Place, Action]]:
        menus = ((place, place.find(self._console)) for place in self._places)
        return [(at.inside(each.key), each) for at, menu in menus if menu for each in menu.actions]

    def cursor(self) -> int:
        places = [place for place, _ in self.items()]
        return places.index(self._on) if self._on in places else min(self._at, len(places) - 1)

    def point_at(self, place: Place | None) -> None:
        self._on = place
        self._at = max(self.cursor(), 0)

    @property
    def screen(self) -> object:
        return tuple(place for place, _ in self.items())

    def follow(self) -> Scene | None:
        if not self._own().actions:
            return self._back()
        self.point_at(self.items()[self.cursor()][0])
        return None

    def press(self, button: str) -> Scene | None:
        items = self.items()
        place, action = items[(self.cursor() + STEPS.get(button, 0)) % len(items)]
        self.point_at(place)
        if button == "ok":
            return self._pick(place, action)
        return self._back() if button == "back" else None

    def seat(self, seat: int) -> Scene | None:
        """In a list of seats, each seat's own button picks it."""
        seats = self._seats()
        return self._pick(*self.items()[seats.index(seat)]) if seat in seats else None

    def _seats(self) -> list[int]:
        seats = [action.seat for _, action in self.items()]
        return seats if all(seats) and len(set(seats)) == len(seats) else []

    def _pick(self, place: Place, action: Action) -> Scene | None:
        if action.choose == "one":  # OK goes on to the next value
            values = action.actions
            now = next(n for n, value in enumerate(values) if value.chosen)
            place = place.inside(values[(now + 1) % len(values)].key)
        own = self._own()
        # A list that asks one question, such as "Who leaves?", has done its job after one pick.
        one_pick = own.title and not own.choose and not any(each.actions for each in own.actions)
        done = self._back if one_pick and not action.screen else self._stay
        return Doing.start(self._console, place, self._stay, done)

    def _stay(self) -> Scene:
        return self

    def draw(self, canvas: Canvas) -> None:
        own = self._own()
        marks = {True: "✓ ", False: "○ "} if own.choose else {True: "", False: ""}
        labels = [marks[action.chosen] + action.label for _, action in self.items()]
        title = self._title or own.title or own.label
        draw_list(canvas, title, labels, self.cursor(), self._seats())
        canvas.footer("◀▶ move", "OK: pick")


class Doing(Wrapper):
    """The steps of one action. It goes back by itself if the action changes under the player."""

    def __init__(self, console: Console, place: Place, action: Action, back: Go, done: Go) -> None:
        super().__init__()
        self._console, self._place, self._action = console, place, action
        self._back, self._done = back, done
        self._grounds = self._read_grounds()
        self._began_at = console.view.place
        self._left = False

    @classmethod
    def start(
        cls, console: Console, place: Place, back: Go, done: Go | None = None
    ) -> Scene | None:
        """`back` is where a no leads, and `done` where the command does. By default, the same."""
        if not (action := place.find(console)):
            return back()
        doing = cls(console, place, action, back, done or back)
        return doing.take(doing._confirm()) or (None if doing._left else doing)

    def _read_grounds(self) -> object:
        """What the player is agreeing to. If it changes, the action is dropped."""
        action, view = self._place.find(self._console), self._console.view
        moment = view.play.moment if view.play and view.phase == "paused" else 0
        steps = action and (action.command, action.confirm, action.pages)
        return steps, action and view.names.get(action.seat), moment

    def take(self, scene: Scene | None) -> Scene | None:
        """Show the next step or, after `_leave`, hand the scene to the director."""
        return scene if self._left else super().take(scene)

    def _leave(self, go: Go) -> Scene | None:
        self._left = True
        return go()

    def _cancel(self) -> Scene | None:
        return self._leave(self._back)

    def follow(self) -> Scene | None:
        return self._cancel() if self._read_grounds() != self._grounds else super().follow()

    def joined(self, seat: int) -> Scene | None:
        """Drop the question "Bo leaves?", so that one stray press keeps nobody from joining."""
        if isinstance(self._action.command, StandUp) and (scene := self._cancel()):
            return scene.joined(seat) or scene
        return None

    def _confirm(self) -> Scene | None:
        if not (confirm := self._action.confirm):
            return self._pages()
        question = HoldToConfirm if confirm.hold else YesNo
        return question(Notice("", confirm.question, confirm.note), self._pages, self._cancel)

    def _pages(self) -> Scene | None:
        action = self._action
        if action.screen == "yes or no":
            yes, no = (partial(self._send, each.command) for each in action.actions)
            return YesNo(action.pages[0], yes, no)
        if not action.pages:
            return self._ask()
        hints = ("Hold Back: pause", "OK: play") if action.seat else ("", "OK")
        return Message(action.pages, self._ask, self._leave_pages, hints)

    def _leave_pages(self) -> Scene | None:
        """Back says no to an action, but clears a warning, as OK does."""
        if isinstance(self._action.command, DismissWarning):
            self._console.do(self._action.command)
        return self._cancel()

    def _ask(self) -> Scene | None:
        console, action, command = self._console, self._action, self._action.command
        if not (command and action.asks):
            return self._send(command)
        field = action.asks.removeprefix("new ")

        def take(entered: str) -> Scene | None:
            return self._send(replace(command, **{field: entered}))

        if field == "name":
            return pick_name(console, action.seat, take, self._cancel)
        if field == "sound":
            return pick_sound(console, action.seat, take, self._cancel)
        if field == "character":
            return CharacterPicker(console, action.seat, take, self._cancel)
        if action.asks == "new pin":
            return choose_pin(console, take, self._cancel)
        return PinPad(console, "The family lock's PIN", take, self._cancel)

    def _send(self, *commands: Command | None) -> Scene | None:
        try:
            self._console.do(*filter(None, commands))
        except Locked:
            return AdultLock(partial(self._send, Unlock(), *commands), self._cancel)
        except Illegal as refusal:
            if self._action.asks.endswith("pin") or SMALL.width(str(refusal)) > WIDTH:
                return warning(str(refusal), self._cancel)
            raise  # the foot of the screen has room for it
        return self._leave(self._open)

    def _open(self) -> Scene | None:
        console, action = self._console, self._action
        if isinstance(action.command, GivePin):
            return _with_the_pin(console, self._place, self._back)
        if action.screen in SCREENS:
            return SCREENS[action.screen](console, self._back)
        if action.actions and not action.screen:
            return ActionMenu(console, self._place, self._back)
        done = self._done if console.view.place == self._began_at else lambda: HOME
        return Message(action.after, done) if action.after else done()


def _with_the_pin(console: Console, place: Place, back: Go) -> Scene | None:
    """Go through all that the PIN was given for, and then lock it again."""
    shown: Sequence[Notice] = ()

    def go_on() -> Scene | None:
        nonlocal shown
        action = place.find(console)
        if action and action.pages != shown:
            shown = action.pages
            return Doing.start(console, place, go_on)
        console.do(ForgetPin())
        return back()

    return go_on()


class MainMenu(ActionMenu):
    """Shows one action at a time, as a card with its picture."""

    def __init__(self, console: Console) -> None:
        super().__init__(console, Place("actions"), lambda: None, waiting=True)

    def power_on(self, game: str, insist: bool) -> Scene | None:
        """Offer an unfinished game, or else open `game`. With `insist`, offer no other game."""
        resumable = f"resume {game if insist else ''}"
        for place, action in self.items():
            if action.key.startswith(resumable):
                return self._offer(place, action)
        return Doing.start(self._console, Place("actions", (game,)), self._stay)

    def _offer(self, place: Place, action: Action) -> Scene:
        def resume() -> Scene | None:
            return Doing.start(self._console, place, self._stay)

        return _Offer(self._console, place, [_card(action)], resume, self)

    def greet(self) -> None:
        """Open on the game that needs nobody else, if there is one."""
        robots = (place for place, action in self.items() if action.key.startswith("robot"))
        self.point_at(next(robots, None))

    def pop(self, how: str) -> Scene | None:
        return self.pop_on(self.items()[self.cursor()][0])

    def pop_on(self, place: Place) -> Scene | None:
        """The popper resumes a game in pictures. On any other card it asks who is playing."""
        action = place.find(self._console)
        if action and action.by_popper:
            return Doing.start(self._console, place, self._stay)
        self._console.do(Pop())
        return None

    def draw(self, canvas: Canvas) -> None:
        items, at = self.items(), self.cursor()
        draw_notice(canvas, _card(items[at][1]))
        dots = "".join("●" if n == at else "○" for n in range(len(items)))
        place = dots if len(items) <= MOST_DOTS else f"{at + 1}/{len(items)}"
        canvas.footer(f"◀ {place} ▶", "OK: open")


class _Offer(Message):
    """ "Resume?", for as long as that game can be resumed."""

    def __init__(
        self, console: Console, place: Place, pages: list[Notice], resume: Go, menu: MainMenu
    ) -> None:
        super().__init__(pages, resume, lambda: menu, ("Back: menu", "OK: resume"))
        self._console, self._place, self._menu = console, place, menu

    def pop(self, how: str) -> Scene | None:
        return self._menu.pop_on(self._place)

    def follow(self) -> Scene | None:
        return None if self._place.find(self._console) else self._back()


def _card(action: Action) -> Notice:
    title = "" if action.actions else action.title
    return Notice(title, action.label, action.note, (action.picture or icon("warning"),))
