"""The attributes and methods that today's classes had in a release."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from firmware_host.controllers.pads import PadClient
from firmware_host.core import Client, Core, Cue, Match, Show
from firmware_host.core.dealer import Dealer
from firmware_host.core.launch import start_as_told
from firmware_host.core.options import SOUND
from firmware_host.core.playing import MoveOn
from firmware_host.daemon import Daemon
from firmware_host.panel.client import PanelClient
from firmware_host.panel.console import Console
from firmware_host.panel.director import Director
from firmware_host.panel.drawing.notice import page_count
from firmware_host.panel.scenes.home import MainMenu
from firmware_host.panel.scenes.play import Play
from firmware_host.panel.scenes.scene import Go, Scene
from firmware_host.voice.buzzer import BuzzerClient
from firmware_host.web.phones import PhoneClient

_remote, _power_on, _daemon = Core.remote, MainMenu.power_on, Daemon.__init__


def _at(path: str) -> property:
    owner, _, name = path.rpartition(".")

    def put(thing: object, value: object) -> None:
        setattr(attrgetter(owner)(thing) if owner else thing, name, value)

    return property(attrgetter(path), put)


def _choices(console: Console, show: Show[Any]) -> Any:
    picks: Any = console.core.picks(show)
    picks.for_rules = lambda: picks.values(show.options)
    return picks


def _remote_by_any(core: Any, seat: int, private: bool = False) -> bool:
    added = (controller.answers_for(seat, private) for controller in core.controllers)
    return _remote(core, seat, private) or any(added)


def _controllers(core: Core) -> list[Any]:
    added: list[Any] = vars(core).setdefault("_controllers", [])
    return added


def _power_on_with(menu: Any, players: Sequence[int] = ()) -> Scene | None:
    console = menu._console
    if players:
        start_as_told(console.core, console.settings.game, players, console.settings.mode)
    return _power_on(menu)


class _Desk(Client):
    """A program's own kind of controller."""

    def __init__(self, desk: Any) -> None:
        self._desk = desk

    def handle(self, event: object) -> bool:
        return bool(self._desk.handle(event))

    def publish(self, cues: Sequence[Cue]) -> None:
        self._desk.publish()


def _from_parts(
    daemon: Daemon, events: Any, stage: Any, panel: Any, buzzer: Any, desks: Any, notifier: Any
) -> None:
    core = stage.console.core
    clients = [
        BuzzerClient(core, buzzer, lambda: False),
        *(d if isinstance(d, Client) else _Desk(d) for d in desks),
    ]
    _daemon(daemon, events, core, PanelClient(stage, panel), clients, notifier)


def _in_either_shape(daemon: Daemon, *args: Any, **kwargs: Any) -> None:
    as_released = "stage" in kwargs or any(isinstance(each, Director) for each in args)
    (_from_parts if as_released else _daemon)(daemon, *args, **kwargs)


def _way_back(director: Director) -> Go:
    scene = director.scene
    return partial(_covered, scene)


def _covered(scene: Scene) -> Scene:
    scene.cover()
    return scene


def _turn_page(match: Match, step: int) -> None:
    assert match.beat
    page = max(match.page + step, 0)
    match.keep_page(page) if page < page_count(match.beat.notice) else match.pass_beat()


def _preference(console: Console, name: str, setting: int) -> int:
    return console.core.journal.recall(f"{name}/{int(setting)}", int, int(setting))


def _prefer(console: Console, name: str, setting: int, value: int) -> None:
    console.core.journal.remember(f"{name}/{int(setting)}", int(value))
    console.core.options.set(name, int(value))


MEMBERS: dict[type, dict[str, Any]] = {
    Console: {
        **{name: _at(f"core.{name}") for name in ("journal", "dealer", "party", "lobby")},
        **{name: _at(f"core.{name}") for name in ("unlocked", "controllers")},
        "sitting": _at("core.match"),
        "choices": _choices,
        "remote": lambda self, seat, private=False: self.core.remote(seat, private),
        "guard": lambda self: self.core.guard.changed(),
        "guarded": property(lambda self: self.core.guard.stops("ok")),
        "preference": _preference,
        "prefer": _prefer,
        "sound_on": property(lambda self: self.core.options.get(SOUND)),
    },
    Core: {
        "controllers": property(
            _controllers, lambda self, new: vars(self).update(_controllers=new)
        ),
        "remote": _remote_by_any,
    },
    Daemon: {"stage": _at("panel.director"), "__init__": _in_either_shape},
    Dealer: {"shelf": _at("library")},
    Director: {"table": _at("console"), "way_back": _way_back},
    MainMenu: {"power_on": _power_on_with},
    Match: {"turn_page": _turn_page},
    PadClient: {
        "answers_for": lambda self, seat, private: (
            not private and bool(self._core.claims.plugged_at(seat))
        )
    },
    PhoneClient: {
        "switch": _at("service"),
        "answers_for": lambda self, seat, private: _remote(self._core, seat, True),
    },
    Play: {"sitting": _at("match"), "move_on": lambda self: self._console.do(MoveOn())},
    Scene: {"wary_of": ()},  # the guard covers every scene
    Show: {"pages": lambda self, card: page_count(self.card_notice(card))},
}


def restore() -> None:
    for kind, members in MEMBERS.items():
        for name, member in members.items():
            setattr(kind, name, member)
